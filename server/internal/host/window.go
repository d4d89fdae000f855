package host

import (
	"slices"

	"github.com/urlenc/urlenc/server/internal/text"
)

// One request asks many questions about one place. In a long block each would read the whole of it again.

const (
	longBlock   = 64 << 10
	windowReach = 20 << 10
)

// A window has every value around a place in a long block, outer ones too, in the order in which they are read.
type window struct {
	text.Span
	values []*Value
	blocks []int // where those in it start, and where the last ends
}

// windowOver returns a window that covers span, or nil where reading afresh is cheap.
func (f *File) windowOver(span text.Span) *window {
	if w := f.window.Load(); w != nil && w.Covers(span) {
		return w
	}
	long := f.longRead.Load()
	isFar := span.Start-f.restartBefore(span.Start) > longBlock || long != nil && long.Covers(span)
	if !isFar || span.Len() > windowReach {
		return nil
	}
	w := &window{Span: text.Span{Start: span.Start - windowReach, End: span.End + windowReach}.Within(f.All())}
	q := &query{spans: []text.Span{w.Span}, until: w.End, visit: func(v *Value) bool {
		w.values = append(w.values, v)
		return true
	}}
	q.visitBlock = func(start int) {
		if start <= w.Start {
			w.blocks = w.blocks[:0]
		}
		w.blocks = append(w.blocks, start)
	}
	q.visitBlock(f.restartBefore(w.Start))
	end := f.read(q, w.blocks[0])
	w.blocks = append(w.blocks, end)
	f.window.Store(w)
	return w
}

// IsInLongBlock reports whether the gate would have much to read for an edit at an offset.
func (f *File) IsInLongBlock(offset int) bool {
	const long = 4 * longBlock
	if f.restartAfter(offset)-f.restartBefore(offset) <= long {
		return false
	}
	cursor := text.Span{Start: offset, End: offset}
	f.At(cursor) // which finds out whether a window is due
	w := f.windowOver(cursor)
	if w == nil {
		return false
	}
	next, _ := slices.BinarySearch(w.blocks[:len(w.blocks)-1], offset+1)
	return w.blocks[next]-w.blocks[max(0, next-1)] > long
}

// ask answers q, from a window if there is one.
func (f *File) ask(q *query) {
	span := text.Span{Start: q.spans[0].Start, End: q.until}
	w := f.windowOver(span)
	if w == nil {
		if from := f.restartBefore(span.Start); f.read(q, from)-span.End > longBlock {
			f.longRead.Store(&text.Span{Start: from, End: span.End + longBlock})
		}
		return
	}
	for _, v := range w.values {
		if !q.stopped && q.touches(v.rim) && !slices.ContainsFunc(slices.Collect(v.Layers()), q.passesOver) {
			q.visit(v)
		}
	}
}

// passesOver reports whether a reader would not have built the layer for this query.
func (q *query) passesOver(layer *Value) bool {
	if q.findMark == nil || layer.language == nil || layer.Kind.hasKnownUse() {
		return false
	}
	isWorthSearching := layer.rim.Len() <= longBlock
	return layer.Kind.isOpaque() || isWorthSearching && q.findMark(layer.file.Text[:layer.rim.End], layer.rim.Start) == layer.rim.End
}
