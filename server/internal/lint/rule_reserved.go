package lint

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/urlenc/urlenc/encoding"
	"github.com/urlenc/urlenc/encoding/urlchar"
	"github.com/urlenc/urlenc/server/internal/ascii"
	"github.com/urlenc/urlenc/server/internal/host"
	"github.com/urlenc/urlenc/server/internal/text"
)

var reserved = &Rule{
	Name: "reserved", Severity: Hint, triggers: "?=",
	Summary: "A reserved character stands raw as data in a query key or value.",
	Why:     "Most servers take it as it is, but proxies, signatures and hand-written parsers may not.",
	Details: "Info for `/ ? @ =` where a person is composing a URL: in plain text and `.http` files. A warning for `=` in a value for " +
		"libpq, which rejects it. The fix is a guess, since a signature covers the raw text.",
	Example: Example{"a.http", "GET https://example.com/go?next=/cart", "GET https://example.com/go?next=%2Fcart"},
	run: func(p *pass) {
		for span, part := range p.parts(encoding.Key, encoding.Value) {
			picked := p.pick(span, func(i int) bool { return urlchar.IsReserved(p.Masked[i]) && !ascii.OneOf(p.Masked[i], "+&#") })
			if len(picked) > 0 {
				p.reportReserved(span, part, picked)
			}
		}
	},
}

func (p *pass) reportReserved(span text.Span, part encoding.Part, picked []int) {
	if rejected := p.pick(span, p.is(p.Receiver().InValue)); len(rejected) > 0 {
		p.report(rejected, Warning, func() (string, []Fix) {
			return p.encodeAs("This value holds a character that "+p.receiverName()+" rejects.", false, rejected)
		})
		return
	}
	padding := span.Start + len(strings.TrimRight(span.Of(p.Masked), "="))
	isDelimiter := func(i int) bool { return i < padding && ascii.OneOf(p.Masked[i], "/?@=") }
	severity := Hint
	if slices.ContainsFunc(picked, isDelimiter) && p.isComposing() {
		severity = Info
	}
	p.report(picked, severity, func() (string, []Fix) {
		return p.encodeAs("This "+part.String()+" holds a reserved character, which some receivers take for a delimiter.", false, picked)
	})
}

// isComposing reports whether a person puts URLs together in this file. One that is named like LICENSE or hosts is kept for other ends.
func (p *pass) isComposing() bool {
	path := p.options.Path
	isUnnamed := path == "" || path == "." || path == "-"
	return p.file.IsComposed() && p.Value.Kind != host.Comment && (isUnnamed || filepath.Ext(path) != "")
}
