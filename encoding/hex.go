package encoding

import (
	"unicode/utf8"
)

const hexDigits = "0123456789abcdefABCDEF"

// isPair marks the entries of pairValues that are two hex digits.
const isPair = 0x100

// pairValues has the byte that each two characters spell, first character
// lowest. Only the few cache lines of valid pairs are ever in use.
var pairValues [1 << 16]uint16

var hexSet = newByteSet(hexDigits)

func init() {
	value := func(index int) uint16 { return uint16(index - index/16*6) }
	for i, high := range []byte(hexDigits) {
		for j, low := range []byte(hexDigits) {
			pairValues[uint16(high)|uint16(low)<<8] = isPair | value(i)<<4 | value(j)
		}
	}
}

func hexPair(high, low byte) uint16 { return pairValues[uint16(high)|uint16(low)<<8] }

// IsHex reports whether b is a hexadecimal digit.
func IsHex(b byte) bool { return hexSet[b] }

// EscapeAt reports whether a valid %XX starts at s[i].
func EscapeAt(s string, i int) bool {
	return i >= 0 && i+2 < len(s) && s[i] == '%' && hexPair(s[i+1], s[i+2]) != 0
}

// escapedRune reads one character spelled in escapes at the start of s. Its
// size is 0 when they are not UTF-8; cut says that more input could change that.
func escapedRune(s string) (r rune, size int, cut bool) {
	var spelled [utf8.UTFMax]byte
	n := 0
	for n < len(spelled) && !utf8.FullRune(spelled[:n]) {
		if !EscapeAt(s, 3*n) {
			return 0, 0, len(s) < 3*n+3
		}
		spelled[n] = byte(hexPair(s[3*n+1], s[3*n+2]))
		n++
	}
	if r, n = utf8.DecodeRune(spelled[:n]); r == utf8.RuneError && n == 1 {
		return 0, 0, false
	}
	return r, 3 * n, false
}

// EndsMidCharacter reports whether s ends with some, but not all, of the escapes
// of one UTF-8 character.
func EndsMidCharacter(s string) bool {
	for i := len(s) - 3; i > len(s)-3*utf8.UTFMax && EscapeAt(s, i); i -= 3 {
		if _, _, cut := escapedRune(s[i:]); cut {
			return true
		}
	}
	return false
}
