package find

import "strings"

// An escapeStyle says what a backslash does.
type escapeStyle uint8

const (
	noEscapes          escapeStyle = iota
	stringEscapes                  // \" \\ \/ \uXXXX; \n ends the URL
	punctuationEscapes             // any punctuation: Markdown, properties, a shell word
)

// A frame is what the text before a URL says about how to read it.
type frame struct {
	boundary Boundary
	limit    int    // the URL cannot pass it
	closer   string // what must end the URL, if anything
	stops    string // further characters that end it
	escapes  escapeStyle
	code     bool       // in a Markdown code span
	literal  bool       // the URL is used as it stands, so &amp; is no character reference
	verbatim bool       // nothing but the limit ends it
	argument shellPlace // set when the URL is a shell word of its own
}

// frameAt looks at what leads up to start.
func (s *scanner) frameAt(start int, kind Kind) frame {
	s.enterLine(start)
	t, family := s.text, s.syntax.Family
	f := frame{limit: s.line.End, stops: s.syntax.stops, escapes: stringEscapes}
	if span, inCode := s.codeSpanAt(start); inCode {
		f.limit, f.code = span.End, true
		if blankSet.skip(t, span.Start) == start {
			return f.as(Word, "")
		}
	} else if s.syntax.escaped {
		f.escapes = punctuationEscapes
	}
	if s.budget < 0 {
		return f
	}
	if family == Markdown && !f.code && !s.inIndentedCode() {
		if link, found := s.linkFrame(start, kind, f); found {
			return link
		}
	}
	if attribute, found := s.attributeFrame(start, f); found {
		return attribute
	}
	if place := s.commandAt(start); place.command != nil {
		return s.shellFrame(start, kind, place, f)
	}
	switch previous := at(t, start-1); {
	case previous == '<':
		return f.as(Word, ">")
	case previous == '`' && !s.syntax.backticks:
		return f.as(Word, "`")
	case quoteSet[previous]:
		return s.stringFrame(start, f)
	}
	return s.lineFrame(start, f)
}

func (f frame) as(boundary Boundary, closer string) frame {
	f.boundary, f.closer, f.stops = boundary, closer, ""
	return f
}

// closerOf returns the quote before start, with its backslash if it has one.
func closerOf(t string, start int) string {
	if at(t, start-2) == '\\' {
		return t[start-2 : start]
	}
	return t[start-1 : start]
}

func (s *scanner) stringFrame(start int, f frame) frame {
	f = f.as(String, closerOf(s.text, start))
	prefix := at(s.text, start-2)
	if s.syntax.Family == Code && strings.HasSuffix(s.text[:start], `r#"`) { // Rust
		f.closer, prefix = `"#`, '@'
	}
	raw := s.syntax.Family == Code && (prefix == '@' || prefix|0x20 == 'r' && !wordSet[at(s.text, start-4)])
	if f.escapes = stringEscapes; raw || strings.Contains(s.syntax.rawQuotes, f.closer) {
		f.escapes = noEscapes
	}
	f.literal = s.syntax.Family == Settings && s.syntax.Values
	return f
}

// lineFrame handles a URL that its line's key or marker delimits.
func (s *scanner) lineFrame(start int, f frame) frame {
	before, short := s.before(start)
	if !short || f.code {
		return f
	}
	before = strings.TrimLeft(before, " \t")
	switch family := s.syntax.Family; {
	case family == YAML:
		return yamlFrame(before, f)
	case family == HTTP && strings.HasPrefix(before, "@") && isAssignment(before[1:], "="):
		f.literal = true
		return f.as(String, "")
	case family == Settings && isAssignment(before, "=:") || family == Shell && isAssignment(before, "="):
		if f.literal = s.syntax.Values; !s.syntax.escaped {
			f.escapes = noEscapes
		}
		return f.as(Word, "")
	case s.syntax.Plain && before == "":
		f.boundary = Line
	case s.syntax.Plain && isAssignment(before, "=") && !strings.HasSuffix(before, " "):
		return f.as(Word, "")
	}
	return f
}

// isAssignment matches "key = " and "export KEY=".
func isAssignment(before, operators string) bool {
	before = strings.TrimRight(strings.TrimPrefix(before, "export "), " \t")
	if before == "" || !oneOf(before[len(before)-1], operators) {
		return false
	}
	key := strings.TrimRight(before[:len(before)-1], " \t:?")
	return key != "" && keySet.skip(key, 0) == len(key)
}

func yamlFrame(before string, f frame) frame {
	value := before
	for strings.HasPrefix(value, "- ") {
		value = strings.TrimLeft(value[1:], " ")
	}
	item, plain := len(value) < len(before), f
	plain.escapes = noEscapes
	switch {
	case item && value == "" || strings.HasSuffix(value, " ") && isYAMLKey(strings.TrimRight(value, " ")):
		return plain.as(String, "")
	case item && isAssignment(value, "="):
		return plain.as(Word, "")
	}
	return f
}

func isYAMLKey(s string) bool {
	key, found := strings.CutSuffix(s, ":")
	return found && key != "" && !oneOf(key[0], "#{[") && !strings.Contains(key, ": ") && strings.Count(key, `"`)%2 == 0 && strings.Count(key, "'")%2 == 0
}
