package find

import (
	"strings"

	"github.com/urlenc/urlenc/encoding"
	"github.com/urlenc/urlenc/server/internal/text"
)

// A percentStyle is how a literal % is written where a URL stands.
type percentStyle struct {
	spelling string // empty until worked out
	certain  bool
}

// Spell returns s as the host file must write it inside the URL, and whether that is certain.
func (u *URL) Spell(s string) (spelled string, certain bool) {
	s = u.contain(s)
	if !strings.Contains(s, "%") {
		return s, true
	}
	if u.percent.spelling == "" {
		u.percent = u.percentStyle()
	}
	return strings.ReplaceAll(s, "%", u.percent.spelling), u.percent.certain
}

func (u *URL) percentStyle() percentStyle {
	s, syntax := u.scanner, u.Syntax()
	switch {
	case syntax.percent != "":
		return percentStyle{syntax.percent, !syntax.unsure}
	case syntax.unsure:
		return percentStyle{"%", false}
	case u.Boundary == Target || u.Boundary == RequestLine || u.frame.argument.fetchesURL():
		return percentStyle{"%", true}
	case syntax.Family != Code && syntax.Family != Shell:
		verb, doubled := u.formatSigns(u.Span)
		if doubled || verb && syntax.Family == Settings && !u.frame.literal && strings.Contains(u.Text, "%(") {
			return percentStyle{"%%", false}
		}
		return percentStyle{"%", !verb}
	}
	quoted, inString, inComment := s.lexTo(u.Start)
	if !inString {
		// Outside a string of this line, it may be in a format of several lines.
		quoted = u.Span
		if inComment {
			return percentStyle{"%", true}
		}
	}
	// Bounded, as one string may hold any number of URLs.
	near := text.Span{Start: max(quoted.Start, u.Start-Context/8), End: min(max(quoted.End, u.End), u.End+Context/8)}
	verb, doubled := u.formatSigns(near)
	switch {
	case inString && s.isFormat(quoted, verb || doubled):
		return percentStyle{"%%", true}
	case doubled || verb && syntax.printf && !encoding.HasEscapes(u.Of(s.text)):
		return percentStyle{"%%", false}
	}
	return percentStyle{"%", !verb && (inString || !syntax.printf || syntax.Family == Shell || syntax.tags)}
}

// formatSigns reports whether the file's span around the URL holds a format verb, and a doubled %.
func (u *URL) formatSigns(around text.Span) (verb, doubled bool) {
	t, template := u.scanner.text, u.Syntax().template
	isVerb := func(placeholder string) bool {
		return at(placeholder, 0) == '%' && !strings.HasSuffix(placeholder, "%")
	}
	for _, hole := range u.holes {
		verb, doubled = verb || isVerb(hole.Of(u.Text)), doubled || hole.Of(u.Text) == "%%"
	}
	for _, o := range u.origins {
		doubled = doubled || t[u.Start+int(o.start):u.Start+int(o.end)] == "%%"
	}
	for _, s := range [...]string{t[around.Start:u.Start], t[u.End:around.End]} {
		doubled = doubled || strings.Contains(s, "%%")
		for i := indexFrom(s, 0, "%"); i < len(s) && !verb; i = indexFrom(s, i+1, "%") {
			verb = isVerb(s[i : i+max(0, template.PlaceholderLen(s, i))])
		}
	}
	return verb, doubled
}

// isFormat reports whether a formatting call visibly takes the string as its format.
func (s *scanner) isFormat(quoted text.Span, hasVerbs bool) bool {
	t := s.text
	after := strings.TrimLeft(t[quoted.End+1:min(len(t), quoted.End+32)], " ")
	if s.syntax.printf && s.syntax.Family == Code && (hasAnyPrefix(after, "% ", "%(", ".formatted(", "):format(") ||
		s.syntax.comment == "//" && strings.HasPrefix(after, ".format(")) {
		return true
	}
	before := strings.TrimRight(t[max(s.Start, quoted.Start-160):quoted.Start-1], " \t\r\n@")
	if s.syntax.Family == Shell {
		return strings.HasSuffix(before, "printf") || strings.HasSuffix(before, "printf --") || strings.HasSuffix(before, "date +") ||
			hasVerbs && strings.HasSuffix(strings.TrimRight(before, letters+"_"), "printf -v ")
	}
	if strings.HasSuffix(before, "Format:") {
		return true
	}
	open := strings.LastIndexByte(before, '(')
	if open < 0 || strings.ContainsAny(before[open:], ")\"'`;=") {
		return false
	}
	call := before[calleeSet.skipBack(before, open):open]
	name := call[strings.LastIndexByte(call, '.')+1:]
	// These take a writer or a buffer first.
	leading := hasPrefixFold(name, "fprintf") || name == "snprintf" || name == "Appendf"
	if open < len(before)-1 && !hasVerbs && !leading {
		return false
	}
	logger := strings.HasSuffix(name, "f") && isOneOf(name[:len(name)-1],
		"Error", "Fatal", "Panic", "Log", "Info", "Debug", "Warn", "Warning", "Trace", "Wrap", "Skip", "Append", "Msg")
	format := strings.EqualFold(call, "string.format") || hasVerbs && (call == "format" || call == "String")
	return hasSuffixFold(name, "printf") || name == "strftime" || s.syntax.printf && (logger || format)
}

var calleeSet = newByteSet(letters + digits + "_.")

// Quote returns the edits that put a shell word in quotes.
func (u *URL) Quote() []text.Edit {
	quote := `"`
	if len(u.holes) == 0 && !u.Syntax().template.AnyCase && !strings.Contains(u.Text, "'") {
		quote = "'"
	}
	edits := []text.Edit{{Span: text.Span{Start: u.Start, End: u.Start}, New: quote}}
	// Inside quotes most of the word's backslashes would become text.
	for i, o := range u.origins {
		if o.end-o.start == 2 && u.Text[i] != '%' && (quote == "'" || !oneOf(u.Text[i], "$`\"\\")) {
			edits = append(edits, text.Edit{Span: u.InFile(text.Span{Start: i, End: i + 1}), New: u.Text[i : i+1]})
		}
	}
	return append(edits, text.Edit{Span: text.Span{Start: u.End, End: u.End}, New: quote})
}
