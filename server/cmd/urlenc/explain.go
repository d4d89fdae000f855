package main

import (
	"bufio"
	"errors"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"github.com/urlenc/urlenc/encoding"
	"github.com/urlenc/urlenc/server/internal/explain"
	"github.com/urlenc/urlenc/server/internal/lint"
	"github.com/urlenc/urlenc/server/internal/report"
	"github.com/urlenc/urlenc/server/internal/text"
)

func explainCommand() *cobra.Command {
	command := &cobra.Command{
		Use:     "explain [TEXT]",
		Short:   "Show the result, each character's escape, the statistics and any advice",
		Example: "  urlenc explain 'café & thé'",
	}
	modeName := addModeFlag(command)
	asJSON := command.Flags().Bool("json", false, "write JSON")
	command.RunE = func(_ *cobra.Command, args []string) error {
		mode, err := encoding.ParseMode(*modeName)
		if err != nil {
			return err
		}
		return withOutput(func(out *bufio.Writer) error {
			input, err := oneInput(out, args)
			if err != nil {
				return err
			}
			if explained := explain.Encode(mode, input); *asJSON {
				err = report.JSON(out, explained, "  ")
			} else {
				_, _ = out.WriteString(explained.View().String())
			}
			return errors.Join(err, out.WriteByte('\n'))
		})
	}
	return command
}

func oneInput(out *bufio.Writer, args []string) (string, error) {
	if len(args) > 1 {
		return "", errors.New("explain takes one text: put it in quotes")
	}
	if len(args) == 1 {
		return args[0], nil
	}
	input, err := io.ReadAll(io.LimitReader(textInput(out, "text to explain"), lint.MaxFileSize+1))
	if len(input) > lint.MaxFileSize {
		return "", fmt.Errorf("the input is larger than the limit of %d MiB", lint.MaxFileSize>>20)
	}
	return text.TrimEnding(string(input)), err
}
