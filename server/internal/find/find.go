// Package find says where the URLs are in the values that [host] reads.
//
// Where the grammar says that a value is an address, the URL is all of it.
// In any other, an anchor such as "://" shows one, and a walk finds its end.
package find

import (
	"iter"
	"slices"
	"strings"

	"github.com/urlenc/urlenc/server/internal/host"
	"github.com/urlenc/urlenc/server/internal/text"
)

// A Scope is how hard to look.
type Scope uint8

// The scopes.
const (
	Queries Scope = iota // URLs, and pieces with a query
	Paths                // also pieces that are only a path, which takes longer
)

// URLs yields the file's URLs that touch within. One inside a hole may come out of order.
func URLs(file *host.File, within text.Span, scope Scope) iter.Seq[*URL] {
	return readable(All(file, []text.Span{within}, scope))
}

// All is [URLs] with those that are too long, for one or more spans in order.
// It may give URLs between the spans too.
func All(file *host.File, spans []text.Span, scope Scope) iter.Seq[*URL] {
	hull := text.Span{Start: spans[0].Start, End: spans[len(spans)-1].End}
	return func(yield func(*URL) bool) {
		for v := range file.ValuesAt(spans, newMarkFinder(file.Text, scope)) {
			if !eachIn(v, hull, yield) {
				return
			}
		}
	}
}

// In yields the URLs of a value that touch within, a span of the file, in order.
func In(v *host.Value, within text.Span) iter.Seq[*URL] { return readable(allIn(v, within)) }

func readable(urls iter.Seq[*URL]) iter.Seq[*URL] {
	return func(yield func(*URL) bool) {
		urls(func(u *URL) bool { return u.IsTooLong || yield(u) })
	}
}

func allIn(v *host.Value, within text.Span) iter.Seq[*URL] {
	return func(yield func(*URL) bool) { eachIn(v, within, yield) }
}

// eachIn passes on the URLs of a value that touch within, and reports false once yield has.
func eachIn(v *host.Value, within text.Span, yield func(*URL) bool) (goesOn bool) {
	if !v.HoldsText() {
		return true
	}
	wanted := text.Span{End: len(v.Text)}
	if !within.Covers(v.Span) {
		wanted = v.FromFile(within)
	}
	found := false
	goesOn = true
	offer := func(u *URL) (isWorthGoingOn bool) {
		found = true
		goesOn = u.at > wanted.End || !u.Touches(within) || yield(u)
		return goesOn && u.at <= wanted.End
	}
	s := newScanner(v)
	if len(v.Text) > longValue && wanted.Len() <= nearbyReach {
		slices.Values(nearby(v, wanted))(offer)
	} else {
		s.scanLines(wanted, offer)
	}
	// A whole URL elsewhere in the value rules a piece out, whatever is asked about.
	if found || len(v.Text) > MaxURL || strings.Contains(v.Masked, "://") {
		return goesOn
	}
	u := s.piece()
	return u == nil || !u.Touches(within) || yield(u)
}
