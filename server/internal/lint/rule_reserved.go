package lint

import (
	"slices"
	"strings"

	"github.com/urlenc/urlenc/encoding"
)

var reserved = &Rule{
	Name: "reserved", Severity: Info, triggers: "?=",
	Summary: "A reserved character stands raw as data in a query key or value.",
	Why:     "Most servers take it as it is, but proxies, signatures and hand-written parsers may not.",
	Details: "Info for `/ ? @ =`; a hint for `: [ ] ! $ ' ( ) * , ;` and base64's padding. The fix is a guess, " +
		"since a signature covers the raw text.",
	Example: Example{"a.http", "GET https://example.com/go?next=/cart", "GET https://example.com/go?next=%2Fcart"},
	run: func(p *pass) {
		for span, part := range p.parts(encoding.Key, encoding.Value) {
			picked := p.pick(span, func(i int) bool { return encoding.IsReserved(p.Masked[i]) && !oneOf(p.Masked[i], "+&#") })
			padding := span.Start + len(strings.TrimRight(span.Of(p.Masked), "="))
			severity := Hint
			if slices.ContainsFunc(picked, func(i int) bool { return i < padding && oneOf(p.Masked[i], "/?@=") }) {
				severity = Info
			}
			p.report(picked, severity, func() (string, []Fix) {
				return p.encodeAs("This "+part.String()+" holds a reserved character, which some receivers take for a delimiter.", false, picked)
			})
		}
	},
}
