package find

import (
	"html"
	"strconv"
	"strings"
	"unicode/utf16"

	"github.com/urlenc/urlenc/encoding"
	"github.com/urlenc/urlenc/server/internal/text"
)

// hostEscape handles an escape of the host file at i. It returns the escape's
// length, which is 0 if it ends the URL.
func (w *walker) hostEscape(i int) (n int, handled bool) {
	var means string
	switch rest := w.t[i:]; rest[0] {
	case '\\':
		means, n = w.backslash(i)
	case '&':
		if means, n = characterReference(rest); means == "&" && w.literal {
			n = 0
		}
	case '%':
		doubles := w.template.AnyVerb || w.syntax.percent == "%%" || !w.boundary.Strong() && !w.literal && !w.isPercentage(i)
		if at(rest, 1) == '%' && (doubles && encoding.EscapeAt(rest, 1) || w.syntax.percent == "%%" && !w.syntax.unsure) {
			means, n = "%", 2
		}
	case '^':
		if w.template.AnyCase && w.boundary == Word && at(rest, 1) == '&' {
			means, n = "&", 2
		}
	case '\r', '\n', ' ', '\t':
		if n = w.continuation(i); n > 0 {
			w.marks = append(w.marks, mark{Span: text.Span{Start: i, End: i + n}})
			return n, true
		}
	}
	if n == 0 {
		return 0, false
	}
	bareStop := !w.boundary.Delimited() && i >= w.jsonEnd && strings.ContainsAny(means, "\"'`<> \u00A0")
	if means == "" || !w.verbatim && (means[0] < ' ' || bareStop) {
		w.closed = true
		return 0, true
	}
	w.marks = append(w.marks, mark{Span: text.Span{Start: i, End: i + n}, means: means})
	return n, true
}

// isPercentage tells 100%%20off from the doubled % of a template, which has other signs of being one.
func (w *walker) isPercentage(i int) bool {
	near := w.t[max(w.start, i-256):min(len(w.t), i+256)]
	return digitSet[at(w.t, i-1)] && strings.HasPrefix(w.t[i:], "%%20") && strings.Count(near, "%%") == 1 && !strings.Contains(near, "%(")
}

// backslash returns what the escape at i means and its length. An empty
// meaning ends the URL; a length of 0 makes the backslash an ordinary character.
func (w *walker) backslash(i int) (means string, n int) {
	rest, next := w.t[i:], at(w.t, i+1)
	switch {
	case next == 0 && w.boundary != RequestLine:
		return "", 1
	case next == '/' && (w.escapes != noEscapes || strings.Contains(w.t[w.start:min(len(w.t), w.start+16)], `:\/`)):
		return "/", 2
	case w.escapes == noEscapes:
		if w.closer != "" && oneOf(next, "nt") && !w.inPassword(i) {
			return "", 2
		}
		return "", 0
	case w.escapes == punctuationEscapes && next < 0x7F && !alnumSet[next] && (next != '.' || w.boundary == Target):
		return rest[1:2], 2
	case next == '\\' && !w.boundary.Delimited() && oneOf(at(rest, 2), `nrt"`):
		return "", 2
	case oneOf(next, "\\\"'`$:=#%&@"):
		return rest[1:2], 2
	case w.boundary == Target:
		return "", 0
	case oneOf(next, "nrt"):
		return string("\n\r\t"[strings.IndexByte("nrt", next)]), 2
	case oneOf(next, "0ev"):
		return "", 2
	}
	return numericEscape(rest)
}

// inPassword reports whether i stands between "user:" and an @ that soon follows.
func (w *walker) inPassword(i int) bool {
	if i-w.start > 256 {
		return false
	}
	_, userinfo, _ := strings.Cut(w.t[w.start:i], "//")
	ahead := w.t[i:min(len(w.t), i+64)]
	end := strings.IndexAny(ahead, "@/ \"'")
	return strings.Contains(userinfo, ":") && !strings.ContainsAny(userinfo, "/@") && at(ahead, end) == '@'
}

// numericEscape reads \xXX, \uXXXX, a surrogate pair of those, or \u{X}.
func numericEscape(s string) (means string, n int) {
	hex := func(from, to int) (rune, bool) {
		if to > len(s) || to <= from {
			return 0, false
		}
		value, err := strconv.ParseUint(s[from:to], 16, 21)
		return rune(value), err == nil
	}
	switch {
	case strings.HasPrefix(s, `\x`):
		// Above ASCII it is a byte in some languages and a character in others.
		if r, ok := hex(2, 4); ok && r < 0x80 {
			return string(r), 4
		}
	case strings.HasPrefix(s, `\u{`):
		end := strings.IndexByte(s[:min(len(s), 10)], '}')
		if r, ok := hex(3, end); ok {
			return string(r), end + 1
		}
	case strings.HasPrefix(s, `\u`):
		if r, ok := hex(2, 6); ok {
			if low, paired := hex(8, 12); paired && utf16.IsSurrogate(r) && s[6:8] == `\u` {
				return string(utf16.DecodeRune(r, low)), 12
			}
			return string(r), 6
		}
	}
	return "", 0
}

// characterReference reads &name;, &#38; or &#x26;.
func characterReference(s string) (means string, n int) {
	from := 1
	if at(s, 1) == '#' {
		from++
	}
	end := alnumSet.skip(s[:min(len(s), 12)], from)
	if end == from || at(s, end) != ';' {
		return "", 0
	}
	// Common enough to spare the table of all names.
	if s[:end] == "&amp" {
		return "&", end + 1
	}
	// A rest with the semicolon means that only a prefix was a name, as in &copyright;.
	if means = html.UnescapeString(s[:end+1]); len(means) > 1 && strings.HasSuffix(means, ";") {
		return "", 0
	}
	return means, end + 1
}
