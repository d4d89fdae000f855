package report

import (
	"slices"
	"strings"

	"github.com/urlenc/urlenc/encoding"
	"github.com/urlenc/urlenc/server/internal/display"
	"github.com/urlenc/urlenc/server/internal/lint"
	"github.com/urlenc/urlenc/server/internal/secret"
	"github.com/urlenc/urlenc/server/internal/text"
)

// An excerpt is the part of a URL around a fault.
type excerpt struct {
	content       string
	window, fault text.Span
	secrets       []text.Span
	lead, trail   string // "…" where the URL goes on
}

func newExcerpt(content string, f lint.Finding) excerpt {
	const around, longestFault = 64, 160
	e := excerpt{content: content, window: f.URL, fault: f.Span, secrets: f.Secrets}
	for _, hidden := range secret.Overlapping(f.Secrets, f.Span) {
		e.fault = text.Span{Start: min(e.fault.Start, hidden.Start), End: max(e.fault.End, hidden.End)}
	}
	if head := display.Head(e.window.Of(content), max(0, e.fault.Start-around-e.window.Start)); len(head) > 0 {
		e.window.Start, e.lead = e.window.Start+len(head), "…"
	}
	if end := e.fault.Start + len(display.Head(content[e.fault.Start:], min(e.fault.Len()+around, longestFault))); end < e.window.End {
		e.window.End, e.fault.End, e.trail = end, min(e.fault.End, end), "…"
	}
	return e
}

// tidy joins the lines of a URL that has several.
func tidy(s string) string {
	if strings.ContainsAny(s, "\r\n") {
		var lines []string
		for line := range strings.FieldsFuncSeq(s, func(r rune) bool { return r == '\r' || r == '\n' }) {
			lines = append(lines, strings.TrimLeft(line, " \t"))
		}
		s = strings.Join(lines, "")
	}
	return display.Safe(s)
}

func (e excerpt) marked() (before, fault, after string) {
	part := func(start, end int) string {
		return tidy(secret.MaskWithin(e.content, text.Span{Start: start, End: end}, e.secrets))
	}
	return e.lead + part(e.window.Start, e.fault.Start), part(e.fault.Start, e.fault.End), part(e.fault.End, e.window.End) + e.trail
}

// fixed returns the excerpt after the edits, or "" if they are all hidden.
func (e excerpt) fixed(edits []text.Edit) string {
	var visible []text.Edit
	for _, edit := range edits {
		if e.window.Covers(edit.Span) && len(secret.Overlapping(e.secrets, edit.Span)) == 0 {
			visible = append(visible, edit)
		}
	}
	if len(visible) == 0 {
		return ""
	}
	visible = append(visible, secret.Masks(e.window, e.secrets)...)
	slices.SortStableFunc(visible, func(a, b text.Edit) int { return a.Start - b.Start })
	return e.lead + tidy(text.ApplyWithin(e.content, e.window, visible)) + e.trail
}

// reveals reports whether an edit spells more of a secret than a delimiter in it.
func (e excerpt) reveals(edit text.Edit) bool {
	return len(secret.Overlapping(e.secrets, edit.Span)) > 0 &&
		strings.ContainsFunc(encoding.DecodePlain.Decode(edit.New), func(r rune) bool { return r > '~' })
}
