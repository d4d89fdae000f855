package find

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/urlenc/urlenc/server/internal/text"
)

// read sets s.url to the URL at start and moves past it. It reports whether there is one.
func (s *scanner) read(start int, kind Kind, f frame) bool {
	if kind == Relative && !f.boundary.Delimited() || kind == FormBody && f.boundary == Bare {
		return false
	}
	u := &s.url
	w := s.walk(start, kind, f)
	u.Kind, u.Boundary, u.frame = kind, f.boundary, f
	u.build(s.text, text.Span{Start: start, End: w.end}, s.marks)
	end := s.settleEnd(w)
	if end < 0 || kind == Relative && !looksRelative(u.Masked[:end], f.boundary) {
		s.budget -= w.end - start
		return f.boundary != Bare && kind != Relative && s.read(start, kind, s.bareFrame(f))
	}
	if end < len(u.Masked) {
		s.budget -= len(u.Masked) - end
		u.build(s.text, u.InFile(text.Span{End: end}), s.marks)
	}
	s.next = max(u.End, start+1)
	u.RawEntities, u.ShellCuts, u.Globbed = f.literal, w.cut, f.argument.globs() && kind != FormBody
	if kind == DataURL {
		return true
	}
	empty := u.Text == "" || strings.HasSuffix(u.Text, ":") && !strings.Contains(u.Text, "/") || strings.HasSuffix(u.Text, "://")
	return !empty && (!s.odd || !u.isPattern() && !isDriverSyntax(u.Masked))
}

// bareFrame is the fallback when f's boundary turns out not to hold.
func (s *scanner) bareFrame(f frame) frame {
	return frame{limit: f.limit, stops: s.syntax.stops, escapes: f.escapes, code: f.code}
}

// settleEnd returns how much of the walked text is the URL, or -1 if it must be read as bare.
func (s *scanner) settleEnd(w walked) int {
	u := &s.url
	if u.frame.closer != "" && !w.closed {
		return -1
	}
	masked := u.Masked
	if w.jsonEnd > 0 {
		// The spaces of a JSON value say nothing about where the URL ends.
		json := u.Offset(w.jsonEnd)
		masked = strings.ReplaceAll(masked[:json], " ", "_") + masked[json:]
	}
	if !u.Boundary.Delimited() {
		end := len(masked)
		if u.Boundary == Line && !strings.Contains(masked, " ") {
			u.Boundary = Bare
		} else if u.Boundary == Line {
			if end, u.Boundary = lineEnd(masked); end < 0 {
				return -1
			}
		}
		return u.trimProse(end)
	}
	masked = strings.TrimRight(masked, " \t")
	if u.Boundary != String || u.Kind == DataURL || u.Kind == FormBody || u.frame.argument.fetchesURL() {
		return len(masked)
	}
	end, whole := stringEnd(masked)
	if (!whole || runsIntoMarkup(masked)) && u.Kind != Relative {
		return -1
	}
	return end
}

// trimProse takes off the punctuation and the unspaced prose that follow a bare URL.
func (u *URL) trimProse(end int) int {
	end = unspacedProse(u.Masked[:end])
	for end > 0 {
		r, size := utf8.DecodeLastRuneInString(u.Masked[:end])
		directionMark := r == '\u200E' || r == '\u200F' || r == '\u061C' || r == '\u202C' || r == '\u2069'
		if !directionMark && (r >= utf8.RuneSelf || !oneOf(byte(r), ".,;:!?*_~")) {
			break
		}
		end -= size
	}
	return end
}

// unspacedProse returns where text in a script that needs no space before it
// starts to run on from the ASCII of the URL, or len(s).
func unspacedProse(s string) int {
	if !strings.ContainsFunc(s, func(r rune) bool { return r >= utf8.RuneSelf }) || EndsAsFile(s) && !strings.ContainsAny(s, "?#") {
		return len(s)
	}
	from := strings.LastIndexAny(s, "/?&=#") + 1
	for i, r := range s[from:] {
		if r >= utf8.RuneSelf && i > 0 && alnumSet[s[from+i-1]] &&
			unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Hangul, unicode.Thai) {
			return from + i
		}
	}
	return len(s)
}
