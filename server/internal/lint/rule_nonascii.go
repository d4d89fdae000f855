package lint

import (
	"unicode/utf8"

	"github.com/urlenc/urlenc/encoding"
	"github.com/urlenc/urlenc/server/internal/display"
)

var nonASCII = &Rule{
	Name: "non-ascii", Severity: Hint, triggers: "\x80",
	Summary: "A query value, or the path of a delimited URL, holds raw non-ASCII text.",
	Why:     "Browsers encode it as UTF-8. Many other clients send the raw bytes, or refuse.",
	Details: "A host is never encoded. The fix is safe, but a guess in a file that is not UTF-8.",
	Example: Example{"a.md", "[tea](https://example.com/search?q=thé)", "[tea](https://example.com/search?q=th%C3%A9)"},
	run: func(p *pass) {
		for span, part := range p.parts(encoding.Segment, encoding.Value) {
			if part == encoding.Segment && !p.Boundary.Delimited() {
				continue
			}
			picked := p.pick(span, func(i int) bool { return p.Masked[i] >= utf8.RuneSelf })
			p.report(picked, Hint, func() (string, []Fix) {
				advice := "Encode it."
				if first := runs(picked)[0]; !p.isSecret(first) {
					escaped := encoding.All.Encode(display.Head(first.Of(p.Text), 32))
					advice = "Write " + p.shown(first, encoding.DecodePlain) + " as " + display.Clip(escaped, 37) + "."
				}
				return "Browsers encode non-ASCII text, but many clients send the raw bytes or refuse. " + advice,
					[]Fix{p.escaping("Encode the non-ASCII text", utf8.ValidString(span.Of(p.Text)), picked)}
			})
		}
	},
}
