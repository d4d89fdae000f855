package find

import (
	"strings"

	"github.com/urlenc/urlenc/server/internal/text"
)

// A lexer follows the strings and the comment of one line. It is asked only
// when a finding needs it, and goes on from its last answer.
type lexer struct {
	at      int
	quoted  text.Span // the content of the latest string
	comment bool
}

// lexTo returns the content of the string that holds offset, or whether a comment does.
func (s *scanner) lexTo(offset int) (quoted text.Span, inString, inComment bool) {
	s.enterLine(offset)
	l, t := &s.lexer, s.text[:s.line.End]
	if l.at <= s.line.Start || l.at > s.line.End+1 || offset < l.quoted.Start-1 {
		first := blankSet.skip(t, s.line.Start)
		*l = lexer{at: s.line.Start, comment: s.syntax.Family == Code && hasAnyPrefix(t[first:], "* ", "/*")}
	}
	for ; l.at <= offset && l.at < len(t) && !l.comment; l.at++ {
		switch b := t[l.at]; {
		case b == '\\':
			l.at++
		case b == '"' || b == '\'' && (s.syntax.Family == Code || !alnumSet[at(t, l.at-1)]) || b == '`' && s.syntax.backticks:
			if end := s.closingQuote(t, l.at); end < len(t) {
				l.quoted, l.at = text.Span{Start: l.at + 1, End: end}, end
			}
		case s.syntax.comment != "" && s.syntax.commentEnd == "" && at(t, l.at-1) <= ' ':
			l.comment = strings.HasPrefix(t[l.at:], s.syntax.comment)
		}
	}
	inString = l.quoted.Start > 0 && l.quoted.Start <= offset && offset <= l.quoted.End
	return l.quoted, inString, l.comment && !inString
}

func (s *scanner) closingQuote(t string, open int) int {
	raw := oneOf(t[open], s.syntax.rawQuotes)
	for i := open + 1; i < len(t); i++ {
		if t[i] == t[open] {
			return i
		}
		if t[i] == '\\' && !raw {
			i++
		}
	}
	return len(t)
}

func (s *scanner) insideString(offset int) bool {
	quoted, inString, _ := s.lexTo(offset)
	return inString && offset < quoted.End
}
