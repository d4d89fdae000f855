package lint

import (
	"github.com/urlenc/urlenc/server/internal/text"
)

var unquoted = &Rule{
	Name: "unquoted", Severity: Warning, triggers: "&",
	Summary: "A URL in a shell command holds `&key=` and is not quoted.",
	Why:     "The shell ends the command at the `&` and runs it in the background, without the later parameters.",
	Details: "The fix is a guess.",
	Example: Example{"run.sh", "curl https://example.com/f?a=1&b=2", "curl 'https://example.com/f?a=1&b=2'"},
	run: func(p *pass) {
		if !p.ShellCuts {
			return
		}
		// An escaped \& is longer in the file, and does no harm.
		picked := p.pick(p.whole(), func(i int) bool {
			return p.Masked[i] == '&' && p.InFile(text.Span{Start: i, End: i + 1}).Len() == 1
		})
		p.report(picked[:min(len(picked), 1)], Warning, func() (string, []Fix) {
			return "The shell ends the command at this &, so the receiver gets none of what follows. Quote the URL.",
				[]Fix{{Title: "Quote the URL", Edits: p.Quote()}}
		})
	},
}
