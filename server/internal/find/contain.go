package find

import (
	"strings"

	"github.com/urlenc/urlenc/encoding"
)

var harmlessSet = newByteSet(letters + digits + "%-._~")

// contain returns s with nothing in it that would end the URL's string, link or
// word, or that the host would run. Such a character gets the host's own escape,
// or else a percent escape, which means the same in any URL.
func (u *URL) contain(s string) string {
	if harmlessSet.skip(s, 0) == len(s) {
		return s
	}
	unbalanced := !hasBalancedParentheses(s)
	var b strings.Builder
	for i := range len(s) {
		switch char := s[i : i+1]; {
		case u.hostSpelling(s[i]) != "":
			b.WriteString(u.hostSpelling(s[i]))
		case u.breaksOut(s[i], unbalanced) || u.interpolates(s[i:]):
			b.WriteString(encoding.All.Encode(char))
		default:
			b.WriteString(char)
		}
	}
	return b.String()
}

// hostSpelling returns the host's escape for b, or "" if it needs or has none.
func (u *URL) hostSpelling(b byte) string {
	f, syntax := &u.frame, u.Syntax()
	shell := syntax.Family == Shell || f.argument.command != nil
	switch {
	case oneOf(b, `&"<`) && (syntax.Family == Markup && f.boundary != String || f.boundary == Attribute && syntax.Family != Style):
		return [...]string{"&amp;", "&quot;", "&lt;"}[strings.IndexByte(`&"<`, b)]
	case syntax.template.AnyCase: // a batch file has no backslash escapes
	case f.argument.command != nil && f.boundary == Word && oneOf(b, " \"'`$\\|&;<>()"):
		return `\` + string(b)
	case f.boundary != String || f.escapes != stringEscapes || f.closer == "":
	case b == '\\' || b == f.closer[len(f.closer)-1] || shell && oneOf(b, "$`"):
		return `\` + string(b)
	case !shell && oneOf(b, "\n\r\t"):
		return `\` + string("nrt"[strings.IndexByte("\n\r\t", b)])
	}
	return ""
}

// breaksOut reports whether a raw b would end what holds the URL.
func (u *URL) breaksOut(b byte, unbalanced bool) bool {
	f, family := &u.frame, u.Syntax().Family
	switch {
	case b == '(' || b == ')':
		return f.closer == ")" && unbalanced
	case oneOf(b, f.closer):
		return b != '#'
	case b == '\n' || b == '\r':
		return f.boundary.Delimited() && u.Kind != Text || family != Prose && family != Markdown
	case f.argument.command != nil && f.boundary == Word:
		return oneOf(b, " \"|&<>")
	}
	// In the middle of a string, which quote encloses it is not known.
	return (family == Code || family == Shell || family == Structured || family == YAML) && f.boundary != String && oneOf(b, "\"'`\\")
}

// interpolates reports whether s starts with what a program would fill in.
func (u *URL) interpolates(s string) bool {
	f, family := &u.frame, u.Syntax().Family
	if family != Code && family != Shell || f.escapes == noEscapes {
		return false
	}
	next := at(s, 1)
	formatted := f.boundary == String && oneOf(at(u.scanner.text, u.Start-2), "fF$")
	return s[0] == '$' && (wordSet[next] || oneOf(next, "{(")) || s[0] == '#' && next == '{' || formatted && oneOf(s[0], "{}")
}

func hasBalancedParentheses(s string) bool {
	depth := 0
	for i := 0; i < len(s) && depth >= 0; i++ {
		switch s[i] {
		case '(':
			depth++
		case ')':
			depth--
		}
	}
	return depth == 0
}
