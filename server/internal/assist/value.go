package assist

import (
	"errors"
	"strings"
	"unicode/utf8"

	"github.com/urlenc/urlenc/encoding"
	"github.com/urlenc/urlenc/server/internal/find"
	"github.com/urlenc/urlenc/server/internal/text"
)

// Decoded returns the target as its receiver reads it, for the user to edit on one line.
func (t *Target) Decoded() (string, error) {
	decoding := encoding.DecodePlain
	if (t.Part == encoding.Key || t.Part == encoding.Value) && t.URL.Kind != find.Mail {
		decoding = encoding.DecodeForm
	}
	var b strings.Builder
	done := 0
	for _, hole := range t.holes() {
		b.WriteString(decoding.Decode(t.Text[done:hole.Start]) + hole.Of(t.Text))
		done = hole.End
	}
	switch decoded := b.String() + decoding.Decode(t.Text[done:]); {
	case t.Part == encoding.Scheme:
		return "", errors.New("put the cursor on a value or a path segment, not on the scheme or host")
	case !utf8.ValidString(decoded):
		return "", errors.New("these escapes are not UTF-8, so editing them as text would lose data")
	case strings.ContainsAny(decoded, "\r\n"):
		return "", errors.New("this value has several lines, which an input box cannot hold")
	default:
		return decoded, nil
	}
}

func (t *Target) holes() []text.Span {
	if t.host == nil {
		return nil
	}
	return t.inHost.Relative(t.host.Holes(t.inHost))
}

// Replace returns the edit that puts value, encoded, in the target's place. The target's placeholders stay in it.
func (t *Target) Replace(value string) text.Edit {
	var b strings.Builder
	for _, hole := range t.holes() {
		if before, after, found := strings.Cut(value, hole.Of(t.Text)); found {
			b.WriteString(t.Encoded(before) + hole.Of(t.Text))
			value = after
		}
	}
	return text.Edit{Span: t.Span, New: b.String() + t.Encoded(value)}
}

// Encoded returns value as it must be written at the target.
func (t *Target) Encoded(value string) string {
	host := t.host
	if host == nil {
		host = t.URL
	}
	if host == nil {
		return encoding.Component.Encode(value)
	}
	// Of all modes that suit a value, this one alone leaves no ' or ) to end the string or link around it.
	spelled, _ := host.Spell(encoding.RFC3986.Encode(value))
	return spelled
}
