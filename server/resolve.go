package server

import (
	"github.com/segmentio/encoding/json"
	protocol "github.com/tliron/glsp/protocol_3_16"
	"go.lsp.dev/jsonrpc2"

	"github.com/urlenc/urlenc/server/internal/assist"
)

// deferred is what resolving an action needs to know.
type deferred struct {
	rangeParams
	Version protocol.Integer `json:"version"`
	Kind    string           `json:"kind"`
	// These tell the fixes of one menu apart.
	Title   string         `json:"title,omitempty"`
	Finding protocol.Range `json:"finding"`
}

// of returns the data for one action of the request.
func (d deferred) of(action protocol.CodeAction) deferred {
	d.Kind, d.Title = *action.Kind, action.Title
	if len(action.Diagnostics) > 0 {
		d.Finding = action.Diagnostics[0].Range
	}
	return d
}

// resolve keeps the action as the client sent it, since glsp would drop its diagnostics' codes.
func (s *server) resolve(action *map[string]json.RawMessage) (any, error) {
	var data deferred
	if raw := (*action)["data"]; len(raw) == 0 || string(raw) == "null" {
		return *action, nil
	} else if json.Unmarshal(raw, &data) != nil {
		return nil, jsonrpc2.ErrInvalidParams
	}
	v, err := s.snapshot(data.TextDocument.URI, data.Range)
	if err != nil {
		return nil, err
	}
	if v.version != data.Version {
		return nil, errModified
	}
	v.ctx = s.release(v.text.Len())
	edit, err := s.deferredEdit(v, data)
	if err != nil {
		return nil, err
	}
	(*action)["edit"], err = codec{}.Marshal(edit)
	return *action, err
}

func (s *server) deferredEdit(v *view, data deferred) (*protocol.WorkspaceEdit, error) {
	switch data.Kind {
	case kindFixAll:
		return s.workspaceEdit(v, v.safeFixes()), nil
	case protocol.CodeActionKindQuickFix:
		fixes, _, _ := s.quickFixes(v, nil)
		return s.editAmong(v, fixes, data), nil
	case kindEncodeValue:
		return s.editAmong(v, s.encodeValue(v, false, nil), data), nil
	}
	transform, err := assist.TransformOfKind(data.Kind)
	if err != nil {
		return nil, jsonrpc2.ErrInvalidParams
	}
	outcome := assist.Apply(transform, v.targets()...)
	s.showRemark(outcome)
	if len(outcome.Edits) == 0 && outcome.Remark(true) == "" {
		s.showWarning("there is nothing to convert here.")
	}
	return s.workspaceEdit(v, outcome.Edits), nil
}

// editAmong returns the edit of the chosen action. If the gate has refused that, it says so and changes nothing.
func (s *server) editAmong(v *view, admitted []protocol.CodeAction, chosen deferred) *protocol.WorkspaceEdit {
	for _, action := range admitted {
		if chosen.of(action) == chosen {
			return action.Edit
		}
	}
	s.showRemark(assist.Outcome{Refused: true})
	return s.workspaceEdit(v, nil)
}
