package lint

import (
	"context"
	"slices"

	"github.com/urlenc/urlenc/encoding"
	"github.com/urlenc/urlenc/server/internal/find"
	"github.com/urlenc/urlenc/server/internal/text"
)

// MaxFileSize is the size of the largest file that is checked.
const MaxFileSize = 64 << 20

// Options say what [Check] reports.
type Options struct {
	Severities map[*Rule]Severity // in place of the rules' own
	Least      Severity           // lesser findings are only counted
	Limit      int                // if positive, only so many are kept, the most severe
	Silenced   Silence            // by comments outside the text, when that is part of a file
	Ignores    bool               // work out each finding's ignore comment
}

// A Result is what [Check] found.
type Result struct {
	Findings []Finding // in order
	Lesser   int       // findings below Options.Least
	Excess   int       // findings past Options.Limit
	URLs     int
	Silenced Silence // what comments ignore in the whole file
}

// triggered has, for each byte, a bit for each rule that it may set off.
var triggered = func() (rules [256]uint32) {
	for index, rule := range Rules {
		for _, b := range []byte(rule.triggers) {
			rules[b] |= 1 << index
		}
	}
	for b := 0x81; b < len(rules); b++ {
		rules[b] = rules[0x80]
	}
	return rules
}()

// Check returns the findings that touch within. It stops early once ctx is done.
func Check(ctx context.Context, file find.File, within text.Span, options Options) Result {
	p := pass{rules: Rules, file: file, within: within, options: options}
	for u := range file.URLs(within) {
		if p.result.URLs++; p.result.URLs%256 == 0 && ctx.Err() != nil {
			break
		}
		p.checkURL(u)
	}
	result := p.result
	if p.ignores != nil {
		result.Silenced = p.ignores.file
	}
	if excess := len(result.Findings) - options.Limit; options.Limit > 0 && excess > 0 {
		slices.SortStableFunc(result.Findings, func(a, b Finding) int { return int(b.Severity) - int(a.Severity) })
		result.Findings, result.Excess = result.Findings[:options.Limit], result.Excess+excess
	}
	slices.SortStableFunc(result.Findings, func(a, b Finding) int { return a.Start - b.Start })
	return result
}

func (p *pass) checkURL(u *find.URL) {
	var due uint32
	for i := range len(u.Masked) {
		due |= triggered[u.Masked[i]]
	}
	if due == 0 {
		return
	}
	p.URL, p.claimed, p.secrets = u, p.claimed[:0], nil
	for index, rule := range Rules {
		// Raw spaces and quotes are the convention of data: URLs.
		if due&(1<<index) != 0 && (u.Kind != find.DataURL || rule == hash) {
			p.current = index
			rule.run(p)
		}
	}
}

// FixAll returns, as edits to the file, the safe fixes of what [Check] reports,
// and with guesses also those of findings that have a single fix.
func FixAll(ctx context.Context, file find.File, options Options, guesses bool) []text.Edit {
	var all []text.Edit
	options.Limit = 0
	// One fix can uncover another fault, as when a fragment turns out to be more query.
	for range encoding.MaxLayers {
		var edits []text.Edit
		for _, finding := range Check(ctx, file, file.All(), options).Findings {
			if fix, found := finding.Automatic(guesses); found {
				edits = append(edits, fix.Edits...)
			}
		}
		if edits = text.Disjoint(edits); len(edits) == 0 {
			break
		}
		all = text.Compose(all, file.Text, edits)
		file.Text = text.Apply(file.Text, edits)
	}
	return all
}
