package find

import (
	"strings"

	"github.com/urlenc/urlenc/server/internal/text"
)

// holdsCommands reports whether a line of the syntax may be a shell command.
func (syntax *Syntax) holdsCommands() bool {
	return syntax.Family != Code && syntax.Family != Structured && syntax.Family != Style
}

// commandAt returns the place of offset in a shell command. Outside shell
// scripts only curl and wget count; elsewhere the place has no command.
func (s *scanner) commandAt(offset int) shellPlace {
	if !s.syntax.holdsCommands() {
		return shellPlace{}
	}
	s.enterLine(offset)
	l := &s.shell
	span, inCode := s.codeSpanAt(offset)
	if inCode {
		l = &s.codeShell
	}
	if !l.Has(offset) {
		if !inCode {
			span = s.continuedLines()
		}
		line := span.Of(s.text)
		l.Span, l.places = span, l.places[:0]
		l.script = s.syntax.Family == Shell && (!s.syntax.recipes || at(line, 0) == '\t') && !s.inHeredoc(offset)
		if l.script || strings.Contains(line, "curl") || strings.Contains(line, "wget") {
			l.lex(s.text[:span.End])
		}
	}
	place := l.placeAt(offset)
	if place.command == nil || !l.script && !place.command.fetcher {
		return shellPlace{}
	}
	return place
}

// continuedLines widens the current line over each backslash at a line's end.
func (s *scanner) continuedLines() text.Span {
	t, span := s.text, s.line
	for span.Start > s.Start && text.IsBreak(t[span.Start-1]) {
		end := len(text.TrimEnding(t[:span.Start]))
		if at(t, end-1) != '\\' {
			break
		}
		span.Start = text.LineStart(t, end)
	}
	for span.End < len(t) && at(t, span.End-1) == '\\' {
		span.End = text.LineEnd(t, text.NextLine(t, span.End))
	}
	return span
}

func (s *scanner) shellFrame(start int, kind Kind, place shellPlace, f frame) frame {
	lead := s.text[place.word:start]
	f.escapes = stringEscapes
	switch previous := at(s.text, start-1); {
	case quoteSet[previous] && at(s.text, start-2) == '\\':
		return f.as(String, closerOf(s.text, start))
	case place.quote == 0:
		f = f.as(Word, "")
		f.escapes = punctuationEscapes
		// Inside ${VAR:-URL} or a sed expression the URL is no word of its own.
		if lead != "" && previous != '=' && (kind == Absolute || !quoteSet[previous]) && kind != FormBody {
			return s.bareFrame(f)
		}
	case previous == place.quote:
		if f = f.as(String, s.text[start-1:start]); previous == '\'' {
			f.escapes = noEscapes
		}
	case quoteSet[previous]:
		return f.as(String, closerOf(s.text, start))
	default:
		f.stops = string(place.quote)
		return f
	}
	f.argument, f.literal = place, s.syntax.Family != Markup
	return f
}

// endsShellWord stops where the shell does, except at an & that was plainly
// meant to be part of the URL.
func (w *walker) endsShellWord(i int) bool {
	switch b := w.t[i]; b {
	case '&':
		rest := strings.TrimPrefix(w.t[i+1:], "amp;")
		if !StartsParameter(rest) && (!w.cut && len(rest) == len(w.t[i+1:]) || !alnumSet[at(rest, 0)]) {
			return true
		}
		w.cut = w.cut || w.argument.isExecuted(w.fenced)
		return false
	case ';':
		return !strings.HasSuffix(w.t[:i], "&amp")
	case '(', ')':
		return !w.balance(b)
	default:
		return b <= ' ' || oneOf(b, `|<>"'`)
	}
}

// dataStart finds the start of curl's form data, given the = after its first key.
func (s *scanner) dataStart(equals int) (int, Kind, bool) {
	t := s.text
	start := keySet.skipBack(t, equals)
	option := start
	if quoteSet[at(t, option-1)] {
		option--
	}
	option = blankSet.skipBack(t, option)
	if start == equals || !oneOf(at(t, option-1), "dawyi") || t[start] == '-' {
		return 0, 0, false
	}
	if word := t[keySet.skipBack(t, option):option]; !isDataOption(word) {
		return 0, 0, false
	}
	place := s.commandAt(start)
	return start, FormBody, place.command != nil && place.command.curl && !place.command.otherType
}

func isDataOption(word string) bool {
	return isShortOptions(word) && strings.HasSuffix(word, "d") || isOneOf(word, "--data", "--data-raw", "--data-binary", "--data-ascii")
}

func isShortOptions(word string) bool {
	return len(word) > 1 && word[0] == '-' && letterSet.skip(word, 1) == len(word)
}

// heredocs walks the here-documents of a region.
type heredocs struct {
	body     text.Span
	searched int
}

func (s *scanner) inHeredoc(offset int) bool {
	h, t := &s.heredocs, s.text
	for h.body.End <= offset && h.searched < len(t) {
		operator := indexFrom(t, h.searched, "<<")
		name := heredocSet.skip(t, operator)
		h.searched = wordSet.skip(t, name)
		word := t[name:h.searched]
		if len(word) < 2 || !letterSet[word[0]] && word[0] != '_' || word != strings.ToUpper(word) && !strings.EqualFold(word, "eof") {
			continue
		}
		h.body.Start = text.NextLine(t, h.searched)
		for h.body.End = h.body.Start; h.body.End < len(t); h.body.End = text.NextLine(t, h.body.End) {
			if first := blankSet.skip(t, h.body.End); t[first:wordSet.skip(t, first)] == word {
				break
			}
		}
		h.searched = h.body.End
	}
	return h.body.Has(offset)
}

var heredocSet = newByteSet(`<-~'"\ `)
