package server

import (
	"cmp"
	"context"
	"slices"

	protocol "github.com/tliron/glsp/protocol_3_16"

	"github.com/urlenc/urlenc/server/internal/find"
	"github.com/urlenc/urlenc/server/internal/text"
)

// A view is the lines of a document that a request needs. Its spans count from their start.
type view struct {
	state
	file   find.File
	base   int
	spans  []text.Span // what the request asked about
	mapper *text.Mapper
	ctx    context.Context
}

// viewOf returns a view around the ranges, and lets a request on much text run beside later messages.
func (s *server) viewOf(uri protocol.DocumentUri, ranges ...protocol.Range) (*view, error) {
	v, lines, err := s.snapshot(uri, ranges)
	if err == nil {
		v.ctx = s.release(lines.Len())
		v.load(lines)
	}
	return v, err
}

func (s *server) snapshot(uri protocol.DocumentUri, ranges []protocol.Range) (*view, text.Span, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	d := s.documents[uri]
	if d == nil {
		return nil, text.Span{}, errNotOpen
	}
	v := &view{state: d.state, mapper: d.text.Mapper(s.client.unit)}
	ranges = slices.SortedFunc(slices.Values(ranges), func(a, b protocol.Range) int {
		return cmp.Or(cmp.Compare(a.Start.Line, b.Start.Line), cmp.Compare(a.Start.Character, b.Start.Character))
	})
	var hull text.Span
	for _, r := range ranges {
		v.spans = append(v.spans, spanOf(v.mapper, r))
		hull.End = max(hull.End, v.spans[len(v.spans)-1].End)
	}
	if slices.SortStableFunc(v.spans, func(a, b text.Span) int { return a.Start - b.Start }); len(v.spans) > 0 {
		hull.Start = v.spans[0].Start
	}
	hull = d.text.Lines(hull)
	lines := d.text.Lines(text.Span{Start: hull.Start - find.Context, End: hull.End + find.Context})
	v.file = find.File{Syntax: d.syntax, Fence: d.fenceAt(lines.Start)}
	return v, lines, nil
}

func (v *view) load(lines text.Span) {
	v.file.Text, v.base = v.text.Slice(lines), lines.Start
	for i := range v.spans {
		v.spans[i] = v.spans[i].Shift(-v.base)
	}
}

// whole returns a view of all the text.
func (st state) whole(ctx context.Context, unit text.Unit) *view {
	return &view{state: st, file: find.File{Text: st.text.String(), Syntax: st.syntax}, mapper: st.text.Mapper(unit), ctx: ctx}
}

func spanOf(mapper *text.Mapper, r protocol.Range) text.Span {
	position := func(p protocol.Position) text.Position {
		return text.Position{Line: int(p.Line), Column: int(p.Character)}
	}
	return mapper.Span(position(r.Start), position(r.End))
}

func (v *view) position(offset int) protocol.Position {
	p := v.mapper.Position(v.base + offset)
	return protocol.Position{Line: protocol.UInteger(p.Line), Character: protocol.UInteger(p.Column)}
}

func (v *view) rangeOf(span text.Span) protocol.Range {
	return protocol.Range{Start: v.position(span.Start), End: v.position(span.End)}
}

func (v *view) textEdits(edits []text.Edit) []protocol.TextEdit {
	converted := make([]protocol.TextEdit, len(edits))
	for i, edit := range edits {
		converted[i] = protocol.TextEdit{Range: v.rangeOf(edit.Span), NewText: edit.New}
	}
	return converted
}
