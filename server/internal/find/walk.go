package find

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/urlenc/urlenc/encoding"
	"github.com/urlenc/urlenc/server/internal/text"
)

// walked is the outcome of a walk; its marks are in the scanner.
type walked struct {
	end    int
	closed bool // the frame's closer, or something as good, ended it
	cut    bool // it ran on over an & at which the shell stops
	// jsonEnd is where the latest JSON value ends. Only the closer ends a URL inside one.
	jsonEnd int
}

type walker struct {
	*scanner
	frame
	walked
	t        string // the file up to the frame's limit
	start    int
	kind     Kind
	template encoding.Template
	depth    [2]int // of ( and [
}

// walk finds how far the URL at start reaches in frame f.
func (s *scanner) walk(start int, kind Kind, f frame) walked {
	s.marks, s.odd = s.marks[:0], false
	w := walker{scanner: s, frame: f, t: s.text[:f.limit], start: start, kind: kind, template: s.syntax.template}
	if f.argument.fetchesURL() {
		w.template.AnyVerb = false
	}
	for i := start; ; {
		if i = plainSet.skip(w.t, i); i >= len(w.t) {
			w.end = len(w.t)
			return w.walked
		}
		n := w.step(i)
		if n == 0 && !f.verbatim {
			w.end = i
			return w.walked
		}
		i += max(n, 1)
	}
}

// step returns how many bytes at i belong to the URL: 0 at its end.
func (w *walker) step(i int) int {
	b := w.t[i]
	if w.closer != "" && b == w.closer[0] && strings.HasPrefix(w.t[i:], w.closer) && (b != ')' || w.depth[0] == 0) {
		w.closed = true
		return 0
	}
	if b >= utf8.RuneSelf {
		return w.nonASCII(i)
	}
	if oneOf(b, `\([*;+`) {
		w.odd = true
	}
	if n, handled := w.hostEscape(i); handled {
		return n
	}
	if n := w.hole(i); n != 0 {
		w.closed = w.closed || n == encoding.Unclosed
		return max(n, 0)
	}
	if (b == '{' || b == '[') && at(w.t, i-1) == '=' && i >= w.jsonEnd {
		if n := encoding.JSONLen(w.t[i:]); n > 0 {
			w.jsonEnd = i + n
		}
	}
	if i >= w.jsonEnd && w.endsAt(i) {
		return 0
	}
	return 1
}

func (w *walker) hole(i int) int {
	b := w.t[i]
	if w.kind == DataURL && b != '$' && b != '#' {
		return 0
	}
	// In ordinary text only what a program fills in is a placeholder.
	if w.kind == Text && (w.syntax.Plain || oneOf(b, "<[@") || b == '$' && digitSet[at(w.t, i+1)]) {
		return 0
	}
	// A tag that follows a bare URL is no part of it.
	if b == '<' && !w.boundary.Delimited() && (alnumSet[at(w.t, i-1)] && letterSet[at(w.t, i+1)] || at(w.t, i+1) == '!') {
		return 0
	}
	n := w.template.PlaceholderLen(w.t, i)
	if b == '`' && w.argument.command != nil && w.argument.quote != '\'' {
		n = strings.IndexByte(w.t[i+1:], '`') + 2
	}
	if b == '%' && n == 0 && !encoding.EscapeAt(w.t, i) && w.isLikePattern() {
		n = 1
	}
	// In the middle of a password, % is more likely typed than a verb.
	if b == '%' && n > 0 && w.t[i+n-1] != '%' && alnumSet[at(w.t, i-1)] && alnumSet[at(w.t, i+n)] && w.inPassword(i) {
		return 0
	}
	if b == '{' && n == encoding.Unclosed && w.inPassword(i) {
		return 0
	}
	if n > 0 {
		w.marks = append(w.marks, mark{Span: text.Span{Start: i, End: i + n}, hole: true})
	}
	return n
}

// isLikePattern reports whether the URL is an SQL pattern, in which % is a wildcard.
func (w *walker) isLikePattern() bool {
	lead := strings.TrimRight(w.t[max(0, w.start-16):w.start], ` "'\(,`)
	return at(w.t, w.start-1) == '%' || hasSuffixFold(lead, "like") && quoteSet[at(w.t, w.start-1)] && w.syntax.Family != Markdown
}

const proseStops = "，。、；：！？（）【】「」『』《》“”‘’«»،؛؟…—｜〉〕＜＞।"

func (w *walker) nonASCII(i int) int {
	r, size := text.RuneAt(w.t, i)
	if !w.boundary.Delimited() && i >= w.jsonEnd && (unicode.IsSpace(r) || strings.ContainsRune(proseStops, r)) {
		return 0
	}
	return size
}

// endsAt reports whether the ASCII character at i ends the URL.
func (w *walker) endsAt(i int) bool {
	b := w.t[i]
	switch {
	case text.IsBreak(b) || b == 0 || oneOf(b, w.stops):
		return true
	case w.boundary == Target:
		return w.endsTarget(i)
	case w.boundary == Attribute:
		return w.endsAttribute(i)
	case w.boundary == Word && w.argument.command != nil:
		return w.endsShellWord(i)
	case w.boundary == Word:
		return b <= ' '
	case w.boundary == String && w.closer == "":
		return blankSet[b] && at(w.t, i+1) == '#'
	case w.boundary == String:
		w.closed = w.endsOuterString(b) || b == '\t'
		return w.closed
	case w.boundary.Delimited():
		return false
	}
	return w.endsBare(i)
}

// endsOuterString reports whether b is the raw quote around a URL that stands in escaped ones.
func (w *walker) endsOuterString(b byte) bool { return at(w.closer, 0) == '\\' && b == w.closer[1] }

func (w *walker) endsBare(i int) bool {
	switch b := w.t[i]; b {
	case ' ':
		return w.boundary != Line
	case '"', '`', '<', '>', '|', '}':
		return true
	case '\'':
		return !letterSet[at(w.t, i+1)] || !alnumSet[at(w.t, i-1)] && at(w.t, i-1) < utf8.RuneSelf
	case '(', ')', '[', ']':
		return !w.balance(b)
	case '@', '#', '%', '!', ',':
		// The separator of a command such as s@http://a@http://b@.
		return b == at(w.t, w.start-1) && at(w.t, w.start-2) == 's' || b == ',' && hasPrefixFold(w.t[i+1:], "http")
	default:
		return b < ' '
	}
}

// balance counts a bracket, and reports false for one that closes nothing.
func (w *walker) balance(bracket byte) bool {
	depth := &w.depth[0]
	if bracket == '[' || bracket == ']' {
		depth = &w.depth[1]
	}
	if bracket == '(' || bracket == '[' {
		*depth++
		return true
	}
	*depth--
	return *depth >= 0
}
