package host

import (
	"strings"

	"github.com/urlenc/urlenc/server/internal/ascii"
	"github.com/urlenc/urlenc/server/internal/text"
)

// Most of a program is far from any URL. A line of plain code that ends in { is followed by a
// block start, unless a bridge leads over it. So the lexer searches for bridges, and leaps the rest.

// A bridge is how something other than a comment may start that outlasts its line.
type bridge struct {
	opener string
	// mayOpen rules an opener out by its neighbours. It may be nil.
	mayOpen func(src string, i int) bool
}

// joinedOperand is the call in "a" + f(func() {…}), which belongs to the string before it.
var joinedOperand = bridge{"+", func(src string, i int) bool {
	end := ascii.Blank.SkipBack(src, i)
	return mayEndStringSet[ascii.At(src, end-1)]
}}

// mayEndStringSet also has what ends the comments and the space after a string.
var mayEndStringSet = ascii.NewSet("\"'`/ \t\r\n")

// longestLeap keeps the file's restarts close enough for the next question.
const longestLeap = 16 << 10

// A leaper remembers what lies ahead of the lexer, so that nothing is searched twice.
type leaper struct {
	nextBridges [3]int // of each kind
	nextLeap    int    // none is tried before this
}

// leap returns a later block start if nothing before it is asked for, or else i, which is a block start.
func (l *lexer) leap(i int) int {
	if i < l.nextLeap {
		return i
	}
	if l.bridges == nil || !l.isRoot || l.outline != nil {
		l.nextLeap = len(l.src)
		return i
	}
	limit := min(l.nextWanted(i), l.nextBridge(i), i+longestLeap)
	landing := l.lastOpenedBlock(i, limit)
	if comment := l.commentOver(i, landing); comment < landing {
		landing = l.lastOpenedBlock(i, comment)
		if l.commentOver(i, landing) < landing {
			landing = i
		}
	}
	if landing == i || limit < i+longestLeap {
		l.nextLeap = limit + 1
	}
	return landing
}

// nextBridge returns where the first bridge from i on may start, or the end.
func (l *lexer) nextBridge(i int) int {
	first := len(l.src)
	for n, b := range l.bridges {
		at := l.nextBridges[n]
		if at <= i {
			at = ascii.Index(l.src, i, b.opener)
			for at < len(l.src) && b.mayOpen != nil && !b.mayOpen(l.src, at) {
				at = ascii.Index(l.src, at+1, b.opener)
			}
			l.nextBridges[n] = at
		}
		first = min(first, at)
	}
	return first
}

// tokenOrBreakSet has what may start a string, a pattern or a comment within a line, and what ends the line.
var tokenOrBreakSet = ascii.NewSet("\"'/\r\n")

// lastOpenedBlock returns the last line start up to limit that follows a line of plain code which ends in {, or else from.
func (l *lexer) lastOpenedBlock(from, limit int) int {
	for brace := limit; ; {
		brace = from + strings.LastIndexByte(l.src[from:brace], '{')
		if brace < from {
			return from
		}
		if !text.IsBreak(ascii.At(l.src, brace+1)) {
			continue
		}
		lead := brace
		for lead > from && !tokenOrBreakSet[l.src[lead-1]] {
			lead--
		}
		startsLine := lead > from && text.IsBreak(l.src[lead-1])
		continuesString := strings.HasSuffix(text.TrimEnding(l.src[:lead]), `\`)
		if next := text.NextLine(l.src, brace+1); startsLine && !continuesString && next <= limit {
			return next
		}
		brace = lead
	}
}

// commentOver returns the start of what may be a block comment that is open at end, or end.
// Its opener may stand in a string, so the next is looked for even where it overlaps this one's closer.
func (l *lexer) commentOver(from, end int) int {
	d, src := l.blockComments[0], l.src[:end]
	for at := ascii.Index(src, from, d.open); at < end; {
		closer := ascii.Index(src, at+len(d.open), d.close)
		if closer == end {
			return at
		}
		at = ascii.Index(src, closer-1, d.open)
	}
	return end
}
