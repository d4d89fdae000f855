package main

import (
	"bufio"
	"errors"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"github.com/urlenc/urlenc/encoding"
	"github.com/urlenc/urlenc/server/internal/charset"
)

func decodeCommand() *cobra.Command {
	command := &cobra.Command{
		Use:     "decode [TEXT...]",
		Short:   "Decode each argument, or standard input",
		Example: "  urlenc decode caf%C3%A9\n  urlenc decode --readable <access.log",
	}
	flags := command.Flags()
	chosen := map[encoding.Decoding]*bool{
		encoding.DecodeForm:     flags.Bool("form", false, "also turn + into a space"),
		encoding.DecodeAll:      flags.Bool("all", false, "undo every layer, eight at most"),
		encoding.DecodeReadable: flags.Bool("readable", false, "decode only visible non-ASCII text, so that a URL keeps its meaning"),
	}
	strict := flags.Bool("strict", false, "fail on a stray % and on escapes that are not UTF-8")
	label := addCharsetFlag(command)
	command.RunE = func(_ *cobra.Command, args []string) error {
		decoding := encoding.DecodePlain
		for choice, set := range chosen {
			if *set && decoding != encoding.DecodePlain {
				return errors.New("choose one of --form, --all and --readable")
			} else if *set {
				decoding = choice
			}
		}
		cs, err := charset.Lookup(*label)
		if err != nil {
			return err
		}
		strictness := encoding.StrictText
		if cs != nil {
			if strictness = encoding.StrictBytes; decoding == encoding.DecodeReadable {
				return errors.New("--readable keeps a URL's meaning, which only UTF-8 allows: leave out --charset")
			}
		}
		return withOutput(func(out *bufio.Writer) error {
			decode := func(out io.Writer, in io.Reader) error {
				if *strict {
					in = strictness.NewReader(in)
				}
				return copyOut(out, cs.Decode(in, decoding))
			}
			if len(args) == 0 {
				return decode(out, textInput(out, "text to decode"))
			}
			return eachArgument(out, args, func(line io.Writer, arg string) error { return decode(line, strings.NewReader(arg)) })
		})
	}
	return command
}
