package find

import "github.com/urlenc/urlenc/server/internal/text"

// A Rewrite collects changes to a URL, from its start to its end, as edits in the host file's syntax.
type Rewrite struct {
	Edits   []text.Edit
	Certain bool // the host file's way to write them is known for sure
	url     *URL
}

// Rewrite starts a change to the URL.
func (u *URL) Rewrite() *Rewrite { return &Rewrite{Certain: true, url: u} }

// Replace puts with in place of span.
func (r *Rewrite) Replace(span text.Span, with string) {
	spelled, certain := r.url.Spell(with)
	r.Edits, r.Certain = append(r.Edits, text.Edit{Span: r.url.InFile(span), New: spelled}), r.Certain && certain
}

// Convert passes the literal text of span through convert. Placeholders and
// the breaks of a URL that spans lines stay as they are.
func (r *Rewrite) Convert(span text.Span, convert func(string) string) {
	u, start := r.url, span.Start
	upTo := func(end int) {
		if run := (text.Span{Start: start, End: end}); start < end {
			if converted := convert(run.Of(u.Text)); converted != run.Of(u.Text) {
				r.Replace(run, converted)
			}
		}
		start = end
	}
	literal := func(end int) {
		for i := start + 1; i < end && len(u.origins) > 0; i++ {
			if u.origins[i].start > u.origins[i-1].end {
				upTo(i)
			}
		}
		upTo(end)
	}
	for _, hole := range u.Holes(span) {
		literal(hole.Start)
		start = hole.End
	}
	literal(span.End)
}
