// Package lint finds the faults in a file's URLs and says how to fix them.
package lint

import (
	"fmt"
	"strings"

	"github.com/urlenc/urlenc/server/internal/host"
	"github.com/urlenc/urlenc/server/internal/text"
)

// A Severity is how much a finding matters.
type Severity uint8

// The severities, least first.
const (
	Off Severity = iota
	Hint
	Info
	Warning
	Error
)

var severityNames = []string{"off", "hint", "info", "warning", "error"}

func (s Severity) String() string { return severityNames[s] }

// ParseSeverity returns the named severity, which may not be below least.
func ParseSeverity(name string, least Severity) (Severity, error) {
	for s := least; s <= Error; s++ {
		if strings.EqualFold(name, s.String()) {
			return s, nil
		}
	}
	return Off, fmt.Errorf("unknown severity %q (choose from %s)", name, strings.Join(severityNames[least:], ", "))
}

// A Rule is one kind of fault.
type Rule struct {
	Name     string
	Severity Severity // its usual one; Details has the exceptions
	Summary  string   // what it finds
	Why      string
	Details  string // exceptions, and how safe the fix is
	Example  Example

	// triggers lists bytes of which a URL must hold one; 0x80 stands for all above ASCII.
	triggers        string
	run             func(*pass)
	isAboutHoles    bool // it runs on every URL that has one, and on pieces
	isAboutPassword bool
	isAboutHost     bool // the fault lies in how the file holds the URL, whoever receives it
}

// An Example is a file that the rule flags, and the same after its first fix.
type Example struct{ File, Bad, Good string }

// Rules lists every rule, the most specific first: the first to claim a character keeps it.
var Rules = []*Rule{
	eatenEscape, userinfo, invisible, rawJSON, hash, nestedURL, htmlEntity, unquoted, ampersand, plus, doubleEncoded,
	secondQuestion, curlGlob, space, strayPercent, illegalChar, reserved, nonASCII, wrongEncoder, unencodedValue,
}

// RuleNamed returns the rule with the given name, in any letter case.
func RuleNamed(name string) (*Rule, error) {
	var names []string
	for _, rule := range Rules {
		if strings.EqualFold(rule.Name, name) {
			return rule, nil
		}
		names = append(names, rule.Name)
	}
	return nil, fmt.Errorf("unknown rule %q (choose from %s)", name, strings.Join(names, ", "))
}

// A Finding is one fault. Its spans are offsets in the file.
type Finding struct {
	text.Span
	Rule     *Rule
	Severity Severity
	Message  string
	Fixes    []Fix
	URL      text.Span
	Secrets  []text.Span // in the URL
	Ignore   *Fix        // adds the comment that silences it, if asked for and possible

	hasChoice bool // the fault has several readings, even if the file can hold only one fix
}

// A Fix mends a finding. A safe one has a single reading; the rest are guesses.
type Fix struct {
	Title string
	Safe  bool
	Edits []text.Edit

	isAlternative bool         // to a first fix, or to doing nothing, that is far likelier
	change        *host.Change // until it has passed the gate
}

// Automatic returns the fix that may be applied without asking, if any.
func (f *Finding) Automatic(guesses bool) (Fix, bool) {
	hasOneFix := len(f.Fixes) > 0 && !f.hasChoice && !f.offersChoice()
	if !hasOneFix || f.Fixes[0].isAlternative {
		return Fix{}, false
	}
	if guesses || f.Fixes[0].Safe {
		return f.Fixes[0], true
	}
	return Fix{}, false
}

func (f *Finding) offersChoice() bool { return len(f.Fixes) > 1 && !f.Fixes[1].isAlternative }
