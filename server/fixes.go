package server

import (
	"slices"

	protocol "github.com/tliron/glsp/protocol_3_16"

	"github.com/urlenc/urlenc/server/internal/assist"
	"github.com/urlenc/urlenc/server/internal/lint"
	"github.com/urlenc/urlenc/server/internal/text"
)

const (
	kindFixAll = "source.fixAll.urlenc"
	leastFixed = lint.Warning // by fix-all
)

// These keep the menu of a wide selection short and quick; fix-all is for the rest.
const (
	maxFixedFindings    = 20
	maxFixedInLongBlock = 2 // which the gate reads again for each
	maxSeparateEdits    = 100
	maxFixedBytes       = 64 << 10
)

// quickFixes works the findings out afresh, so it needs nothing that the client echoes.
// The fixes of the most severe finding come first, and the ignore comments last. It also returns the first fix's edits.
// With later, which says how to get them, the actions have no edits.
func (s *server) quickFixes(v *view, later *deferred) (actions []protocol.CodeAction, first []text.Edit, hasSafe bool) {
	if !v.isChecked() {
		return nil, nil, false
	}
	options := v.lintOptions()
	options.Limit, options.Ignores, options.TitlesOnly = maxFixedFindings, true, later != nil
	if v.file().IsInLongBlock(v.spans[0].Start) {
		options.Limit = maxFixedInLongBlock
	}
	findings := lint.Check(v.ctx, v.file(), v.spans[0].Within(text.Span{End: v.spans[0].Start + maxFixedBytes}), options).Findings
	slices.SortStableFunc(findings, func(a, b lint.Finding) int { return int(b.Severity) - int(a.Severity) })
	var ignores []protocol.CodeAction
	for _, finding := range findings {
		for _, fix := range finding.Fixes {
			actions, hasSafe = append(actions, s.fixAction(v, &finding, fix, later)), hasSafe || fix.Safe && finding.Severity >= leastFixed
			switch {
			case first != nil:
			case later != nil:
				first = []text.Edit{{Span: finding.Span}}
			default:
				first = fix.Edits
			}
		}
		if finding.Ignore != nil {
			ignores = append(ignores, s.fixAction(v, &finding, *finding.Ignore, later))
		}
	}
	return append(actions, ignores...), first, hasSafe
}

func (s *server) fixAction(v *view, finding *lint.Finding, fix lint.Fix, later *deferred) protocol.CodeAction {
	action := protocol.CodeAction{
		Title: fix.Title, Kind: new(protocol.CodeActionKindQuickFix), Diagnostics: []protocol.Diagnostic{v.diagnostic(finding)},
	}
	switch {
	case later != nil:
		action.Data = later.of(action)
	case len(fix.Edits) > maxSeparateEdits:
		action.Edit = s.workspaceEdit(v, assist.AsOne(v.file().Text, fix.Edits[0].Span, fix.Edits))
	default:
		action.Edit = s.workspaceEdit(v, fix.Edits)
	}
	return action
}

// fixAll returns the action, if it would change anything. Unasked, it never reads the whole of a large document.
func (s *server) fixAll(v *view, unasked bool) []protocol.CodeAction {
	action := protocol.CodeAction{Title: "Fix all URL problems that have a safe fix", Kind: new(kindFixAll)}
	if unasked && v.text.Len() > assist.LargeTarget {
		if !s.client.resolvesEdits {
			return nil
		}
		data := deferred{Version: v.version, Kind: kindFixAll}
		data.TextDocument.URI = v.uri
		action.Data = data
		return []protocol.CodeAction{action}
	}
	edits := v.safeFixes()
	if len(edits) == 0 {
		return nil
	}
	action.Edit = s.workspaceEdit(v, edits)
	return []protocol.CodeAction{action}
}

func (v *view) safeFixes() []text.Edit {
	if !v.isChecked() {
		return nil
	}
	options := v.lintOptions()
	options.Least = leastFixed
	return lint.FixAll(v.ctx, v.file(), options, false)
}
