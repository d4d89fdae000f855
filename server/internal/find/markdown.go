package find

import (
	"iter"
	"strings"

	"github.com/urlenc/urlenc/server/internal/text"
)

// A Fence is an open fenced block of Markdown. The zero value is none.
type Fence struct {
	marker byte
	length int
	syntax *Syntax
}

// FenceAfter returns the fence that is open where the file's text ends.
func (f File) FenceAfter() Fence {
	fence := f.Fence
	for _, open := range f.fenceLines() {
		fence = open
	}
	return fence
}

func (f File) regions() iter.Seq[region] {
	return func(yield func(region) bool) {
		start, fence := 0, f.Fence
		upTo := func(end int) region {
			if fence.syntax == nil {
				return region{text.Span{Start: start, End: end}, f.Syntax, false}
			}
			return region{text.Span{Start: start, End: end}, fence.syntax, true}
		}
		for line, open := range f.fenceLines() {
			if !yield(upTo(line.Start)) {
				return
			}
			start, fence = line.End, open
		}
		yield(upTo(len(f.Text)))
	}
}

var containerSet = newByteSet(" \t>-*+.)" + digits)

// fenceLines yields each line that opens or closes a fence, and the fence that is open after it.
func (f File) fenceLines() iter.Seq2[text.Span, Fence] {
	return func(yield func(text.Span, Fence) bool) {
		if f.Syntax.Family != Markdown {
			return
		}
		t, open := f.Text, f.Fence
		backticks, tildes := indexFrom(t, 0, "```"), indexFrom(t, 0, "~~~")
		for i := min(backticks, tildes); i < len(t); i = min(backticks, tildes) {
			start, end := containerSet.skipBack(t, i), text.LineEnd(t, i)
			if start == 0 || text.IsBreak(t[start-1]) || t[:start] == text.BOM {
				if after := open.after(t[i:end]); after != open {
					if open = after; !yield(text.Span{Start: start, End: text.NextLine(t, end)}, open) {
						return
					}
				}
			}
			if backticks < end {
				backticks = indexFrom(t, end, "```")
			}
			if tildes < end {
				tildes = indexFrom(t, end, "~~~")
			}
		}
	}
}

// indexFrom returns the offset of the next needle from i on, or len(s).
func indexFrom(s string, i int, needle string) int {
	if n := strings.Index(s[i:], needle); n >= 0 {
		return i + n
	}
	return len(s)
}

// after returns the fence that is open after a line that starts with three markers.
func (open Fence) after(line string) Fence {
	info := strings.TrimLeft(line, line[:1])
	length := len(line) - len(info)
	if open.syntax != nil {
		if line[0] == open.marker && length >= open.length && strings.TrimSpace(info) == "" {
			return Fence{}
		}
		return open
	}
	if line[0] == '`' && strings.Contains(info, "`") {
		return open
	}
	info = strings.TrimLeft(info, " \t{.")
	return Fence{line[0], length, byLanguage(info[:schemeSet.skip(info, 0)])}
}

// codeSpans walks the code spans of the current line.
type codeSpans struct {
	current text.Span // the content of the first span that does not end before the last query
	next    int
}

// codeSpanAt returns the content of the Markdown code span that holds offset.
func (s *scanner) codeSpanAt(offset int) (text.Span, bool) {
	if s.syntax.Family != Markdown {
		return text.Span{}, false
	}
	c, line := &s.spans, s.text[:s.line.End]
	c.next = max(c.next, s.line.Start)
	for c.current.End <= offset && c.next < len(line) {
		open := indexFrom(line, c.next, "`")
		c.next = backtickSet.skip(line, open)
		if open == len(line) || at(line, open-1) == '\\' {
			continue
		}
		near := line[:min(len(line), c.next+Context)]
		for i := indexFrom(near, c.next, "`"); i < len(near); i = indexFrom(near, i, "`") {
			closing := i
			if i = backtickSet.skip(near, i); i-closing == c.next-open {
				c.current, c.next = text.Span{Start: c.next, End: closing}, i
				break
			}
		}
	}
	return c.current, c.current.Has(offset)
}

var backtickSet = newByteSet("`")

// inIndentedCode reports whether the current line is in a code block made by
// indenting, and not under a list item or the like.
func (s *scanner) inIndentedCode() bool {
	t := s.text
	isIndented := func(line string) bool { return hasAnyPrefix(line, "    ", "\t") }
	isItem := func(line string) bool {
		marker := digitSet.skip(line, blankSet.skip(line, 0))
		return oneOf(at(line, marker), "-*+.)") && blankSet[at(line, marker+1)]
	}
	if line := s.line.Of(t); !isIndented(line) || isItem(line[:min(len(line), 256)]) {
		return false
	}
	from := max(s.Start, s.line.Start-Context)
	above, afterBlank := t[from:s.line.Start], false
	for above != "" {
		above = text.TrimEnding(above)
		line := above[text.LineStart(above, len(above)):]
		switch above = strings.TrimSuffix(above[:len(above)-len(line)], text.BOM); {
		case strings.TrimSpace(line) == "":
			afterBlank = true
		case isIndented(line) && !isItem(line):
			afterBlank = false
		default:
			// Admonitions, tabs, footnotes and HTML indent their content too.
			return afterBlank && !isItem(line) && !hasAnyPrefix(line, " ", "\t", "!!!", "???", "===", "[^", ":", "<")
		}
	}
	return from == s.Start
}

// linkFrame handles ](URL, ](<URL and [label]: URL.
func (s *scanner) linkFrame(start int, kind Kind, f frame) (frame, bool) {
	t := s.text
	angled := at(t, start-1) == '<'
	if angled {
		start--
	}
	lead := blankSet.skipBack(t, start)
	if at(t, lead-2) != ']' || at(t, lead-3) == '\\' && at(t, lead-4) != '\\' {
		return f, false
	}
	switch t[lead-1] {
	case '(':
		if angled {
			return f.as(AngleTarget, ">"), true
		}
		return f.as(Target, ")"), kind != Relative || oneOf(t[start], "./#") || !isIndexed(t, lead-2)
	case ':':
		before, short := s.before(lead)
		before = strings.TrimLeft(before, " >")
		return f.as(Word, ""), short && !angled && at(before, 0) == '[' && at(before, 1) != '^'
	}
	return f, false
}

// isIndexed reports whether the ] at i closes an index, as in handlers[kind](a, b.c).
func isIndexed(t string, i int) bool {
	from := max(0, i-64)
	open := strings.LastIndexAny(t[from:i], "[] ")
	return open >= 0 && t[from+open] == '[' && (alnumSet[at(t, from+open-1)] || at(t, from+open-1) == ']')
}

func (w *walker) endsTarget(i int) bool {
	switch b := w.t[i]; b {
	case '(', ')':
		w.balance(b)
	case ']':
		return at(w.t, i+1) == '('
	case ' ', '\t':
		if !blankSet[at(w.t, i-1)] {
			w.closed = w.depth[0] == 0 && startsTitle(w.t[blankSet.skip(w.t, i):])
		}
		return w.closed
	}
	return false
}

// startsTitle reports whether all that s holds before a link's ) is a title or an image size.
func startsTitle(s string) bool {
	s = s[:min(len(s), Context)]
	switch opener := at(s, 0); opener {
	case '=':
		size := sizeSet.skip(s, 1)
		after := at(s, blankSet.skip(s, size))
		return size > 1 && (after == ')' || quoteSet[after])
	case '"', '\'', '(':
		closer := opener
		if opener == '(' {
			closer = ')'
		}
		for i := 1; i < len(s); i++ {
			if s[i] == closer && s[i-1] != '\\' {
				if next := blankSet.skip(s, i+1); at(s, next) == ')' {
					return true
				}
				if opener == '(' || oneOf(at(s, i+1), "&/.") {
					return false
				}
			}
		}
		// An open double quote is a title that is half typed or goes on below.
		return opener == '"'
	}
	return false
}

var sizeSet = newByteSet(digits + "x%*p")
