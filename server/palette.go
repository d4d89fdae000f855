package server

import (
	"iter"

	protocol "github.com/tliron/glsp/protocol_3_16"
	"go.lsp.dev/jsonrpc2"

	"github.com/urlenc/urlenc/encoding"
	"github.com/urlenc/urlenc/server/internal/assist"
	"github.com/urlenc/urlenc/server/internal/config"
	"github.com/urlenc/urlenc/server/internal/display"
	"github.com/urlenc/urlenc/server/internal/explain"
	"github.com/urlenc/urlenc/server/internal/text"
)

// paletteParams serve the requests behind the extension's commands, which take every cursor at once.
type paletteParams struct {
	TextDocument protocol.TextDocumentIdentifier `json:"textDocument"`
	Ranges       []protocol.Range                `json:"ranges"`

	Kind    string `json:"kind"`    // transform: of the code action
	Copy    bool   `json:"copy"`    // transform: plain results for the clipboard, changed or not
	Text    string `json:"text"`    // writeEncoded
	Insert  bool   `json:"insert"`  // writeEncoded: at a bare cursor, insert and replace nothing
	Hovered bool   `json:"hovered"` // escapes: the user did not ask, so the hover setting applies
}

func (s *server) targets(params *paletteParams) (*view, iter.Seq[*assist.Target], error) {
	v, err := s.viewOf(params.TextDocument.URI, params.Ranges...)
	if err != nil {
		return nil, nil, err
	}
	return v, assist.Targets(v.file, v.spans, v.settings.Charset), nil
}

// A choice is a row of the picker.
type choice struct {
	Kind      string   `json:"kind"`
	Mode      string   `json:"mode"`
	ByLine    bool     `json:"byLine"`
	Result    string   `json:"result"`
	Before    int      `json:"before"`
	After     int      `json:"after"`
	Advice    []string `json:"advice"`
	Preferred bool     `json:"preferred"`
}

// choices previews every way to encode the first target.
func (s *server) choices(params *paletteParams) (any, error) {
	_, targets, err := s.targets(params)
	if err != nil {
		return nil, err
	}
	choices := []choice{}
	for target := range targets {
		if target.Len() == 0 {
			continue
		}
		for _, offer := range target.Offers(func(t assist.Transform) bool { return t.Operation <= assist.EncodeLines }, nil) {
			stats, byLine := offer.Mode.Stats, offer.Operation == assist.EncodeLines
			if byLine {
				stats = offer.Mode.LineStats
			}
			choices = append(choices, newChoice(offer, byLine, stats(target.Text)))
		}
		break
	}
	return choices, nil
}

func newChoice(offer assist.Offer, byLine bool, stats encoding.Stats) choice {
	c := choice{offer.Kind, offer.Mode.String(), byLine, display.Clip(offer.Result, 120), stats.Characters, stats.Length, []string{}, offer.Preferred}
	for _, advice := range offer.Advice {
		c.Advice = append(c.Advice, advice.Brief)
	}
	return c
}

// collect returns the edits of all targets, less those that overlap an earlier one.
func collect(v *view, targets iter.Seq[*assist.Target], edit func(*assist.Target) []text.Edit) []protocol.TextEdit {
	var all []text.Edit
	var previous text.Span
	for target := range targets {
		if v.ctx.Err() != nil {
			break
		}
		// Many cursors may share one long target.
		if target.Span != previous || target.Len() == 0 {
			all, previous = append(all, edit(target)...), target.Span
		}
	}
	return v.textEdits(text.Disjoint(all))
}

func (s *server) transform(params *paletteParams) (any, error) {
	transform, err := assist.TransformOfKind(params.Kind)
	if err != nil {
		return nil, jsonrpc2.ErrInvalidParams
	}
	v, targets, err := s.targets(params)
	if err != nil {
		return nil, err
	}
	return collect(v, targets, func(target *assist.Target) []text.Edit {
		if params.Copy && target.Len() > 0 {
			return []text.Edit{{Span: target.Span, New: target.Convert(transform, target.Text)}}
		}
		return target.Apply(transform)
	}), nil
}

func (s *server) writeEncoded(params *paletteParams) (any, error) {
	v, targets, err := s.targets(params)
	if err != nil {
		return nil, err
	}
	if params.Insert {
		// One final line ending comes with a copied line, and is no part of the value.
		var edits []text.Edit
		for target := range targets {
			edits = append(edits, text.Edit{Span: v.spans[len(edits)], New: target.Encoded(text.TrimEnding(params.Text))})
		}
		return v.textEdits(text.Disjoint(edits)), nil
	}
	return collect(v, targets, func(target *assist.Target) []text.Edit { return []text.Edit{target.Replace(params.Text)} }), nil
}

func (s *server) escapes(params *paletteParams) (any, error) {
	v, targets, err := s.targets(params)
	if err != nil || params.Hovered && v.settings.Hover == config.HoverOff {
		return nil, err
	}
	for target := range targets {
		if target.Len() > 0 {
			return s.hoverOf(v, explain.Selection(target.Text, target.Secrets(), v.settings.Charset), target.Span), nil
		}
	}
	return nil, nil
}

type decodedValue struct {
	Text     string `json:"text"`
	Part     string `json:"part"`
	Password bool   `json:"password"`
}

func (s *server) decodedValue(params *paletteParams) (any, error) {
	_, targets, err := s.targets(params)
	if err != nil {
		return nil, err
	}
	for target := range targets {
		if target.Len() > 0 || target.Part == encoding.Value {
			decoded, err := target.Decoded()
			if err != nil {
				return nil, jsonrpc2.NewError(requestFailed, err.Error())
			}
			return decodedValue{decoded, target.Part.String(), len(target.Secrets()) > 0}, nil
		}
	}
	return nil, nil
}
