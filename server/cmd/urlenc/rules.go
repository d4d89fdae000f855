package main

import (
	"bufio"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/urlenc/urlenc/server/internal/lint"
	"github.com/urlenc/urlenc/server/internal/report"
)

func rulesCommand() *cobra.Command {
	var names []string
	for _, rule := range lint.Rules {
		names = append(names, rule.Name)
	}
	return &cobra.Command{
		Use:       "rules [NAME]",
		Short:     "List the rules, or describe one",
		Args:      cobra.MaximumNArgs(1),
		ValidArgs: names,
		RunE: func(_ *cobra.Command, args []string) error {
			return withOutput(func(out *bufio.Writer) error {
				if len(args) == 1 {
					rule, err := lint.RuleNamed(args[0])
					if err == nil {
						_, err = out.WriteString(report.Rule(rule))
					}
					return err
				}
				for _, rule := range lint.Rules {
					_, _ = fmt.Fprintf(out, "%-16s %-8s %s\n", rule.Name, rule.Severity, rule.Summary)
				}
				return nil
			})
		},
	}
}
