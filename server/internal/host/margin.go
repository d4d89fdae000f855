package host

import (
	"github.com/urlenc/urlenc/server/internal/ascii"
	"github.com/urlenc/urlenc/server/internal/text"
)

// withoutMargins returns the parts less the margin of each of their lines.
// marginEnd says where the content of the line that starts at an offset does.
func withoutMargins(src string, parts []part, marginEnd func(lineStart int) int) (kept []part) {
	for n, p := range parts {
		if p.quoting == nil {
			kept = append(kept, p)
			continue
		}
		if n == 0 && text.IsBreak(ascii.At(src, p.Start-1)) {
			p.Start = min(p.End, marginEnd(p.Start))
		}
		for end := text.LineEnd(src[:p.End], p.Start); end < p.End; end = text.LineEnd(src[:p.End], p.Start) {
			next := min(p.End, marginEnd(text.NextLine(src, end)))
			if continues := isEscaped(src, end) && p.quoting.readAt(src, end-1).length > 1; continues {
				kept = append(kept, literal(p.Start, end-1, p.quoting))
			} else {
				kept = append(kept, literal(p.Start, end, p.quoting), lineJoint(text.Span{Start: end, End: next}, p.quoting, '\n'))
			}
			p.Start = next
		}
		kept = append(kept, p)
	}
	return kept
}

// indentOf returns a margin of up to width blanks.
func indentOf(src string, width int) func(int) int {
	return func(start int) int { return ascii.Blank.Skip(src[:min(len(src), start+width)], start) }
}

// commonIndent returns the least indent of the lines that start in span and hold text.
func commonIndent(src string, span text.Span) int {
	least := span.Len()
	for i := span.Start; i < span.End; i = text.NextLine(src, i) {
		if content := ascii.Blank.Skip(src, i); !text.IsBreak(ascii.At(src, content)) {
			least = min(least, content-i)
		}
	}
	return least
}
