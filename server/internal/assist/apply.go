package assist

import (
	"unicode/utf8"

	"github.com/urlenc/urlenc/encoding"
	"github.com/urlenc/urlenc/server/internal/find"
	"github.com/urlenc/urlenc/server/internal/text"
)

// Convert applies a transform other than Repair to plain text.
func (t *Target) Convert(transform Transform, s string) string {
	switch transform.Operation {
	case Encode:
		return transform.Mode.Encode(s)
	case EncodeLines:
		return transform.Mode.EncodeLines(s)
	default:
		return t.charset.DecodeText(s, transform.Decoding)
	}
}

// Apply returns an edit for the target, or for each URL that Repair changes; none if nothing changes.
func (t *Target) Apply(transform Transform) (edits []text.Edit) {
	add := func(span text.Span, changed string) {
		// JSON cannot carry bytes that are not UTF-8, and would turn them into U+FFFD.
		if changed != span.Of(t.file.Text) && utf8.ValidString(changed) {
			edits = append(edits, text.Edit{Span: span, New: changed})
		}
	}
	switch {
	case transform.Operation == Repair:
		for u := range t.eachURL {
			add(u.Span, text.ApplyWithin(t.file.Text, u.Span, repair(u).Edits))
		}
	case t.host != nil:
		rewrite := t.host.Rewrite()
		rewrite.Convert(t.inHost, func(s string) string { return t.Convert(transform, s) })
		add(t.Span, text.ApplyWithin(t.file.Text, t.Span, rewrite.Edits))
	default:
		add(t.Span, t.Convert(transform, t.Text))
	}
	return edits
}

func repair(u *find.URL) *find.Rewrite {
	rewrite := u.Rewrite()
	for start, end := range encoding.Unsafe(u.Masked, u.Pieces()) {
		rewrite.Convert(text.Span{Start: start, End: end}, encoding.All.Encode)
	}
	return rewrite
}
