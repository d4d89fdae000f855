package text

import (
	"cmp"
	"slices"
	"strings"
)

// An Edit replaces a span. Lists of edits are sorted and do not overlap.
type Edit struct {
	Span
	New string
}

func (e Edit) growth() int { return len(e.New) - e.Len() }

// Apply returns s with the edits made.
func Apply(s string, edits []Edit) string { return ApplyWithin(s, Span{0, len(s)}, edits) }

// ApplyWithin returns the span's part of s with the edits, which it covers, made.
func ApplyWithin(s string, span Span, edits []Edit) string {
	if len(edits) == 0 {
		return span.Of(s)
	}
	size := span.Len()
	for _, edit := range edits {
		size += edit.growth()
	}
	var b strings.Builder
	b.Grow(size)
	done := span.Start
	for _, edit := range edits {
		b.WriteString(s[done:edit.Start])
		b.WriteString(edit.New)
		done = edit.End
	}
	b.WriteString(s[done:span.End])
	return b.String()
}

// SpansAfter returns where the edits' new texts stand, in a text that is shifted by delta.
func SpansAfter(edits []Edit, delta int) (spans []Span) {
	for _, edit := range edits {
		spans = append(spans, Span{edit.Start, edit.Start + len(edit.New)}.Shift(delta))
		delta += edit.growth()
	}
	return spans
}

// Compose returns the edits that do first and then second in one step. between
// is the text after first, to which second refers.
func Compose(first []Edit, between string, second []Edit) []Edit {
	if len(first) == 0 {
		return second
	}
	var composed []Edit
	shift := 0 // of between against the original
	for len(first) > 0 || len(second) > 0 {
		var group Span // in between: edits of both lists that touch one another
		if len(second) == 0 || len(first) > 0 && first[0].Start+shift <= second[0].Start {
			group.Start = first[0].Start + shift
		} else {
			group.Start = second[0].Start
		}
		group.End = group.Start
		start, taken := group.Start-shift, 0
		for {
			if len(first) > 0 && first[0].Start+shift <= group.End {
				group.End = max(group.End, first[0].Start+shift+len(first[0].New))
				shift, first = shift+first[0].growth(), first[1:]
				continue
			}
			if taken == len(second) || second[taken].Start > group.End {
				break
			}
			group.End = max(group.End, second[taken].End)
			taken++
		}
		composed = append(composed, Edit{Span{start, group.End - shift}, ApplyWithin(between, group, second[:taken])})
		second = second[taken:]
	}
	return composed
}

// Disjoint sorts edits and drops each that overlaps an earlier one, or repeats it.
func Disjoint(edits []Edit) []Edit {
	slices.SortStableFunc(edits, func(a, b Edit) int {
		return cmp.Or(a.Start-b.Start, a.End-b.End)
	})
	kept := edits[:0]
	for _, edit := range edits {
		isRepeated := edit.Len() == 0 && len(edit.New) > 1 && slices.Contains(kept[max(0, len(kept)-4):], edit)
		if !isRepeated && (len(kept) == 0 || kept[len(kept)-1].End <= edit.Start) {
			kept = append(kept, edit)
		}
	}
	return kept
}
