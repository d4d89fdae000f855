package assist

import (
	"slices"
	"strings"

	"github.com/urlenc/urlenc/encoding"
	"github.com/urlenc/urlenc/encoding/urlchar"
	"github.com/urlenc/urlenc/server/internal/find"
	"github.com/urlenc/urlenc/server/internal/text"
)

// judge says of a completed offer whether it harms a URL, or is of no use.
func (t *Target) judge(offer *Offer, r reading) {
	isInURL := t.URL != nil || r.isAddress
	isPlainText := !isInURL && !r.isEncoded
	switch {
	case !offer.Changes || offer.Operation == Repair:
	case offer.Encodes() && (isPlainText || t.isDeclaredData(r)):
	case t.Len() > LargeTarget || t.URL != nil && t.URL.Len() > LargeTarget:
		offer.Unfit = isInURL // too long to compare
	default:
		if harm := t.harm(offer); harm != nil && !slices.Contains(offer.Advice, encoding.ChangesURL) {
			offer.Advice = append(offer.Advice, *harm)
		}
	}
	isNeedless := offer.Encodes() && (offer.Mode == encoding.All || r.needsNothing)
	offer.Unfit = offer.Unfit || isNeedless || slices.ContainsFunc(offer.Advice, isHarm)
}

func isHarm(advice encoding.Advice) bool {
	return advice == encoding.ChangesURL || advice == invalidURL
}

// isDeclaredData reports whether a selection takes raw text for one value, across delimiters: ?q=‹R&D budget›.
func (t *Target) isDeclaredData(r reading) bool {
	crossesParts := t.Part == encoding.Unknown && !r.isAddress
	return crossesParts && !r.isEncoded && hasRawText(t.Text)
}

// hasRawText reports whether s holds a character, other than an escape, that no URL should.
func hasRawText(s string) bool {
	for i := range len(s) {
		if !encoding.URI.Keeps(s[i]) && !urlchar.EscapeAt(s, i) {
			return true
		}
	}
	return false
}

// needsNothing reports whether a bare cursor stands in a URL's part that is valid as it is.
func (t *Target) needsNothing() bool {
	if t.URL == nil || t.asked.Len() > 0 {
		return false
	}
	unsafe := t.firstUnsafe(t.URL, t.URL.Offset(t.Start), 0)
	return !slices.ContainsFunc(unsafe, func(span text.Span) bool { return t.URL.InFile(span).Overlaps(t.Span) })
}

// Outdoes reports whether an offer encodes all that a fix touches in the selection, and more of it.
func (t *Target) Outdoes(offer Offer, fix []text.Edit) bool {
	if t.asked.Len() == 0 || t.Len() > LargeTarget || strings.ContainsAny(t.Text, "\r\n") {
		return false
	}
	encoded := t.encodedBy(offer)
	for _, edit := range fix {
		if edit.Overlaps(t.Span) && len(text.Overlapping(encoded, edit.Span)) == 0 {
			return false
		}
	}
	fixed := make([]text.Span, len(fix))
	for i, edit := range fix {
		fixed[i] = edit.Span
	}
	return slices.ContainsFunc(encoded, func(span text.Span) bool { return len(text.Overlapping(fixed, span)) == 0 })
}

// encodedBy returns each selected byte of a URL that the offer encodes, as a span of the file.
func (t *Target) encodedBy(offer Offer) (spans []text.Span) {
	switch {
	case offer.Operation == Repair && t.URL != nil:
		for _, run := range t.unsafeIn(t.URL) {
			for i := run.Start; i < run.End; i++ {
				spans = append(spans, t.URL.InFile(text.Span{Start: i, End: i + 1}))
			}
		}
	case offer.Encodes() && t.startsInPart():
		for run := range text.Between(t.inValue, t.holes) {
			for i := run.Start; i < run.End; i++ {
				if !offer.Mode.Keeps(t.value.Text[i]) {
					spans = append(spans, t.value.InFile(text.Span{Start: i, End: i + 1}))
				}
			}
		}
	}
	return text.Overlapping(spans, t.Span)
}

// startsInPart reports whether the selection is a URL's part, or runs on from one without taking in another parameter.
func (t *Target) startsInPart() bool {
	if t.Part != encoding.Unknown {
		return t.Part != encoding.Scheme
	}
	u := find.At(t.file.At(text.Span{Start: t.Start, End: t.Start})[0], t.Start)
	if u == nil {
		return false
	}
	span, part, _ := u.PartAt(u.Offset(t.Start))
	isLastPart := part != encoding.Scheme && span.End == len(u.Text)
	return isLastPart || part == encoding.Value && !strings.ContainsAny(t.Text, "=#")
}
