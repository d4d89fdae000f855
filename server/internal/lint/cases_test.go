package lint_test

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/urlenc/urlenc/server/internal/cases"
	"github.com/urlenc/urlenc/server/internal/host"
	"github.com/urlenc/urlenc/server/internal/lint"
	"github.com/urlenc/urlenc/server/internal/text"
)

func file(name, content string) *host.File { return host.Open(name, content, "") }

// severitiesFor turns the rules on values off, except for the cases that are about them.
func severitiesFor(aboutValues bool) map[*lint.Rule]lint.Severity {
	severities := map[*lint.Rule]lint.Severity{}
	if !aboutValues {
		severities[must(lint.RuleNamed("unencoded-value"))], severities[must(lint.RuleNamed("wrong-encoder"))] = lint.Off, lint.Off
	}
	return severities
}

func check(name, content string) []lint.Finding { return checkWith(nil, name, content) }

func checkWith(severities map[*lint.Rule]lint.Severity, name, content string) []lint.Finding {
	f := file(name, content)
	return lint.Check(context.Background(), f, f.All(), lint.Options{Path: name, Severities: severities, Ignores: true}).Findings
}

func fixAll(name, content string, guesses bool) string {
	options := lint.Options{Path: name, Least: lint.Info, Severities: severitiesFor(false)}
	options.Severities[must(lint.RuleNamed("reserved"))] = lint.Off
	return text.Apply(content, lint.FixAll(context.Background(), file(name, content), options, guesses))
}

func describe(content string, findings []lint.Finding) (all []string) {
	for _, f := range findings {
		all = append(all, fmt.Sprintf("%s %s on %q in %q", f.Severity, f.Rule.Name, f.Of(content), f.URL.Of(content)))
	}
	return all
}

var savedAs = map[string]func(string) string{
	"LF":               func(s string) string { return s },
	"CRLF":             func(s string) string { return strings.ReplaceAll(s, "\n", "\r\n") },
	"CR":               func(s string) string { return strings.ReplaceAll(s, "\n", "\r") },
	"BOM":              func(s string) string { return text.BOM + s },
	"no final newline": func(s string) string { return strings.TrimSuffix(s, "\n") },
	"empty lines":      func(s string) string { return "\n\n" + s + "\n\n" },
}

func problemWith(c cases.Case, save func(string) string) string {
	content := save(c.Text)
	findings := checkWith(severitiesFor(c.AboutValues), c.File, content)
	anyAbove := func(most lint.Severity, aside string) bool {
		return slices.ContainsFunc(findings, func(f lint.Finding) bool { return f.Severity > most && f.Rule.Name != aside })
	}
	fired := slices.DeleteFunc(slices.Clone(findings), func(f lint.Finding) bool {
		return c.Rule != f.Rule.Name && (c.Rule != "" || f.Rule.Name == "reserved" || f.Rule.Name == "non-ascii")
	})
	fires := func(least lint.Severity) bool {
		return slices.ContainsFunc(fired, func(f lint.Finding) bool { return f.Severity >= least })
	}
	aside := ""
	if file(c.File, content).IsComposed() && filepath.Ext(c.File) != "" {
		aside = "reserved"
	}
	holds := map[string]bool{
		"silent": len(findings) == 0, "clean": !anyAbove(lint.Hint, aside), "quiet": !anyAbove(lint.Info, ""),
		"hint": fires(lint.Hint), "flag": fires(lint.Info), "warn": fires(lint.Warning), "any": true,
	}
	if !holds[c.Expect] {
		return fmt.Sprintf("want %s %s, got %q", c.Expect, c.Rule, describe(content, findings))
	}
	if got := fixAll(c.File, content, true); c.Fixed != "" && got != save(c.Fixed) {
		return fmt.Sprintf("fixed to %q", got)
	}
	if got := fixAll(c.File, content, false); c.Safe != nil && (got == save(c.Fixed)) != *c.Safe {
		return fmt.Sprintf("safe fixes give %q", got)
	}
	if got := fixAll(c.File, content, false); c.Keep && got != content {
		return fmt.Sprintf("safe fixes change it to %q", got)
	}
	if c.First != "" && (len(fired[0].Fixes) == 0 || text.Apply(content, fired[0].Fixes[0].Edits) != save(c.First)) {
		return fmt.Sprintf("the first fix is not that of %q", describe(content, fired))
	}
	return ""
}

func TestCases(t *testing.T) {
	for _, c := range cases.All() {
		for how, save := range savedAs {
			if problem := problemWith(c, save); problem != "" {
				t.Errorf("%s (%s, %s): %q: %s", c.Name, c.File, how, c.Text, problem)
				break
			}
		}
	}
}

func TestIgnoreCommentSilencesItsFinding(t *testing.T) {
	offered := 0
	for _, c := range cases.All() {
		content := savedAs["CRLF"](c.Text)
		for _, finding := range check(c.File, content) {
			if finding.Ignore == nil {
				continue
			}
			offered++
			after := text.Apply(content, finding.Ignore.Edits)
			same := func(f lint.Finding) bool { return f.Rule == finding.Rule }
			count := func(findings []lint.Finding) int {
				return len(findings) - len(slices.DeleteFunc(slices.Clone(findings), same))
			}
			if count(check(c.File, after)) >= count(check(c.File, content)) || strings.Count(after, "\n") != strings.Count(after, "\r\n") {
				t.Errorf("%s: %q", c.Name, after)
			}
		}
	}
	if offered < 100 {
		t.Errorf("only %d comments were offered", offered)
	}
}

func TestRuleExamples(t *testing.T) {
	for _, rule := range lint.Rules {
		example := rule.Example
		findings := check(example.File, example.Bad)
		i := slices.IndexFunc(findings, func(f lint.Finding) bool { return f.Rule == rule })
		if i < 0 {
			t.Errorf("%s: the bad example gives %q", rule.Name, describe(example.Bad, findings))
			continue
		}
		if got := text.Apply(example.Bad, findings[i].Fixes[0].Edits); got != example.Good {
			t.Errorf("%s: the first fix gives %q", rule.Name, got)
		}
		for _, left := range check(example.File, example.Good) {
			if left.Rule == rule || left.Severity > lint.Hint {
				t.Errorf("%s: the good example gives %s", rule.Name, left.Message)
			}
		}
	}
}
