package encoding

import "unicode/utf8"

// An Escape is one row of an escape table.
type Escape struct {
	Text    string // the character, or one byte that is not UTF-8
	Rune    rune   // its code point; U+FFFD for such a byte
	Count   int
	Encoded string
}

// Escapes lists each distinct character of s that the mode changes, in order
// of first appearance.
func (m Mode) Escapes(s string) []Escape {
	s = replaceSurrogates(s)
	var rows []Escape
	// Both hold a row's index plus one.
	var byteRows [256]int
	runeRows := map[rune]int{}
	for i := 0; i < len(s); {
		if m.Keeps(s[i]) {
			i++
			continue
		}
		r, size := utf8.DecodeRuneInString(s[i:])
		row := byteRows[s[i]]
		if size > 1 {
			row = runeRows[r]
		}
		if row == 0 {
			char := s[i : i+size]
			rows = append(rows, Escape{Text: char, Rune: r, Encoded: m.Encode(char)})
			if row = len(rows); size > 1 {
				runeRows[r] = row
			} else {
				byteRows[s[i]] = row
			}
		}
		rows[row-1].Count++
		i += size
	}
	return rows
}

// Stats measures an encoding.
type Stats struct {
	Characters int // code points in
	Bytes      int // bytes in
	Length     int // characters out
	Escaped    int // code points that changed
}

// Growth returns the length out for each character in; 1 for no input.
func (s Stats) Growth() float64 {
	if s.Characters == 0 {
		return 1
	}
	return float64(s.Length) / float64(s.Characters)
}

// Stats measures what [Mode.Encode] does to s.
func (m Mode) Stats(s string) Stats { return modes[m].whole.stats(s) }

// LineStats measures what [Mode.EncodeLines] does to s.
func (m Mode) LineStats(s string) Stats { return modes[m].lines.stats(s) }

func (t *table) stats(s string) Stats {
	s = replaceSurrogates(s)
	stats := Stats{Characters: utf8.RuneCountInString(s), Bytes: len(s)}
	changed := 0
	for i := range len(s) {
		stats.Length += int(t.output[s[i]] >> lengthShift)
		changed += int(t.changes[s[i]])
	}
	// Every kept byte is a whole character.
	stats.Escaped = stats.Characters - (len(s) - changed)
	return stats
}
