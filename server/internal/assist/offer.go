package assist

import (
	"slices"
	"strings"
	"sync"

	"github.com/urlenc/urlenc/encoding"
	"github.com/urlenc/urlenc/server/internal/display"
	"github.com/urlenc/urlenc/server/internal/secret"
	"github.com/urlenc/urlenc/server/internal/text"
)

// sampleSize is how much of a target a preview can need.
const sampleSize = 1024

// An Offer is a transform as it applies to a target.
type Offer struct {
	Transform
	Result    string // how the result starts, with secrets masked
	Advice    []encoding.Advice
	Changes   bool
	Preferred bool
}

// Title returns the offer as a line of a menu.
func (o Offer) Title() string {
	title := o.Label + ": " + display.Clip(o.Result, 32)
	if len(o.Advice) > 0 {
		title += " — " + o.Advice[0].Brief
	}
	return title
}

// Offers returns the transforms that wanted accepts, without doing the work of
// encoding a large target. A decoding that equals plain counts as no change
// unless it is one of the kinds asked for.
func (t *Target) Offers(wanted func(Transform) bool, askedFor []string) (offers []Offer) {
	if t.Len() == 0 && t.URL == nil {
		return nil
	}
	subject, secrets := encoding.Inspect(t.Text, t.Part), t.Secrets()
	lines := strings.ContainsAny(t.Text, "\r\n")
	sample := display.Head(t.Text, sampleSize)
	plain := sync.OnceValue(func() string { return t.charset.DecodeText(t.Text, encoding.DecodePlain) })
	for _, transform := range Transforms {
		if !wanted(transform) {
			continue
		}
		offer := Offer{Transform: transform}
		switch transform.Operation {
		case Encode, EncodeLines:
			byLine := transform.Operation == EncodeLines
			offer.Advice = subject.Advise(transform.Mode, byLine)
			offer.Changes = t.isEncodable(transform) && (lines || !byLine || slices.Contains(askedFor, transform.Kind))
			offer.Preferred = transform.Mode == subject.Best() && byLine == lines
		case Decode:
			decoded, distinct := plain(), true
			if transform.Decoding != encoding.DecodePlain {
				decoded = t.Convert(transform, t.Text)
				distinct = decoded != plain() || slices.Contains(askedFor, transform.Kind)
			}
			offer.Changes = decoded != t.Text && distinct && (t.Len() > sampleSize || len(t.Apply(transform)) > 0)
		case Repair:
			offer.Result, offer.Changes = t.repairPreview()
		}
		if transform.Operation != Repair {
			offer.Result = t.preview(transform, sample, secrets)
		}
		offers = append(offers, offer)
	}
	return offers
}

func (t *Target) isEncodable(transform Transform) bool {
	if t.host != nil && len(t.host.Holes(t.inHost)) > 0 {
		return len(t.Apply(transform)) > 0
	}
	for block := t.Text; block != ""; {
		head := block[:min(len(block), sampleSize)]
		if t.Convert(transform, head) != head {
			return true
		}
		block = block[len(head):]
	}
	return false
}

func (t *Target) preview(transform Transform, sample string, secrets []text.Span) string {
	result := func(s string) string { return strings.ReplaceAll(t.Convert(transform, s), "\r\n", "\n") }
	if t.host != nil && len(secrets) == 0 && t.Len() <= sampleSize {
		return text.ApplyWithin(t.file.Text, t.Span, t.Apply(transform))
	}
	return strings.NewReplacer("\n", "⏎", "\r", "⏎").Replace(secret.Convert(sample, secrets, result))
}

// repairPreview shows the first URL that Repair changes, from near its first change.
func (t *Target) repairPreview() (string, bool) {
	for u := range t.eachURL {
		for start := range encoding.Unsafe(u.Masked, u.Pieces()) {
			head := text.Span{End: len(display.Head(u.Text, start+sampleSize))}
			masked := secret.MaskWithin(u.Text, head, secret.Passwords.Find(u.Text))
			repaired, same := encoding.Repair(masked), 0
			for same < len(masked) && masked[same] == repaired[same] {
				same++
			}
			if skipped := display.Head(repaired, max(0, same-12)); same < len(masked) && len(skipped) > 1 {
				return "…" + repaired[len(skipped):], true
			}
			return repaired, true
		}
	}
	return "", false
}
