package main

import (
	"bufio"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"github.com/urlenc/urlenc/encoding"
	"github.com/urlenc/urlenc/server/internal/charset"
	"github.com/urlenc/urlenc/server/internal/text"
)

func addModeFlag(command *cobra.Command) *string {
	var names []string
	for _, mode := range encoding.Modes() {
		names = append(names, mode.String())
	}
	name := command.Flags().StringP("mode", "m", encoding.Component.String(), "what to keep: "+strings.Join(names, ", "))
	completeFlag(command, "mode", names...)
	return name
}

func addCharsetFlag(command *cobra.Command) *string {
	label := command.Flags().String("charset", "", "the escapes are in this WHATWG charset, such as gbk or shift_jis, not UTF-8")
	completeFlag(command, "charset", "gbk", "big5", "shift_jis", "euc-jp", "euc-kr", "windows-1251", "windows-1252", "windows-1256")
	return label
}

type encodeJob struct {
	mode       encoding.Mode
	charset    *charset.Charset
	lines, raw bool
}

func encodeCommand() *cobra.Command {
	command := &cobra.Command{
		Use:     "encode [TEXT...]",
		Short:   "Encode each argument, or standard input",
		Example: "  urlenc encode 'café & thé'\n  urlenc encode --lines -m form <values.txt",
	}
	var job encodeJob
	mode, label := addModeFlag(command), addCharsetFlag(command)
	command.Flags().BoolVar(&job.lines, "lines", false, "encode line by line, keeping the line endings")
	command.Flags().BoolVar(&job.raw, "raw", false, "take every byte as data, a byte-order mark and a final line ending too")
	command.RunE = func(_ *cobra.Command, args []string) (err error) {
		if job.mode, err = encoding.ParseMode(*mode); err != nil {
			return err
		}
		if job.charset, err = charset.Lookup(*label); err != nil {
			return err
		}
		return withOutput(func(out *bufio.Writer) error {
			if len(args) == 0 {
				return job.stream(out)
			}
			return eachArgument(out, args, job.argument)
		})
	}
	return command
}

func (j encodeJob) encoder(out io.Writer) io.Writer {
	if j.lines {
		return j.mode.NewLineEncoder(out)
	}
	return j.mode.NewEncoder(out)
}

func (j encodeJob) argument(out io.Writer, arg string) error {
	j.advise(arg)
	if j.charset != nil || j.raw {
		converted, err := io.ReadAll(j.charset.FromUTF8(strings.NewReader(arg)))
		if err == nil {
			_, err = j.encoder(out).Write(converted)
		}
		return err
	}
	encode := j.mode.Encode
	if j.lines {
		encode = j.mode.EncodeLines
	}
	_, err := io.WriteString(out, encode(arg))
	return err
}

// A sample keeps the start of what passes through it.
type sample struct{ strings.Builder }

func (s *sample) Write(p []byte) (int, error) {
	s.Builder.Write(p[:min(len(p), bufferSize-s.Len())])
	return len(p), nil
}

func (j encodeJob) stream(out *bufio.Writer) error {
	const wanted = "text to encode"
	if j.raw {
		_, err := io.Copy(j.encoder(out), j.charset.FromUTF8(rawInput(out, wanted)))
		return err
	}
	var head sample
	body := &endingKeeper{Writer: j.encoder(out)}
	var to io.Writer = body
	if j.lines {
		to = body.Writer
	}
	if _, err := io.Copy(to, j.charset.FromUTF8(io.TeeReader(textInput(out, wanted), &head))); err != nil {
		return err
	}
	_, _ = out.Write(body.ending)
	err := out.Flush()
	j.advise(text.TrimEnding(head.String()))
	return err
}

func (j encodeJob) advise(input string) {
	if isTerminal(os.Stderr) {
		for _, advice := range encoding.Inspect(input, encoding.Unknown).Advise(j.mode, j.lines) {
			fmt.Fprintln(os.Stderr, "urlenc: advice: "+advice.Detail)
		}
	}
}
