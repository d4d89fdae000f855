// Package find says where the URLs in a file are.
//
// It searches for anchors such as "://" and works outward: the text before a
// URL gives its frame, a walk finds its end and its placeholders, and the host
// file's escapes are undone with a map back to the file.
package find

import (
	"iter"
	"strings"

	"github.com/urlenc/urlenc/server/internal/text"
)

// Context is how many bytes before and after a place bear on its URLs, apart
// from Markdown's fences.
const Context = 4 << 10

// reach is how far along an endless line a search around one place goes.
const reach = 64 << 10

// A File is whole lines of a file: all of them, or a window.
type File struct {
	Text   string
	Syntax *Syntax
	Fence  Fence // the Markdown fence that is open where Text starts
}

// All returns the span of the whole text.
func (f File) All() text.Span { return text.Span{End: len(f.Text)} }

// URLs yields the URLs that touch within, in order. It reads little beyond their lines.
func (f File) URLs(within text.Span) iter.Seq[*URL] {
	return func(yield func(*URL) bool) {
		s := &scanner{within: within, yield: yield, budget: 4*len(f.Text) + 1<<16}
		s.url.scanner = s
		for r := range f.regions() {
			if r.Start > within.End {
				return
			}
			if r.End >= within.Start && r.Len() > 0 && !s.scanRegion(f.Text, r) {
				return
			}
		}
	}
}

// URLAt returns the URL that covers span, or nil.
func (f File) URLAt(span text.Span) *URL {
	for u := range f.URLs(span) {
		if u.Covers(span) {
			return u
		}
	}
	return nil
}

// A region is a run of lines in one syntax.
type region struct {
	text.Span
	syntax *Syntax
	fenced bool
}

type scanner struct {
	region
	text   string // the file, up to the region's end
	within text.Span
	yield  func(*URL) bool

	next    int       // everything before it is done
	line    text.Span // around the current start
	anchors []anchor
	// budget is how many bytes may still be read in vain. Once it is spent only
	// bare URLs are found, which keeps awkward text linear.
	budget int

	url       URL
	marks     []mark
	odd       bool // the last walk met a character that regular expressions use
	spans     codeSpans
	shell     shellLine
	codeShell shellLine // of a code span, kept apart so that neither is read twice
	heredocs  heredocs
	lexer     lexer
	request   int // where the current request line starts, in the HTTP family
}

func (s *scanner) scanRegion(file string, r region) bool {
	s.region, s.text = r, file[:r.End]
	s.line, s.spans, s.shell.Span, s.lexer = text.Span{Start: -1, End: -1}, codeSpans{}, text.Span{}, lexer{}
	s.heredocs, s.request = heredocs{searched: r.Start}, -1
	s.anchors = s.anchors[:0]
	for _, b := range []byte(s.syntax.anchors()) {
		s.anchors = append(s.anchors, anchor{b, -1})
	}
	from, until := max(r.Start, s.within.Start), min(r.End, s.within.End)
	if s.syntax.Family == HTTP {
		from = max(r.Start, text.LineStart(s.text, from)-Context)
	}
	if strings.HasPrefix(s.text, text.BOM) {
		from = max(from, len(text.BOM))
	}
	s.enterLine(from)
	s.next = s.line.Start
	until = text.LineEnd(s.text[:min(r.End, until+reach)], until)
	if s.syntax.Family == HTTP {
		return s.scanRequests(until)
	}
	s.next = max(s.next, from-reach)
	return s.scan(until, until)
}

// scan yields the URLs that are anchored before until. Searches may run ahead to horizon.
func (s *scanner) scan(until, horizon int) bool {
	for from := s.next; ; {
		nearest := horizon
		for i := range s.anchors {
			a := &s.anchors[i]
			if a.at < from {
				a.at = nextAnchor(s.text, min(from, horizon), horizon, a.b, strings.IndexByte)
			}
			nearest = min(nearest, a.at)
		}
		if nearest >= until {
			return true
		}
		if start, kind, found := s.startAt(nearest); found && start >= s.next {
			if start > s.within.End {
				return false
			}
			if s.read(start, kind, s.frameAt(start, kind)) && !s.emit() {
				return false
			}
		}
		from = max(nearest+1, s.next)
	}
}

func (s *scanner) emit() bool { return !s.url.Touches(s.within) || s.yield(&s.url) }

// enterLine makes s.line the line that holds offset.
func (s *scanner) enterLine(offset int) {
	if offset < s.line.Start || offset > s.line.End {
		s.line = text.Line(s.text, offset)
	}
}

// before returns the current line up to offset, or false if that is too long to
// be a key, a marker or an indent.
func (s *scanner) before(offset int) (string, bool) {
	return s.text[s.line.Start:offset], offset-s.line.Start <= 256
}
