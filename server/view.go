package server

import (
	"cmp"
	"context"
	"slices"

	protocol "github.com/tliron/glsp/protocol_3_16"

	"github.com/urlenc/urlenc/server/internal/text"
)

// A view is a document as a request found it.
type view struct {
	state
	spans  []text.Span // what the request asked about, in order
	mapper *text.Mapper
	ctx    context.Context
}

func (st state) view(ctx context.Context, unit text.Unit) *view {
	return &view{state: st, mapper: st.text.Mapper(unit), ctx: ctx}
}

// viewOf returns a view with the ranges, and lets a request on much text run beside later messages.
func (s *server) viewOf(uri protocol.DocumentUri, ranges ...protocol.Range) (*view, error) {
	v, err := s.snapshot(uri, ranges...)
	if err == nil {
		v.ctx = s.release(v.extent())
	}
	return v, err
}

func (s *server) snapshot(uri protocol.DocumentUri, ranges ...protocol.Range) (*view, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	d := s.documents[uri]
	if d == nil {
		return nil, errNotOpen
	}
	v := d.view(context.Background(), s.client.unit)
	for _, r := range slices.SortedFunc(slices.Values(ranges), func(a, b protocol.Range) int {
		return cmp.Or(cmp.Compare(a.Start.Line, b.Start.Line), cmp.Compare(a.Start.Character, b.Start.Character))
	}) {
		v.spans = append(v.spans, spanOf(v.mapper, r))
	}
	slices.SortStableFunc(v.spans, func(a, b text.Span) int { return a.Start - b.Start })
	return v, nil
}

// extent returns the size of the lines that the request is about.
func (v *view) extent() int {
	if len(v.spans) == 0 {
		return 0
	}
	return v.text.Lines(text.Span{Start: v.spans[0].Start, End: v.spans[len(v.spans)-1].End}).Len()
}

func spanOf(mapper *text.Mapper, r protocol.Range) text.Span {
	position := func(p protocol.Position) text.Position {
		return text.Position{Line: int(p.Line), Column: int(p.Character)}
	}
	return mapper.Span(position(r.Start), position(r.End))
}

func (v *view) position(offset int) protocol.Position {
	p := v.mapper.Position(offset)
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
