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

// LargeTarget is the size from which an offer leaves its edits to [Apply].
const LargeTarget = 32 << 10

// An Offer is a transform as it applies to a target.
type Offer struct {
	Transform
	Outcome          // unset for a large target
	Result    string // how the result starts, with secrets masked
	Advice    []encoding.Advice
	Caveat    string // what it leaves undone, or what it breaks
	Size      int    // of the text that it works on
	Changes   bool
	Unfit     bool // it harms a URL, or encodes what needs nothing, so it leads no menu
	Preferred bool

	isAsked bool // by its own kind
}

// Title returns the offer as a line of a menu.
func (o Offer) Title() string {
	title := o.Label + ": " + display.ClipProse(o.Result, 32)
	for i, advice := range o.Advice {
		if i == 0 {
			title += " — " + advice.Brief
		} else if isHarm(advice) {
			title += ", " + advice.Brief
		}
	}
	if o.Caveat != "" {
		title += " — " + o.Caveat
	}
	return title
}

// Offers returns the transforms that wanted accepts, the most fitting first, without doing the work of
// converting a large target. A decoding that equals plain counts as no change
// unless it is one of the kinds asked for.
func (t *Target) Offers(wanted func(Transform) bool, askedFor []string) (offers []Offer) {
	if t.InTooLong {
		return nil
	}
	encoded := t.toDecode()
	if encoded.Len() == 0 && t.URL == nil {
		return nil
	}
	r := t.reading()
	secrets := map[*Target][]text.Span{}
	plain := sync.OnceValue(func() string { return encoded.decode(encoding.DecodePlain, encoded.Text) })
	for _, transform := range Transforms {
		if !wanted(transform) || t.isBesideThePoint(transform, r, askedFor) {
			continue
		}
		offer := Offer{Transform: transform, isAsked: slices.Contains(askedFor, transform.Kind)}
		on := t // a decoding may take in more
		switch transform.Operation {
		case Encode, EncodeLines:
			offer.Advice = r.Advise(transform.Mode, transform.Operation == EncodeLines)
			offer.Changes = transform.Exact || t.isEncodable(transform)
		case Decode:
			on = t.decodedBy(transform.Decoding)
			decoded := plain()
			if transform.Decoding != encoding.DecodePlain {
				decoded = on.decode(transform.Decoding, on.Text)
			}
			repeatsPlain := transform.Decoding != encoding.DecodePlain && decoded == plain()
			offer.Changes = decoded != on.Text && (!repeatsPlain || offer.isAsked)
			if offer.Changes && on.Len() <= LargeTarget {
				offer.Advice = transform.Decoding.Advise(on.Text)
			}
			offer.Foreign = !offer.Changes && offer.isAsked && on.keepsForeignEscapes(transform.Decoding)
		case Repair:
			offer.Result, offer.Changes = t.repairPreview()
		}
		if transform.Exact && (!offer.Changes || !on.isWorthExact(&offer, r)) {
			continue
		}
		if _, known := secrets[on]; !known {
			secrets[on] = on.previewedSecrets()
		}
		on.complete(&offer, secrets[on])
		on.judge(&offer, r)
		offers = append(offers, offer)
	}
	r.order(offers)
	return offers
}

// isWorthExact reports whether an exact transform belongs in the menu: once for
// the mode that fits a selection, and for a decoding, if its result is another.
func (t *Target) isWorthExact(offer *Offer, r reading) bool {
	fits := offer.Operation == Decode || r.fits(offer.Transform) && t.asked.Len() > 0
	offer.Advice = nil
	if offer.isAsked || !fits {
		return offer.isAsked
	}
	careful := offer.Transform
	careful.Exact = false
	if t.isCostly(offer, t.Len()) {
		return t.value != t.file.Whole() && (t.Len() > LargeTarget || !t.isWrittenPlainly(careful))
	}
	exact, written := Apply(offer.Transform, t).Edits, Apply(careful, t).Edits
	span := t.Span
	for _, edit := range slices.Concat(exact, written) {
		span = text.Span{Start: min(span.Start, edit.Start), End: max(span.End, edit.End)}
	}
	return len(exact) > 0 && text.ApplyWithin(t.file.Text, span, exact) != text.ApplyWithin(t.file.Text, span, written)
}

// foresee returns what a transform other than Repair would come to if the gate admits it, less the edits.
func (t *Target) foresee(transform Transform) (o Outcome, isRespelled bool) {
	change := t.value.Change()
	t.convertJob(transform).write(change)
	return Outcome{Withheld: change.Withheld, intents: change.Intents()}, change.IsRespelled
}

// isWrittenPlainly reports whether the file spells the target, and its conversion, as they are.
func (t *Target) isWrittenPlainly(transform Transform) bool {
	_, isRespelled := t.foresee(transform)
	return len(t.holes) == 0 && t.exactSpan().Of(t.file.Text) == t.Text && !isRespelled
}

// isCostly reports whether an offer that converts so much text is left until it is chosen.
func (t *Target) isCostly(offer *Offer, size int) bool {
	return size > LargeTarget || !offer.isAsked && t.file.IsInLongBlock(t.Start)
}

// complete works out the offer's edits, and what its title shows of them.
func (t *Target) complete(offer *Offer, secrets []text.Span) {
	offer.Size = t.Len()
	if offer.Operation == Repair && t.URL != nil {
		offer.Size = t.URL.Len()
	}
	switch {
	case !offer.Changes:
	case !t.isCostly(offer, offer.Size):
		offer.Outcome = Apply(offer.Transform, t)
		offer.Changes = len(offer.Edits) > 0
	case offer.Size <= LargeTarget && offer.Operation != Repair && !offer.Exact:
		offer.Outcome, _ = t.foresee(offer.Transform)
		offer.Changes = len(offer.intents) > 0
	}
	if offer.Operation == Decode || offer.Refused {
		offer.Caveat = offer.Remark(len(secrets) > 0)
	}
	if offer.Exact {
		offer.Caveat = "may break " + t.value.Holding()
	}
	intents, areInside := editsWithin(t.inValue, offer.intents)
	switch {
	case offer.Operation == Repair:
	case len(secrets) == 0 && offer.Edits == nil && len(intents) > 0 && areInside:
		offer.Result = display.Head(text.Apply(t.Text, intents), sampleSize)
	case len(secrets) == 0 && len(offer.Edits) == 1 && !t.hasSecretBeside(offer.Edits[0].Span):
		offer.Result = display.Head(offer.Edits[0].New, sampleSize)
	default:
		convert := func(s string) string { return t.Convert(offer.Transform, s) }
		offer.Result = secret.Convert(display.Head(t.Text, sampleSize), secrets, convert)
	}
	offer.Result = showBreaks.Replace(offer.Result)
}

// hasSecretBeside reports whether an edit that is wider than the target takes in a secret.
func (t *Target) hasSecretBeside(edit text.Span) bool {
	return !t.Covers(edit) && len(t.secrets.Within(edit, t.innermost)) > 0
}

var showBreaks = strings.NewReplacer("\r\n", "⏎", "\n", "⏎", "\r", "⏎")

func (t *Target) isEncodable(transform Transform) bool {
	for span := range text.Between(t.inValue, t.holes) {
		for rest := span.Of(t.value.Text); rest != ""; {
			head := rest[:min(len(rest), sampleSize)]
			if t.Convert(transform, head) != head {
				return true
			}
			rest = rest[len(head):]
		}
	}
	return false
}
