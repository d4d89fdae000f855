package main

import (
	"bufio"
	"errors"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"github.com/urlenc/urlenc/encoding"
	"github.com/urlenc/urlenc/server/internal/text"
)

func repairCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "repair [URL...]",
		Short: "Encode what a whole URL must not hold raw, and keep the rest",
		// urlenc:ignore
		Example: "  urlenc repair 'https://example.com/a b?q=café & thé'\n  urlenc repair <urls.txt",
		RunE: func(_ *cobra.Command, args []string) error {
			return withOutput(func(out *bufio.Writer) error {
				if len(args) > 0 {
					return eachArgument(out, args, func(line io.Writer, url string) error { repairLines(line, url); return nil })
				}
				for in := bufio.NewReader(textInput(out, "URLs, one a line,")); ; {
					line, err := in.ReadString('\n')
					if repairLines(out, line); errors.Is(err, io.EOF) {
						return nil
					} else if err != nil {
						return err
					}
				}
			})
		},
	}
}

// repairLines leaves line endings, and the blanks around each URL, as they are.
func repairLines(out io.Writer, lines string) {
	for lines != "" {
		line := lines[:text.NextLine(lines, 0)]
		url := strings.Trim(line, " \t\r\n")
		start := strings.Index(line, url)
		_, _ = io.WriteString(out, line[:start]+encoding.Repair(url)+line[start+len(url):])
		lines = lines[len(line):]
	}
}
