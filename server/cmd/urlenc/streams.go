package main

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	stdunicode "unicode"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/urlenc/urlenc/server/internal/display"
	"github.com/urlenc/urlenc/server/internal/text"
)

const bufferSize = 128 << 10

// withOutput runs write on buffered standard output, and flushes what it wrote even if it fails.
func withOutput(write func(out *bufio.Writer) error) error {
	out := bufio.NewWriterSize(os.Stdout, bufferSize)
	err := write(out)
	if flushErr := out.Flush(); err == nil {
		return flushErr
	}
	return err
}

// flushingInput flushes the output before it waits for input, so that a live pipe stays live.
type flushingInput struct{ out *bufio.Writer }

func (f flushingInput) Read(p []byte) (int, error) {
	if err := f.out.Flush(); err != nil {
		return 0, err
	}
	return os.Stdin.Read(p)
}

// rawInput returns standard input, and says on a terminal what it is waiting for.
func rawInput(out *bufio.Writer, wanted string) io.Reader {
	announceWait(wanted)
	return bufio.NewReaderSize(flushingInput{out}, bufferSize)
}

func announceWait(wanted string) {
	if isTerminal(os.Stdin) {
		fmt.Fprintf(os.Stderr, "urlenc: waiting for %s on standard input (end it with Ctrl+D, or Ctrl+Z on Windows)\n", wanted)
	}
}

// textInput is rawInput with its byte-order mark honoured.
func textInput(out *bufio.Writer, wanted string) io.Reader {
	return transform.NewReader(rawInput(out, wanted), unicode.BOMOverride(transform.Nop))
}

// An endingKeeper passes on all but a final line ending, which it keeps.
type endingKeeper struct {
	io.Writer
	ending []byte
}

func (k *endingKeeper) Write(p []byte) (int, error) {
	all := p
	if len(k.ending) > 0 {
		all = slices.Concat(k.ending, p)
	}
	tail := string(all[max(0, len(all)-2):])
	body := len(all) - len(tail) + len(text.TrimEnding(tail))
	_, err := k.Writer.Write(all[:body])
	k.ending = append([]byte(nil), all[body:]...)
	return len(p), err
}

// eachArgument writes one line for each argument, and nothing for one that fails.
func eachArgument(out *bufio.Writer, args []string, write func(line io.Writer, arg string) error) error {
	for _, arg := range args {
		var line strings.Builder
		if err := write(&line, arg); err != nil {
			return err
		}
		_, _ = out.WriteString(line.String() + "\n")
	}
	return nil
}

// copyOut copies bytes exactly, unless a terminal would obey them.
func copyOut(out io.Writer, in io.Reader) error {
	if isTerminal(os.Stdout) {
		return copyVisibly(out, in)
	}
	// Hiding ReadFrom keeps the input from flushing the buffer that it is being read into.
	_, err := io.Copy(struct{ io.Writer }{out}, in)
	return err
}

// copyVisibly copies text with each control character but tabs and line endings spelled out.
func copyVisibly(out io.Writer, in io.Reader) error {
	for runes := bufio.NewReader(in); ; {
		r, size, err := runes.ReadRune()
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
		char := string(r)
		if r == utf8.RuneError && size == 1 {
			_ = runes.UnreadRune()
			b, _ := runes.ReadByte()
			char = string([]byte{b})
		}
		endsLine := r == '\n'
		if r == '\r' {
			next, _ := runes.Peek(1)
			endsLine = string(next) == "\n"
		}
		if len(char) != len(string(r)) || stdunicode.IsControl(r) && r != '\t' && !endsLine {
			char = display.Safe(char)
		}
		_, _ = io.WriteString(out, char)
	}
}
