package find

import (
	"sort"
	"strings"

	"github.com/urlenc/urlenc/encoding"
	"github.com/urlenc/urlenc/encoding/receiver"
	"github.com/urlenc/urlenc/server/internal/ascii"
	"github.com/urlenc/urlenc/server/internal/host"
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

// MaxURL is the size of the longest URL that is taken apart.
const MaxURL = 1 << 20

// A URL is one URL in a file.
type URL struct {
	text.Span // in the file
	Kind      Kind
	Boundary  Boundary
	// Text is the URL as its program sees it. Masked is the same with each hole and
	// placeholder overwritten. Offsets refer to these unless said otherwise.
	Text, Masked string
	Value        *host.Value // that holds it
	// IsPiece is set where only a part of the URL is in sight, so that only its holes can be judged.
	IsPiece bool
	// MayBeNone is set for a piece that nothing shows to be a URL's, such as &a=1 in a text to be signed.
	MayBeNone bool

	// IsTooLong is set past [MaxURL]. Only [All] and [TooLongAt] give such a URL, and nothing is known of its inside.
	IsTooLong bool

	at     int // in the value
	holes  []text.Span
	pieces []encoding.Piece
}

// Pieces returns the URL's parts.
func (u *URL) Pieces() []encoding.Piece {
	switch {
	case u.pieces != nil:
	case u.Kind == FormBody:
		u.pieces = encoding.AppendSplitForm([]encoding.Piece{}, u.Masked)
	default:
		u.pieces = encoding.Split(u.Masked)
	}
	return u.pieces
}

// PartAt returns the part that a cursor at offset stands for, with its key if it
// is a value. On a delimiter that is the part before it, or else the next; on the
// scheme, host or port it is the whole URL, as a Scheme.
func (u *URL) PartAt(offset int) (span text.Span, part encoding.Part, key text.Span) {
	span, part, key = partAt(u.Pieces(), offset)
	switch part {
	case encoding.Scheme, encoding.Host, encoding.Port, encoding.Delimiter:
		return text.Span{End: len(u.Text)}, encoding.Scheme, text.Span{}
	case encoding.Fragment:
		if inner := splitRoute(span.Of(u.Masked)); inner != nil {
			innerSpan, innerPart, innerKey := partAt(inner, offset-span.Start)
			if innerPart >= encoding.Segment {
				return innerSpan.Shift(span.Start), innerPart, innerKey.Shift(span.Start)
			}
		}
	}
	return span, part, key
}

// splitRoute returns the pieces of a fragment that is a route or has parameters of its own, or nil.
func splitRoute(fragment string) []encoding.Piece {
	switch {
	case ascii.StartsParameter(fragment):
		return encoding.AppendSplitForm(nil, fragment)
	case ascii.HasAnyPrefix(fragment, "/", "!/") || hasParameter(fragment, '?'):
		return encoding.Split(fragment)
	}
	return nil
}

func partAt(pieces []encoding.Piece, offset int) (span text.Span, part encoding.Part, key text.Span) {
	i := min(sort.Search(len(pieces), func(i int) bool { return pieces[i].End > offset }), len(pieces)-1)
	if pieces[i].Part == encoding.Delimiter {
		if i > 0 && pieces[i-1].Part != encoding.Delimiter {
			i--
		} else if i+1 < len(pieces) {
			i++
		}
	}
	return SpanOf(pieces[i]), pieces[i].Part, KeyOf(pieces, i)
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

// Holes returns the holes and placeholders that overlap span.
func (u *URL) Holes(span text.Span) []text.Span { return text.Overlapping(u.holes, span) }

// InHole reports whether the byte at offset belongs to a hole or a placeholder.
func (u *URL) InHole(offset int) bool {
	return offset >= 0 && len(u.Holes(text.Span{Start: offset, End: offset + 1})) > 0
}

// InValue returns a span of the URL as one of its value.
func (u *URL) InValue(span text.Span) text.Span { return span.Shift(u.at) }

// InFile returns the bytes of the file that spell span.
func (u *URL) InFile(span text.Span) text.Span { return u.Value.InFile(u.InValue(span)) }

// Offset returns where in Text an offset of the file falls.
func (u *URL) Offset(inFile int) int {
	return min(max(u.Value.FromFile(text.Span{Start: inFile, End: inFile}).Start-u.at, 0), len(u.Text))
}

// Convert adds to a change of the URL's value: it passes the text of span through convert. Placeholders stay as they are.
func (u *URL) Convert(change *host.Change, span text.Span, convert func(string) string) {
	for run := range text.Between(span, u.Holes(span)) {
		change.Convert(u.InValue(run), convert)
	}
}

// IsWholeValue reports whether the URL is all of its value, apart from a leading NAME=.
func (u *URL) IsWholeValue() bool {
	return u.Boundary.Delimited() && u.at+len(u.Text) == len(u.Value.Text)
}

// Receiver returns the kind of program that gets the URL.
func (u *URL) Receiver() *receiver.Receiver {
	hasNoScheme := u.Kind == Relative || u.Kind == FormBody || u.Kind == Text
	if hasNoScheme || ascii.HasAnyPrefix(u.Text, "https://", "http://") {
		return receiver.Web
	}
	scheme := SpanOf(u.Pieces()[0])
	// A scheme that is filled in is nearly always the web's.
	if u.Pieces()[0].Part != encoding.Scheme || len(u.Holes(scheme)) > 0 && !strings.HasPrefix(u.Text, "jdbc:") {
		return receiver.Web
	}
	return receiver.Of(scheme.Of(u.Text))
}

// Password returns the span of the password, which is empty if there is none.
func (u *URL) Password() text.Span {
	for _, piece := range u.Pieces() {
		if piece.Part == encoding.Password {
			return SpanOf(piece)
		}
	}
	return text.Span{}
}
