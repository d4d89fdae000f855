package lint

import (
	"context"
	"slices"

	"github.com/urlenc/urlenc/encoding"
	"github.com/urlenc/urlenc/server/internal/host"
	"github.com/urlenc/urlenc/server/internal/text"
)

// FixAll returns, as edits to the file, the safe fixes of what [Check] reports,
// and with guesses also those of findings that have a single fix. Each is made whole or not at all.
func FixAll(ctx context.Context, file *host.File, options Options, guesses bool) []text.Edit {
	var all []text.Edit
	options.Limit = 0
	spans := []text.Span{file.All()}
	// One fix can uncover another fault, as when a fragment turns out to be more query.
	for range encoding.MaxLayers {
		var changes []*host.Change
		for _, finding := range check(ctx, file, spans, options).Findings {
			if fix, found := finding.Automatic(guesses); found {
				changes = append(changes, fix.change)
			}
		}
		edits := text.Disjoint(slices.Concat(file.Admit(changes...)...))
		if len(edits) == 0 {
			break
		}
		all = text.Compose(all, file.Text, edits)
		file = file.With(text.Apply(file.Text, edits))
		// A guess may change what another place is known to hold. A safe fix changes only its own URL.
		spans = text.SpansAfter(edits, 0)
		if guesses {
			spans = []text.Span{file.All()}
		}
	}
	return all
}

// admitFixes gives each fix its edits, and drops those that the gate refuses.
func admitFixes(file *host.File, findings []Finding) {
	// A few are tried one by one. Many go together, so that a long block is not read once for each.
	const few = 64
	var fixes []*Fix
	var changes []*host.Change
	for i := range findings {
		for n := range findings[i].Fixes {
			fix := &findings[i].Fixes[n]
			fixes = append(fixes, fix)
			changes = append(changes, fix.change)
		}
	}
	admitted := make([][]text.Edit, len(changes))
	if len(changes) > few {
		admitted = file.Admit(changes...)
	}
	alone := 0
	for i, fix := range fixes {
		fix.Edits = admitted[i]
		if fix.Edits == nil && alone < few {
			fix.Edits = file.Admit(fix.change)[0]
			alone++
		}
		fix.change = nil
	}
	for i := range findings {
		f := &findings[i]
		f.hasChoice = f.offersChoice()
		f.Fixes = slices.DeleteFunc(f.Fixes, func(fix Fix) bool { return fix.Edits == nil })
	}
}
