package find

import "strings"

type byteSet [256]bool

func newByteSet(members string) (set byteSet) {
	for _, b := range []byte(members) {
		set[b] = true
	}
	return set
}

const digits = "0123456789"

var (
	letterSet = newByteSet(letters)
	digitSet  = newByteSet(digits)
	alnumSet  = newByteSet(letters + digits)
	wordSet   = newByteSet(letters + digits + "_")
	blankSet  = newByteSet(" \t")
	schemeSet = newByteSet(letters + digits + "+-.")
	keySet    = newByteSet(letters + digits + "_-.[]$%")
	quoteSet  = newByteSet("\"'`")
	// plainSet holds what never ends a URL, nor starts a placeholder or an escape.
	plainSet = newByteSet(letters + digits + "/-._~:=?")
)

// skip returns the first offset from i on that holds no member.
func (set *byteSet) skip(s string, i int) int {
	for i < len(s) && set[s[i]] {
		i++
	}
	return i
}

// skipBack returns where the run of members that ends at i starts, looking no
// further than a name could be long.
func (set *byteSet) skipBack(s string, i int) int {
	for floor := max(0, i-256); i > floor && set[s[i-1]]; {
		i--
	}
	return i
}

// at returns s[i], or 0 outside s.
func at(s string, i int) byte {
	if i < 0 || i >= len(s) {
		return 0
	}
	return s[i]
}

func oneOf(b byte, members string) bool { return strings.IndexByte(members, b) >= 0 }

func hasAnyPrefix(s string, prefixes ...string) bool {
	for _, prefix := range prefixes {
		if strings.HasPrefix(s, prefix) {
			return true
		}
	}
	return false
}

func hasPrefixFold(s, prefix string) bool {
	return len(s) >= len(prefix) && strings.EqualFold(s[:len(prefix)], prefix)
}

func hasSuffixFold(s, suffix string) bool {
	return len(s) >= len(suffix) && strings.EqualFold(s[len(s)-len(suffix):], suffix)
}

// StartsParameter reports whether s starts with "key=".
func StartsParameter(s string) bool {
	end := keySet.skip(s[:min(len(s), 256)], 0)
	return end > 0 && at(s, end) == '='
}

// hasParameter reports whether "key=" follows some separator in s.
func hasParameter(s string, separator byte) bool {
	for i := range len(s) {
		if s[i] == separator && StartsParameter(s[i+1:]) {
			return true
		}
	}
	return false
}

// EndsAsFile reports whether the path of s ends as a file's name does.
func EndsAsFile(s string) bool {
	if end := strings.IndexAny(s, "?#"); end >= 0 {
		s = s[:end]
	}
	dot := alnumSet.skipBack(s, len(s)) - 1
	extension := s[dot+1:]
	return dot > 0 && s[dot] == '.' && !oneOf(s[dot-1], "./ ") && len(extension) <= 5 &&
		strings.Trim(extension, digits) != ""
}
