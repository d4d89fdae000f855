package find

import (
	"strings"

	"github.com/urlenc/urlenc/server/internal/text"
)

// Statement returns the start of the first line of what holds the URL: its
// request, its shell command or its tag. A comment about the URL goes above that.
func (u *URL) Statement() int {
	s := u.scanner
	s.enterLine(u.Start)
	switch {
	case s.request >= 0:
		return s.request
	case s.syntax.Family == Markup:
		from := max(s.Start, s.line.Start-Context)
		above := s.text[from:s.line.Start]
		if open := strings.LastIndexByte(above, '<'); open > strings.LastIndexByte(above, '>') && letterSet[at(above, open+1)] {
			return from + text.LineStart(above, open)
		}
	case s.syntax.holdsCommands() && s.shell.Has(u.Start):
		return s.shell.Start
	}
	return s.line.Start
}

// inScript reports whether the current line of markup is inside <script> or <style>.
func (s *scanner) inScript() bool {
	above := s.text[max(s.Start, s.line.Start-16*Context):s.line.Start]
	return strings.LastIndex(above, "<script") > strings.LastIndex(above, "</script") ||
		strings.LastIndex(above, "<style") > strings.LastIndex(above, "</style")
}

// Comment returns the edit that attaches a comment to the URL's line, and false
// where the file has no comments or one could change its meaning.
func (u *URL) Comment(body string) (text.Edit, bool) {
	s, start := u.scanner, u.Statement()
	t, syntax := s.text, s.syntax
	open, end := syntax.comment, syntax.commentEnd
	insert := func(offset int, comment string) (text.Edit, bool) {
		return text.Edit{Span: text.Span{Start: offset, End: offset}, New: comment}, true
	}
	switch before := t[s.line.Start:u.Start]; {
	case open == "" || u.inMultilineText():
		return text.Edit{}, false
	case syntax.Family == Markdown && !strings.HasSuffix(strings.TrimRight(before, " "), "]:"):
		// A line of its own would split a paragraph or a table.
		line := strings.TrimRight(s.line.Of(t), " \t\\")
		if strings.LastIndexByte(line, '<') > strings.LastIndexByte(line, '>') && u.Boundary == Attribute {
			return text.Edit{}, false
		}
		return insert(s.line.Start+len(line), " "+open+" "+body+" "+end)
	case syntax.Family == Markup && s.inScript():
		open, end = "/*", "*/"
	case syntax.Family == Code && syntax.tags && strings.HasPrefix(strings.TrimLeft(before, " \t"), "<"):
		// Between JSX or HTML tags a line comment would be text.
		if !syntax.backticks || u.frame.closer == "" || !strings.HasPrefix(t[u.End:], u.frame.closer) {
			return text.Edit{}, false
		}
		return insert(u.End+len(u.frame.closer), " /* "+body+" */")
	}
	if strings.HasPrefix(t[start:], "#!") || strings.HasPrefix(t[start:], "<?") {
		return text.Edit{}, false
	}
	return insert(start, t[start:blankSet.skip(t, start)]+strings.TrimSpace(open+" "+body+" "+end)+lineEnding(t, start))
}

// inMultilineText reports whether the URL's line may be inside a string of
// several lines, where a comment would become part of the text.
func (u *URL) inMultilineText() bool {
	s := u.scanner
	above := s.text[s.Start:s.line.Start]
	odd := func(quote string) bool { return strings.Count(above, quote)%2 == 1 }
	switch s.syntax.Family {
	case Code, Structured:
		_, inString, inComment := s.lexTo(u.Start)
		return !inString && !inComment || odd(`"""`) || odd("'''") || s.syntax.backticks && odd("`") || s.inHeredoc(u.Start)
	case Shell:
		return s.inHeredoc(u.Start)
	case YAML:
		_, _, inComment := s.lexTo(u.Start)
		return !inComment && !s.commandAt(u.Start).fetchesURL() && s.inBlockScalar()
	}
	return false
}

// inBlockScalar reports whether a less indented line above ends in YAML's | or >.
func (s *scanner) inBlockScalar() bool {
	t, start := s.text, s.line.Start
	for indent := blankSet.skip(t, start) - start; indent > 0 && start > s.Start && text.IsBreak(t[start-1]); {
		line := text.Line(t, len(text.TrimEnding(t[:start])))
		start = line.Start
		if content := strings.TrimRight(line.Of(t), " \t-+"); content != "" && blankSet.skip(content, 0) < indent {
			if indent = blankSet.skip(content, 0); oneOf(content[len(content)-1], "|>") {
				return true
			}
		}
	}
	return false
}

// lineEnding returns the ending of the line at start, or else of the one above.
func lineEnding(t string, start int) string {
	if ending := t[text.LineEnd(t, start):text.NextLine(t, start)]; ending != "" {
		return ending
	}
	if ending := t[len(text.TrimEnding(t[:start])):start]; ending != "" {
		return ending
	}
	return "\n"
}
