package server

import (
	protocol "github.com/tliron/glsp/protocol_3_16"

	"github.com/urlenc/urlenc/server/internal/assist"
	"github.com/urlenc/urlenc/server/internal/flow"
)

const kindEncodeValue = assist.KindPrefix + "encodeValue"

// encodeValue returns the action that wraps the hole at the cursor in its encoder, if there is one.
// With later, the action has no edit.
func (s *server) encodeValue(v *view, automatic bool, later *deferred) []protocol.CodeAction {
	_, hole := flow.At(v.file(), v.spans[0], !automatic)
	if hole == nil {
		return nil
	}
	change := hole.Encode()
	if change == nil {
		return nil
	}
	action := protocol.CodeAction{Title: "Encode this " + hole.Part.String() + " when the program runs", Kind: new(kindEncodeValue)}
	if hole.IsEncoded && hole.Call.Encoder == nil {
		action.Title += " — it seems encoded already"
	}
	if later != nil {
		action.Data = later.of(action)
		return []protocol.CodeAction{action}
	}
	edits := v.file().Admit(change)[0]
	if edits == nil {
		return nil
	}
	action.Edit = s.workspaceEdit(v, edits)
	return []protocol.CodeAction{action}
}
