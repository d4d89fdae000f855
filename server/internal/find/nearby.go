package find

import (
	"sync/atomic"

	"github.com/urlenc/urlenc/server/internal/host"
	"github.com/urlenc/urlenc/server/internal/text"
)

// A line is scanned from its start, and one request asks about one place many times.
// So in a long value the URLs around the latest place are kept.

const (
	longValue   = 64 << 10
	nearbyReach = 4 << 10
)

type nearbyURLs struct {
	value *host.Value
	span  text.Span // of its text
	urls  []*URL
}

type nearbyKey struct{}

// nearby returns at least the URLs of a long value that touch wanted. Other requests may share them.
func nearby(v *host.Value, wanted text.Span) []*URL {
	latest := host.Remembered(v.File(), nearbyKey{}, func() *atomic.Pointer[nearbyURLs] { return &atomic.Pointer[nearbyURLs]{} })
	if known := latest.Load(); known != nil && known.value == v && known.span.Covers(wanted) {
		return known.urls
	}
	near := &nearbyURLs{value: v}
	near.span = text.Span{Start: wanted.Start - nearbyReach, End: wanted.End + nearbyReach}.Within(text.Span{End: len(v.Text)})
	inFile := v.InFile(near.span)
	s := newScanner(v)
	s.scanLines(near.span, func(u *URL) bool {
		if u.Touches(inFile) {
			u.Pieces() // which writes, the first time
			near.urls = append(near.urls, u)
		}
		return u.at <= near.span.End
	})
	latest.Store(near)
	return near.urls
}
