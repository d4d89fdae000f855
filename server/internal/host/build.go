package host

import (
	"slices"
	"strings"

	"github.com/urlenc/urlenc/encoding/placeholder"
	"github.com/urlenc/urlenc/server/internal/ascii"
	"github.com/urlenc/urlenc/server/internal/text"
)

// A part is a stretch of the outer text that goes into a value.
type part struct {
	text.Span
	quoting *quoting // nil for a hole
	// means stands in for the text, if set: a line break or a space, for a break with the next line's indent.
	means     byte
	isOperand bool
}

func literal(start, end int, q *quoting) part {
	return part{Span: text.Span{Start: start, End: end}, quoting: q}
}

func hole(start, end int) part { return literal(start, end, nil) }

func operand(span text.Span) part { return part{Span: span, isOperand: true} }

// lineJoint is a line break with the next line's indent, which reads as one character.
func lineJoint(span text.Span, q *quoting, means byte) part {
	return part{Span: span, quoting: q, means: means}
}

// extended is append for a list that may take a million items, which append would copy five times over.
func extended[T any](list []T, item T) []T {
	if len(list) == cap(list) {
		list = slices.Grow(list, len(list)+1)
	}
	return append(list, item)
}

// longestHole bounds how much of a hole's code a value shows, or each layer would copy all that is nested in it.
const longestHole = 2 << 10

// size returns about how much text the part gives.
func (p part) size() int {
	if p.quoting == nil {
		return min(p.Len(), longestHole)
	}
	return p.Len()
}

// spelledBy returns the value that the parts of v's text spell together.
func (v *Value) spelledBy(parts []part) *Value {
	inner := &Value{outer: v, file: v.file}
	first := parts[0]
	hull := text.Span{Start: first.Start, End: parts[len(parts)-1].End}
	if len(parts) == 1 && first.quoting != nil && first.quoting.isPlain(first.Of(v.Masked)) {
		inner.Text, inner.Masked = first.Of(v.Text), first.Of(v.Masked)
		inner.base, inner.quoting = first.Start, first.quoting
	} else {
		size := 0
		for _, p := range parts {
			size += p.size()
		}
		b := builder{Value: inner, text: make([]byte, 0, size)}
		escapes := strings.Count(hull.Of(v.Masked)[:size], `\`)
		inner.runs = make([]run, 0, len(parts)+escapes*3/2)
		for _, p := range parts {
			b.addPart(p)
		}
		inner.Text = string(b.text)
		inner.Masked = inner.Text
	}
	inner.Span = v.InFile(hull)
	inner.inheritHoles(hull)
	if inner.runs != nil && len(inner.Holes) > 0 {
		inner.Masked = Mask(inner.Text, inner.Holes)
	}
	return inner
}

func (v *Value) inheritHoles(hull text.Span) {
	inherited := v.outer.HolesIn(hull)
	if len(inherited) == 0 {
		return
	}
	for _, outer := range inherited {
		if span := v.fromOuter(outer); span.Len() > 0 {
			v.Holes = append(v.Holes, span)
		}
	}
	v.Holes = text.Merge(v.Holes)
}

// Mask returns s with each hole overwritten by [placeholder.Filler].
func Mask(s string, holes []text.Span) string {
	filled := []byte(s)
	for _, span := range holes {
		for i := span.Start; i < span.End; i++ {
			filled[i] = placeholder.Filler
		}
	}
	return string(filled)
}

// through returns the value as one more reader of its text, such as printf, leaves it.
func (v *Value) through(q *quoting, certain bool) *Value {
	read := v.spelledBy([]part{literal(0, len(v.Text), q)})
	next := *v
	next.Text, next.Masked, next.Holes = read.Text, read.Masked, read.Holes
	next.Certain = v.Certain && certain
	next.outer, next.runs, next.base, next.quoting = v, read.runs, read.base, read.quoting
	return &next
}

// asWritten returns the value before any such reader.
func (v *Value) asWritten() *Value {
	for v.outer.identity() == v.identity() {
		v = v.outer
	}
	return v
}

type builder struct {
	*Value
	text []byte
}

func (b *builder) add(span text.Span, means string, linear bool, q *quoting) {
	if q == nil {
		b.Holes = extended(b.Holes, text.Span{Start: len(b.text), End: len(b.text) + len(means)})
	}
	b.runs = extended(b.runs, run{int32(len(b.text)), int32(span.Start), int32(span.End), linear, q})
	b.text = append(b.text, means...)
}

func (b *builder) addPart(p part) {
	outer := b.outer
	switch {
	case p.means != 0:
		b.add(p.Span, string(rune(p.means)), false, p.quoting)
		return
	case p.isOperand:
		b.add(p.Span, "{"+shownOperand(p.Of(outer.Text))+"}", false, nil)
		return
	case p.quoting == nil:
		code := p.Of(outer.Text)
		if len(code) > longestHole {
			code = strings.ToValidUTF8(code[:longestHole/2]+"…"+code[len(code)-1:], "")
		}
		b.add(p.Span, code, false, nil)
		return
	}
	// Empty runs are kept beside holes and at the ends, as places to insert at.
	s := outer.Masked[:p.End]
	plain := text.Span{Start: p.Start}
	afterEscape := false
	for i := p.quoting.starts.Find(s, p.Start); i < len(s); i = p.quoting.starts.Find(s, i) {
		found := p.quoting.readAt(s, i)
		if found.length == 0 {
			i++
			continue
		}
		plain.End = i
		if plain.Len() > 0 || !afterEscape || found.isHole {
			b.add(plain, plain.Of(outer.Text), true, p.quoting)
		}
		span := text.Span{Start: i, End: i + found.length}
		if found.isHole {
			b.add(span, span.Of(outer.Text), false, nil)
		} else if found.means != "" {
			b.add(span, found.means, false, p.quoting)
		}
		i, plain.Start = span.End, span.End
		afterEscape = !found.isHole
	}
	plain.End = p.End
	b.add(plain, plain.Of(outer.Text), true, p.quoting)
}

var quoteOrBreakSet = ascii.NewSet("\"'`\r\n")

// shownOperand returns an operand's code, if that is short and plain.
func shownOperand(code string) string {
	if len(code) > 48 || quoteOrBreakSet.Find(code, 0) < len(code) {
		return "…"
	}
	return code
}
