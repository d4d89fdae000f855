package server

import (
	"slices"
	"strings"
	"unicode/utf8"

	protocol "github.com/tliron/glsp/protocol_3_16"

	"github.com/urlenc/urlenc/server/internal/assist"
	"github.com/urlenc/urlenc/server/internal/text"
)

const automaticTrigger = 2

// maxUnpicked bounds the text of which a cursor's menu carries every conversion, for a client that cannot ask for one later.
const maxUnpicked = 128 << 10

type codeActionParams struct {
	rangeParams
	Context struct {
		Only        kindFilter `json:"only"`
		TriggerKind int        `json:"triggerKind"`
	} `json:"context"`
}

// A kindFilter is the kinds that a client asked for; Eglot does not filter by them itself.
type kindFilter []protocol.CodeActionKind

func (only kindFilter) admits(kind string) bool {
	return len(only) == 0 || slices.ContainsFunc(only, func(asked string) bool {
		rest, found := strings.CutPrefix(kind, asked)
		return found && (rest == "" || rest[0] == '.' || asked == "")
	})
}

// namesRewrite reports whether the client asked for one of the server's own kinds, as a key binding does.
func (only kindFilter) namesRewrite() bool {
	return slices.ContainsFunc(only, func(asked string) bool { return strings.HasPrefix(asked, assist.KindPrefix) })
}

func (s *server) codeAction(params *codeActionParams, forEdit *view) ([]protocol.CodeAction, error) {
	only, automatic := params.Context.Only, params.Context.TriggerKind == automaticTrigger
	v, err := s.snapshot(params.TextDocument.URI, params.Range)
	if err != nil {
		return nil, err
	}
	fixAllAsked, work := len(only) > 0 && only.admits(kindFixAll), v.extent()
	if fixAllAsked {
		work = v.text.Len()
	}
	v.ctx = s.release(work)

	m, fixable := menu{isCursor: automatic || v.spans[0].Len() == 0, isPicked: only.namesRewrite()}, false
	var later *deferred
	if s.client.resolvesEdits && v.file().IsInLongBlock(v.spans[0].Start) {
		later = &deferred{rangeParams: params.rangeParams, Version: v.version}
	}
	if only.admits(protocol.CodeActionKindQuickFix) {
		m.fixes, m.firstFix, fixable = s.quickFixes(v, later)
	}
	if only.admits(kindEncodeValue) {
		m.encodeValue = s.encodeValue(v, automatic, later)
	}
	m.rewrites, m.edit = s.rewrites(v, params, automatic), editAction(forEdit, params)
	// Helix cannot ask by kind, so fix-all also comes along with a safe fix.
	if fixAllAsked || len(only) == 0 && fixable && !automatic {
		m.fixAll = s.fixAll(v, !fixAllAsked)
	}
	return m.arranged(), nil
}

// An aim is a target with the range that leads to it.
type aim struct {
	*assist.Target
	asked protocol.Range
}

// aims returns the request's target, and for one character also the URL part that it stands in.
func (s *server) aims(v *view, asked protocol.Range) []aim {
	targetOf := func(span text.Span) *assist.Target {
		return slices.Collect(assist.Targets(v.file(), []text.Span{span}, v.settings.Charset))[0]
	}
	selection := v.spans[0]
	own := aim{targetOf(selection), asked}
	selected := selection.Of(v.file().Text)
	if isOneCharacter := len(selected) <= utf8.UTFMax && (utf8.RuneCountInString(selected) == 1 || selected == "\r\n"); !isOneCharacter {
		return []aim{own}
	}
	cursor := text.Span{Start: selection.Start, End: selection.Start}
	part := aim{targetOf(cursor), v.rangeOf(cursor)}
	switch {
	case part.Span == selection || part.InTooLong:
	case s.client.cursorSelects && (part.URL != nil || part.IsEncoded()):
		return []aim{part, own}
	case part.URL != nil:
		return []aim{own, part}
	}
	return []aim{own}
}

func (s *server) rewrites(v *view, params *codeActionParams, automatic bool) (rewrites []rewrite) {
	only := params.Context.Only
	wanted := func(transform assist.Transform) bool { return only.admits(transform.Kind) }
	if !slices.ContainsFunc(assist.Transforms, wanted) {
		return nil
	}
	for i, target := range s.aims(v, params.Range) {
		if automatic && target.URL == nil {
			continue
		} else if target.InTooLong && i == 0 {
			s.showWarning(assist.ErrTooLong.Error() + ".")
		}
		for _, offer := range target.Offers(wanted, only) {
			// A key that is bound to one action should not seem dead.
			if !offer.Changes && i == 0 && !automatic && slices.Contains(only, offer.Kind) {
				s.showRemark(offer.Outcome)
			}
			isRepeated := offer.Operation == assist.Repair && slices.ContainsFunc(rewrites, func(r rewrite) bool { return r.offer.Kind == offer.Kind })
			if !offer.Changes || isRepeated || v.ctx.Err() != nil {
				continue
			}
			action := protocol.CodeAction{Title: offer.Title(), Kind: new(offer.Kind)}
			switch {
			case offer.Edits != nil:
				action.Edit = s.workspaceEdit(v, offer.Edits)
			case s.client.resolvesEdits:
				asked := params.rangeParams
				asked.Range = target.asked
				action.Data = deferred{rangeParams: asked, Version: v.version, Kind: offer.Kind}
			case offer.Size > maxUnpicked && v.spans[0].Len() == 0 && !only.namesRewrite():
				continue
			default:
				action.Edit = s.workspaceEdit(v, assist.Apply(offer.Transform, target.Target).Edits)
			}
			rewrites = append(rewrites, rewrite{action, offer, target.Target})
		}
	}
	return rewrites
}

// showRemark tells the user what an action left undone. It names no character, which could be a password's.
func (s *server) showRemark(outcome assist.Outcome) {
	if remark := outcome.Remark(true); remark != "" {
		s.showWarning(remark + ".")
	}
	if outcome.Warning != "" {
		s.showWarning(outcome.Warning)
	}
}

func (s *server) workspaceEdit(v *view, edits []text.Edit) *protocol.WorkspaceEdit {
	return v.workspaceEdit(edits, s.client.versionedEdits)
}

func (v *view) workspaceEdit(edits []text.Edit, versioned bool) *protocol.WorkspaceEdit {
	converted := v.textEdits(edits)
	if !versioned {
		return &protocol.WorkspaceEdit{Changes: map[protocol.DocumentUri][]protocol.TextEdit{v.uri: converted}}
	}
	change := protocol.TextDocumentEdit{Edits: make([]any, len(converted))}
	change.TextDocument.URI, change.TextDocument.Version = v.uri, new(v.version)
	for i := range converted {
		change.Edits[i] = &converted[i]
	}
	return &protocol.WorkspaceEdit{DocumentChanges: []any{change}}
}
