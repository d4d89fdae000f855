package encoding

import (
	"iter"
	"strings"
)

// Repair encodes a whole URL part by part, each with the set that fits it. It
// keeps valid escapes, IPv6 brackets, the host's letters and placeholders. A
// second run changes nothing.
func Repair(url string) string {
	url = replaceSurrogates(url)
	// Escaping a delimiter can unmake the placeholder beside it, so go on until nothing is left.
	for range MaxLayers {
		masked := Template{}.Mask(url)
		var b strings.Builder
		done := 0
		for start, end := range Unsafe(masked, Split(masked)) {
			b.WriteString(url[done:start])
			b.WriteString(All.Encode(url[start:end]))
			done = end
		}
		if done == 0 {
			break
		}
		url = b.String() + url[done:]
	}
	return url
}

// Unsafe yields the start and end of each run of bytes that [Repair] escapes,
// given a masked URL and its pieces.
func Unsafe(masked string, pieces []Piece) iter.Seq2[int, int] {
	scheme, _ := leadingScheme(masked)
	web := strings.EqualFold(scheme, "http") || strings.EqualFold(scheme, "https")
	return func(yield func(int, int) bool) {
		for _, piece := range pieces {
			// Browsers escape an apostrophe in a web query.
			noApostrophe := web && (piece.Part == Key || piece.Part == Value)
			start := piece.Start
			for i := start; i <= piece.End; i++ {
				if i < piece.End && (!piece.Part.Permits(masked[i]) && !EscapeAt(masked, i) || noApostrophe && masked[i] == '\'') {
					continue
				}
				if start < i && !yield(start, i) {
					return
				}
				start = i + 1
			}
		}
	}
}
