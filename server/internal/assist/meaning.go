package assist

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/urlenc/urlenc/encoding"
	"github.com/urlenc/urlenc/encoding/receiver"
	"github.com/urlenc/urlenc/encoding/urlchar"
	"github.com/urlenc/urlenc/server/internal/ascii"
	"github.com/urlenc/urlenc/server/internal/find"
	"github.com/urlenc/urlenc/server/internal/host"
	"github.com/urlenc/urlenc/server/internal/text"
)

// A meaning is what a receiver gets from a URL.
type meaning struct {
	parts []decodedPart
	// The splitter forgives a raw @ in a password, which a receiver does not. So these count
	// the raw characters that may be taken for syntax, and those that no URL may hold.
	delimiters, illegal int
}

type decodedPart struct {
	role encoding.Part
	text string
}

// meaningOf reads masked as a version of u.
func meaningOf(u *find.URL, masked string) (m meaning) {
	pieces := split(masked, u.Kind == find.FormBody)
	m.add(masked, pieces, u.Receiver())
	for start, end := range encoding.RepairSpans(masked, pieces) {
		for _, b := range []byte(masked[start:end]) {
			switch {
			case b >= utf8.RuneSelf || b == '\'': // browsers escape these themselves
			case urlchar.IsReserved(b) && b != '[' && b != ']':
				m.delimiters++
			default:
				m.illegal++
			}
		}
	}
	return m
}

func split(masked string, isForm bool) []encoding.Piece {
	if isForm {
		return encoding.AppendSplitForm(nil, masked)
	}
	return encoding.Split(masked)
}

func (m *meaning) add(masked string, pieces []encoding.Piece, to *receiver.Receiver) {
	for _, piece := range pieces {
		raw := find.SpanOf(piece).Of(masked)
		switch piece.Part {
		case encoding.Fragment: // a page reads its route as a URL of its own
			route := strings.ReplaceAll(raw, "#", "%23")
			m.add(route, split(route, ascii.StartsParameter(route)), to)
			continue
		case encoding.Host: // whose escapes a browser undoes
			raw = encoding.DecodePlain.Decode(raw)
		case encoding.Segment: // a server may route by /a;b or /a:b before it decodes
			for _, b := range []byte(raw) {
				if ascii.OneOf(b, ";:@+") {
					m.delimiters++
				}
			}
		}
		raw = encoding.SpellingFor(piece.Part, to).Decode(encoding.Source{Text: raw}).Text
		m.parts = append(m.parts, decodedPart{piece.Part, raw})
	}
}

// harm returns what a completed offer does to the URLs in the target, if anything.
func (t *Target) harm(offer *Offer) (worst *encoding.Advice) {
	for u := range t.eachTouchedURL {
		before, after := t.versions(u, offer)
		was, is := meaningOf(u, before), meaningOf(u, after)
		if !slices.Equal(was.parts, is.parts) || is.delimiters > was.delimiters {
			return &encoding.ChangesURL
		}
		if is.illegal > was.illegal {
			worst = &invalidURL
		}
	}
	return worst
}

var invalidURL = encoding.Advice{Brief: "makes the URL invalid"}

// eachTouchedURL is eachURL, and also looks into the line or the string that a bare cursor stands for.
func (t *Target) eachTouchedURL(yield func(*find.URL) bool) {
	if t.URL != nil || t.asked.Len() > 0 {
		t.eachURL(yield)
		return
	}
	t.eachOverlappingURL(yield)
}

// versions returns u, masked, as it is and as the offer leaves it.
func (t *Target) versions(u *find.URL, offer *Offer) (before, after string) {
	span := text.Span{Start: u.Offset(t.Start), End: u.Offset(t.End)}
	old := span.Of(u.Masked)
	converted := t.Convert(offer.Transform, old)
	if u.Value == t.value && u.InValue(span) == t.inValue {
		// A selected placeholder is data, and a character that the file cannot hold stays encoded.
		old = host.Mask(t.Text, t.inValue.Relative(t.holes))
		converted = t.Convert(offer.Transform, old)
		if edits, isInside := editsWithin(t.inValue, offer.intents); isInside && !offer.Exact {
			converted = text.Apply(old, edits)
		}
	}
	head, tail := u.Masked[:span.Start], u.Masked[span.End:]
	return head + old + tail, head + converted + tail
}

// editsWithin counts the edits from the start of span, if it covers them all.
func editsWithin(span text.Span, edits []text.Edit) (shifted []text.Edit, ok bool) {
	for _, edit := range edits {
		if !span.Covers(edit.Span) {
			return nil, false
		}
		shifted = append(shifted, text.Edit{Span: edit.Shift(-span.Start), New: edit.New})
	}
	return shifted, true
}
