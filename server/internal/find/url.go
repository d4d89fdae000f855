package find

import (
	"sort"
	"strings"

	"github.com/urlenc/urlenc/encoding"
	"github.com/urlenc/urlenc/server/internal/text"
)

// A Boundary is what says where a URL ends.
type Boundary uint8

// The boundaries.
const (
	Bare        Boundary = iota // nothing does: the URL stands in prose or mid-string
	Line                        // it starts a plain-text line, and plainly runs on over spaces
	ShortTail                   // as Line, but only a word or two hint that it does
	Word                        // whitespace or a closer: a setting, a shell word, a code span
	String                      // a string or plain YAML value, which may hold more than the URL
	Attribute                   // an HTML attribute or CSS url()
	Target                      // a Markdown link target
	AngleTarget                 // the same in <>, where spaces are allowed
	RequestLine
)

// Delimited reports whether the file itself marks the URL's end.
func (b Boundary) Delimited() bool { return b >= Word }

// Strong reports whether everything within the boundary is surely the URL.
func (b Boundary) Strong() bool { return b >= Attribute }

// A Kind is what sort of text was found.
type Kind uint8

// The kinds.
const (
	Absolute Kind = iota
	Relative
	FormBody
	Mail
	DataURL
	Text // no URL, but a string read in the same way
)

// A URL is one URL in a file. It is valid until the search moves on.
type URL struct {
	text.Span // in the file
	Kind      Kind
	Boundary  Boundary
	// Text is the URL with the host file's escapes undone. Masked is the same
	// with each placeholder overwritten. Offsets refer to these unless said otherwise.
	Text, Masked string
	// Globbed is set where curl reads [ ] as a range.
	Globbed bool
	// ShellCuts is set where the URL is not quoted and the shell will cut it at an &.
	ShellCuts bool
	// RawEntities is set where nothing will turn &amp; into &.
	RawEntities bool

	holes   []text.Span
	origins []origin // of each byte; empty when Text is the file's own
	pieces  []encoding.Piece
	frame   frame
	scanner *scanner
	percent percentStyle
}

// An origin is the bytes that spell a character, counted from the URL's start.
type origin struct{ start, end int32 }

// Pieces returns the URL's parts.
func (u *URL) Pieces() []encoding.Piece {
	switch {
	case len(u.pieces) > 0:
	case u.Kind == FormBody:
		u.pieces = encoding.AppendSplitForm(u.pieces, u.Masked)
	default:
		u.pieces = encoding.AppendSplit(u.pieces, u.Masked)
	}
	return u.pieces
}

// PartAt returns the part that a cursor at offset stands for, with its key if it
// is a value. On a delimiter that is the part before it, or else the next; on the
// scheme, host or port it is the whole URL, as a Scheme.
func (u *URL) PartAt(offset int) (span text.Span, part encoding.Part, key text.Span) {
	pieces := u.Pieces()
	i := min(sort.Search(len(pieces), func(i int) bool { return pieces[i].End > offset }), len(pieces)-1)
	if pieces[i].Part == encoding.Delimiter {
		if i > 0 && pieces[i-1].Part != encoding.Delimiter {
			i--
		} else if i+1 < len(pieces) {
			i++
		}
	}
	switch piece := pieces[i]; piece.Part {
	case encoding.Scheme, encoding.Host, encoding.Port, encoding.Delimiter:
		return text.Span{End: len(u.Text)}, encoding.Scheme, key
	default:
		return SpanOf(piece), piece.Part, KeyOf(pieces, i)
	}
}

// SpanOf returns the span of a piece.
func SpanOf(piece encoding.Piece) text.Span { return text.Span{Start: piece.Start, End: piece.End} }

// KeyOf returns the span of the key of pieces[i], if that is a value with one.
func KeyOf(pieces []encoding.Piece, i int) text.Span {
	if pieces[i].Part == encoding.Value && i >= 2 && pieces[i-2].Part == encoding.Key {
		return SpanOf(pieces[i-2])
	}
	return text.Span{}
}

// Syntax returns the syntax around the URL: in a fenced block, the block's.
func (u *URL) Syntax() *Syntax { return u.scanner.syntax }

// Holes returns the placeholders that overlap span.
func (u *URL) Holes(span text.Span) []text.Span {
	first := sort.Search(len(u.holes), func(i int) bool { return u.holes[i].End > span.Start })
	last := sort.Search(len(u.holes), func(i int) bool { return u.holes[i].Start >= span.End })
	return u.holes[first:max(first, last)]
}

// InHole reports whether the byte at offset belongs to a placeholder.
func (u *URL) InHole(offset int) bool {
	return offset >= 0 && len(u.Holes(text.Span{Start: offset, End: offset + 1})) > 0
}

// InFile returns the bytes of the file that spell span.
func (u *URL) InFile(span text.Span) text.Span {
	switch {
	case len(u.origins) == 0:
		return span.Shift(u.Start)
	case span.Start == len(u.Text):
		return text.Span{Start: u.End, End: u.End}
	case span.Len() == 0:
		start := u.Start + int(u.origins[span.Start].start)
		return text.Span{Start: start, End: start}
	}
	return text.Span{Start: int(u.origins[span.Start].start), End: int(u.origins[span.End-1].end)}.Shift(u.Start)
}

// Offset returns where in Text an offset of the file falls.
func (u *URL) Offset(inFile int) int {
	if len(u.origins) == 0 {
		return min(max(inFile-u.Start, 0), len(u.Text))
	}
	return sort.Search(len(u.origins), func(i int) bool { return u.Start+int(u.origins[i].end) > inFile })
}

// A mark is a placeholder or one of the host file's escapes, in file offsets.
type mark struct {
	text.Span
	hole  bool
	means string
}

// build sets the URL to the file's span, given the marks met on the way.
func (u *URL) build(file string, span text.Span, marks []mark) {
	for len(marks) > 0 && marks[len(marks)-1].End > span.End {
		span.End = min(span.End, marks[len(marks)-1].Start)
		marks = marks[:len(marks)-1]
	}
	u.Span, u.Text, u.Masked = span, span.Of(file), span.Of(file)
	u.holes, u.origins, u.pieces, u.percent = u.holes[:0], u.origins[:0], u.pieces[:0], percentStyle{}
	if len(marks) == 0 {
		return
	}
	escaped := false
	for _, m := range marks {
		escaped = escaped || !m.hole
	}
	plain := make([]byte, 0, span.Len())
	done := span.Start
	copyTo := func(end int) {
		plain = append(plain, file[done:end]...)
		for i := done - span.Start; escaped && i < end-span.Start; i++ {
			u.origins = append(u.origins, origin{int32(i), int32(i + 1)})
		}
		done = end
	}
	for _, m := range marks {
		if copyTo(m.Start); m.hole {
			u.holes = append(u.holes, text.Span{Start: len(plain), End: len(plain) + m.Len()})
			continue
		}
		plain, done = append(plain, m.means...), m.End
		for range len(m.means) {
			u.origins = append(u.origins, origin{int32(m.Start - span.Start), int32(m.End - span.Start)})
		}
	}
	if copyTo(span.End); escaped {
		u.Text = string(plain)
	}
	if u.Masked = u.Text; len(u.holes) > 0 {
		for _, hole := range u.holes {
			for i := hole.Start; i < hole.End; i++ {
				plain[i] = encoding.Filler
			}
		}
		u.Masked = string(plain)
	}
}

// isPattern reports whether the text is a regular expression for URLs.
func (u *URL) isPattern() bool {
	for i := 0; i < len(u.Text); i++ {
		rest := u.Text[i:]
		switch rest[0] {
		case '\\':
			if len(rest) < 2 || strings.IndexByte(".dwsDWS?+", rest[1]) < 0 {
				continue
			}
		case '(', '[', '.', ']':
			if !hasAnyPrefix(rest, "(?:", "(?P", "(?<", "(?!", "(?=", "[^", ".*", ".+?", ".+)", ".+$", "]+)", "]*)", "]+/", "]+$") {
				continue
			}
		default:
			continue
		}
		password := u.password()
		if !password.Has(i) {
			return true
		}
		i = password.End
	}
	return false
}

func (u *URL) password() text.Span {
	for _, piece := range u.Pieces() {
		if piece.Part == encoding.Password {
			return SpanOf(piece)
		}
	}
	return text.Span{}
}
