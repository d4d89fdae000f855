package host

import (
	"strings"
	"sync"

	"github.com/urlenc/urlenc/server/internal/ascii"
	"github.com/urlenc/urlenc/server/internal/text"
)

// A grammar is as much of a programming language as shows its strings, its comments and their use.
type grammar struct {
	lineComments  []string
	blockComments []delimiters
	nestsComments bool
	strings       []stringForm // the first that fits counts
	// open recognises the strings whose quotes a table cannot list. quote is the first quote after the prefix at start.
	open func(l *lexer, start, quote int) (opening, bool)
	// special reads what a table cannot say, at any of specialStarts. It returns the end, or i if nothing is there.
	special       func(l *lexer, i int) int
	specialStarts string

	concat       string // the operator that joins strings
	adjacent     bool   // so does nothing but space
	continuation byte   // joins a line to the next
	// endsAtBreak is set where a line break outside brackets always ends a statement.
	endsAtBreak   bool
	holdsSettings bool // a string that is assigned is a setting

	// bridges, if set, lists all that can outlast a line which ends in {, apart from the one kind of block comment.
	bridges []bridge

	// inHoles limits a string that stands in a hole of another.
	inHoles *quoting

	formats  []formatCall
	presumed []*dialect // in which a string with placeholders may be formatted elsewhere
	shells   string     // functions that give their first argument to a shell

	prepare    sync.Once
	formatters map[string]bool // the last name of each callee in formats
	stops      ascii.Set
	quotes     ascii.Set
	opens      ascii.Set // what may start a string, a comment or a special construct
}

func (g *grammar) prepared() *grammar {
	g.prepare.Do(func() {
		for _, form := range g.strings {
			g.quotes[form.open[0]] = true
		}
		g.formatters = map[string]bool{}
		for _, call := range g.formats {
			for callee := range strings.FieldsSeq(call.callees) {
				g.formatters[LastName(callee)] = true
			}
		}
		g.stops = ascii.NewSet("()[]{},;\r\n")
		g.opens = ascii.NewSet(g.specialStarts)
		for _, marker := range g.lineComments {
			g.opens[marker[0]] = true
		}
		for _, d := range g.blockComments {
			g.opens[d.open[0]] = true
		}
		for b, isQuote := range g.quotes {
			g.opens[b] = g.opens[b] || isQuote
			g.stops[b] = g.stops[b] || g.opens[b]
		}
	})
	return g
}

// A lexer reads code.
type lexer struct {
	*reader
	*grammar
	leaper
	src string // the reader's, up to the end of what is being read

	brackets []bracket
	nesting  int
	holes    int    // that are open
	parts    []part // of the strings that are open
	literals []text.Span
	heredocs []heredoc // whose bodies start on the next line

	tokenEnd       int       // of the latest string
	comments       text.Span // the latest run of comments
	afterCondition int       // the end of the latest if (…)
	inTag          bool      // in JSX
	tagEnd         int       // where PHP's ?> stands
	names          map[string]*dialect
}

// A bracket is one that is open, with the argument that is being read.
type bracket struct{ at, argument int }

func newLexer(r *reader, g *grammar) *lexer {
	return &lexer{reader: r, grammar: g.prepared(), src: r.src, afterCondition: -1}
}

// silentLexer returns one that delivers nothing and starts no block, to find where some code in s ends.
func silentLexer(s string, lang *language) *lexer {
	unasked := &query{spans: []text.Span{{Start: -1, End: -1}}, until: len(s)}
	l := newLexer(&reader{query: unasked, language: lang, outer: &Value{Text: s}, src: s, sight: &sight{}}, lang.grammar)
	l.nesting = 1
	return l
}

func readCode(r *reader, from int) {
	if from == 0 || text.IsBreak(r.src[from-1]) || r.src[:from] == text.BOM {
		r.statement = from
	}
	newLexer(r, r.language.grammar).code(from, "")
}

// code reads up to one of closers that closes nothing, and returns its offset.
func (l *lexer) code(i int, closers string) int {
	outside := len(l.brackets)
	stops := &l.stops
	if strings.Contains(closers, ":") {
		own := l.stops
		own[':'], stops = true, &own
	}
	for i = stops.Find(l.src, i); i < len(l.src); i = stops.Find(l.src, i) {
		b := l.src[i]
		if closers != "" && len(l.brackets) == outside && ascii.OneOf(b, closers) {
			return i
		}
		if l.opens[b] {
			if end := l.token(i); end > i {
				i = end
				continue
			}
		}
		i++
		switch b {
		case '(', '[', '{':
			l.brackets = append(l.brackets, bracket{at: i - 1})
		case ')', ']', '}':
			if len(l.brackets) > outside {
				l.closeBracket(i)
			}
		case '\r', '\n':
			var fresh bool
			if i, fresh = l.lineBreak(i - 1); fresh {
				i = l.nextBlock(i)
			}
		case ',', ';':
			if len(l.brackets) > outside {
				l.brackets[len(l.brackets)-1].argument++
			}
			// An endless line of minified code or data needs blocks too.
			if l.isAmidLine(i) {
				i = l.nextBlock(i)
			}
		}
	}
	l.brackets = l.brackets[:min(outside, len(l.brackets))]
	return len(l.src)
}

func (l *lexer) isAmidLine(i int) bool {
	const long = 1 << 10
	next := ascii.At(l.src, i)
	if l.endsAtBreak {
		return false
	}
	return next > ' ' || next == ' ' && text.LineEnd(l.src[:min(len(l.src), i+long)], i) == i+long
}

// nextBlock starts a block at i if nothing that is open matters. It returns where to go on, which is the end once all is answered.
func (l *lexer) nextBlock(i int) int {
	inCall := len(l.brackets) > 0 && (l.endsAtBreak || l.src[l.brackets[len(l.brackets)-1].at] == '(')
	isAnyOpen := l.nesting > 0 || inCall || len(l.heredocs) > 0
	if isAnyOpen || l.followsComment(i) {
		return i
	}
	l.brackets = l.brackets[:0]
	l.tokenEnd = 0
	l.afterCondition = -1
	if !text.IsBreak(l.src[i-1]) {
		l.statement = -1
	}
	for l.startBlock(i) {
		landing := l.leap(i)
		if landing == i {
			return i
		}
		i, l.statement = landing, landing
	}
	return len(l.src)
}

func (l *lexer) closeBracket(end int) {
	open := l.brackets[len(l.brackets)-1].at
	l.brackets = l.brackets[:len(l.brackets)-1]
	mayStartPattern := ascii.At(l.src, ascii.Blank.Skip(l.src, end)) == '/'
	if mayStartPattern && ascii.Among(l.calleeBefore(open), "if while for") {
		l.afterCondition = end
	}
}

// lineBreak passes the break at i and any here-documents after it. fresh is set unless the next line continues this one.
func (l *lexer) lineBreak(i int) (next int, fresh bool) {
	next = i + 1
	if l.src[i] == '\r' && ascii.At(l.src, next) == '\n' {
		next++
	}
	if len(l.heredocs) > 0 {
		next = l.heredocBodies(next)
	}
	fresh = l.continuation == 0 || ascii.At(l.src, i-1) != l.continuation || l.comments.End == i
	if fresh && l.nesting == 0 {
		l.statement = next
	}
	return next, fresh
}

// nested reads the code of a hole or an operand, and returns the offset of its closer.
func (l *lexer) nested(i int, closers string) int {
	if l.nesting >= maxNesting {
		return len(l.src)
	}
	// What stands in it is no argument of the call around it.
	outer, inTag := l.brackets, l.inTag
	l.brackets = l.brackets[len(l.brackets):]
	l.nesting++
	end := l.code(i, closers)
	l.nesting--
	l.brackets, l.inTag = outer, inTag
	return end
}

// bracketed reads the bracket that opens at i, and returns its end.
func (l *lexer) bracketed(i int) int {
	return min(len(l.src), l.nested(i+1, string(closerOf(l.src[i])))+1)
}

// token reads the comment, string or special construct at i, and returns its end, or i.
func (l *lexer) token(i int) int {
	b := l.src[i]
	if l.special != nil && ascii.OneOf(b, l.specialStarts) {
		if end := l.special(l, i); end > i {
			return end
		}
	}
	if l.quotes[b] {
		if o, found := l.openingAround(i); found {
			return l.expression(o)
		}
	}
	return l.comment(i)
}

// commentAt returns the text of the comment that starts at i, and its end. That is i if there is none.
func (l *lexer) commentAt(i int) (content text.Span, end int, q *quoting) {
	for _, d := range l.blockComments {
		if l.src[i] == d.open[0] && strings.HasPrefix(l.src[i:], d.open) {
			content = text.Span{Start: i + len(d.open), End: l.blockCommentEnd(i+len(d.open), d)}
			return content, min(len(l.src), content.End+len(d.close)), blockCommentText
		}
	}
	for _, marker := range l.lineComments {
		if strings.HasPrefix(l.src[i:], marker) {
			end = text.LineEnd(l.src, i)
			return text.Span{Start: i + len(marker), End: end}, end, lineCommentText
		}
	}
	return content, i, nil
}

func (l *lexer) blockCommentEnd(i int, d delimiters) int {
	end := ascii.Index(l.src, i, d.close)
	for l.nestsComments && end < len(l.src) {
		inner := ascii.Index(l.src[:end], i, d.open)
		if inner == end {
			break
		}
		i, end = inner+len(d.open), ascii.Index(l.src, end+len(d.close), d.close)
	}
	return end
}

func (l *lexer) comment(i int) int {
	content, end, q := l.commentAt(i)
	if end == i {
		return i
	}
	return l.noteComment(text.Span{Start: i, End: end}, content, q)
}

// noteComment delivers the content of a comment, and returns the end of the whole.
func (l *lexer) noteComment(whole, content text.Span, q *quoting) int {
	if !l.followsComment(whole.Start) {
		l.comments.Start = whole.Start
	}
	l.comments.End = whole.End
	l.deliver(l.bare(Comment, content.Start, content.End, q))
	return whole.End
}

func (l *lexer) followsComment(i int) bool {
	return l.comments.End > 0 && i-l.comments.End <= 256 && ascii.Space.SkipBack(l.src, i) <= l.comments.End
}

// previousEnd returns where the token before i ends.
func (l *lexer) previousEnd(i int) int {
	if l.followsComment(i) && l.comments.Start < i {
		i = l.comments.Start
	}
	return ascii.Space.SkipBack(l.src, i)
}

// expectsOperand reports whether an expression can start at i, so that a / or a < there is no operator.
// keywords are the words that one can follow.
func (l *lexer) expectsOperand(i int, keywords string) bool {
	end := l.previousEnd(i)
	previous, beforeThat := ascii.At(l.src, end-1), ascii.At(l.src, end-2)
	switch {
	case end == l.afterCondition:
		return true
	case end == l.tokenEnd && end > 0:
		return false
	case ascii.Word[previous]:
		word := ascii.Word.Before(l.src, end)
		return ascii.Among(word, keywords) && !ascii.OneOf(ascii.At(l.src, end-len(word)-1), ".$@")
	case previous == '}':
		return strings.ContainsAny(l.src[end:i], "\r\n")
	case previous == '+' || previous == '-':
		return beforeThat != previous
	case previous == '!': // TypeScript's x! / 2
		return !ascii.Word[beforeThat] && !ascii.OneOf(beforeThat, ")]") || ascii.Among(ascii.Word.Before(l.src, end-1), keywords)
	}
	return previous < 0x80 && !ascii.OneOf(previous, ")]$\"'`")
}

var calleeSet = ascii.NewSet(ascii.WordChars + ".:!$")

// calleeBefore returns the name, with its qualifiers, that ends before i.
func (l *lexer) calleeBefore(i int) string {
	return calleeSet.Before(l.src, ascii.Blank.SkipBack(l.src, i))
}

// pattern delivers the regular expression between the slash at i and the next on its line, and returns its end, or i.
func (l *lexer) pattern(i int) int {
	end, isClosed := l.sight.closer(l.src, i, func(s string) (int, bool) { return patternEnd(s, i) })
	if !isClosed {
		return i
	}
	l.deliver(l.quoted(Pattern, text.Span{Start: i + 1, End: end}, 1, patternText))
	l.tokenEnd = end + 1
	return end + 1
}

func patternEnd(s string, open int) (end int, isClosed bool) {
	inClass := false
	for end = open + 1; end < len(s) && !text.IsBreak(s[end]); end++ {
		switch b := s[end]; {
		case b == '\\' && !text.IsBreak(ascii.At(s, end+1)):
			end++
		case b == '[' || b == ']':
			inClass = b == '['
		case b == '/' && !inClass:
			return end, true
		}
	}
	return end, false
}

var patternText = newQuoting(quoting{reserved: " !\"#$&'()*+./<>?@[\\]^`{|}"})
