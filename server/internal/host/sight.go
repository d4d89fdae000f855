package host

import (
	"sync"

	"github.com/urlenc/urlenc/server/internal/text"
)

// A sight lets a construct be of any length, and yet keeps the search for its closer linear:
// within text that one search has passed in vain, later ones look only a little ahead.
type sight struct {
	mu   sync.Mutex
	vain []text.Span // in order and apart, each from just after its opener
}

const shortSight = 4 << 10

// A search looks for a closer in s, and returns where it stopped.
type search func(s string) (stop int, found bool)

// closer runs the search for what opens at src[i], on as much of src as it needs and may have.
func (sight *sight) closer(src string, i int, look search) (stop int, found bool) {
	near := src[:min(len(src), i+shortSight)]
	stop, found = look(near)
	if stop < len(near) || len(near) == len(src) || sight.wasInVain(i) {
		return stop, found
	}
	stop, found = look(src)
	if !found {
		sight.mu.Lock()
		defer sight.mu.Unlock()
		sight.vain = append(sight.vain, text.Span{Start: i + 1, End: stop})
		if last := len(sight.vain) - 1; last > 0 && sight.vain[last-1].End > i {
			sight.vain = text.Merge(sight.vain)
		}
	}
	return stop, found
}

func (sight *sight) wasInVain(i int) bool {
	sight.mu.Lock()
	defer sight.mu.Unlock()
	return len(text.Overlapping(sight.vain, text.Span{Start: i, End: i + 1})) > 0
}
