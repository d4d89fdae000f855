package secret

import (
	"cmp"
	"slices"
	"strings"

	"github.com/urlenc/urlenc/server/internal/text"
)

// Masked stands in for a secret, whatever its length.
const Masked = "***"

// MaskWithin returns the span's part of s with the given secrets replaced.
func MaskWithin(s string, span text.Span, secrets []text.Span) string {
	return text.ApplyWithin(s, span, Masks(span, secrets))
}

// Masks returns the edits that hide the secrets in span.
func Masks(span text.Span, secrets []text.Span) (edits []text.Edit) {
	for _, found := range Overlapping(secrets, span) {
		edits = append(edits, text.Edit{Span: found.Within(span), New: Masked})
	}
	return edits
}

// Overlapping returns the secrets that share a byte with span.
func Overlapping(secrets []text.Span, span text.Span) []text.Span {
	first, _ := slices.BinarySearchFunc(secrets, span.Start+1, func(s text.Span, at int) int { return cmp.Compare(s.End, at) })
	last, _ := slices.BinarySearchFunc(secrets, span.End, func(s text.Span, at int) int { return cmp.Compare(s.Start, at) })
	return secrets[first:max(first, last)]
}

// Convert returns s with its secrets masked and the rest passed through convert.
func Convert(s string, secrets []text.Span, convert func(string) string) string {
	var b strings.Builder
	done := 0
	for _, mask := range Masks(text.Span{End: len(s)}, secrets) {
		b.WriteString(convert(s[done:mask.Start]) + mask.New)
		done = mask.End
	}
	return b.String() + convert(s[done:])
}
