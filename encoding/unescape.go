package encoding

import (
	"encoding/binary"
	"math/bits"
	"unicode/utf8"
)

// notHex keeps a pair's value above 0xFF when either digit is missing.
const notHex = 0x100

var hexValue = func() (values [256]uint16) {
	for b := range values {
		values[b] = notHex
	}
	for v := range uint16(16) {
		values["0123456789abcdef"[v]], values["0123456789ABCDEF"[v]] = v, v
	}
	return values
}()

func hexPair(high, low byte) uint16 { return hexValue[high]<<4 | hexValue[low] }

// IsHex reports whether b is a hexadecimal digit.
func IsHex(b byte) bool { return hexValue[b] != notHex }

// EscapeAt reports whether a valid %XX starts at s[i].
func EscapeAt(s string, i int) bool {
	return i >= 0 && i+2 < len(s) && s[i] == '%' && hexPair(s[i+1], s[i+2]) < notHex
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

// A block is decoded between fixed arrays, so that an index of one byte needs
// no bounds check and short runs can be copied a fixed width at a time.
const (
	unescapeBlock = 192
	shortRun      = 16
	everyByte     = 0x0101010101010101
	everyThird    = 0x9249249249249249 >> 3 // 21 escapes in a row
)

type unescapeArray [256 + shortRun]byte

type unescaper struct{ in, out unescapeArray }

// equalBytes sets the top bit of each byte of word that equals b.
func equalBytes(word uint64, b byte) uint64 {
	const low = everyByte * 0x7F
	word ^= everyByte * uint64(b)
	return ^(word&low + low | word | low)
}

// percents returns a bit for each '%' in the 64 bytes from base.
func (in *unescapeArray) percents(base uint8) uint64 {
	window := (*[64]byte)(in[base:])
	eight := func(at int) uint64 {
		return equalBytes(binary.LittleEndian.Uint64(window[at:]), '%') * 0x0002040810204081 >> 56 << at
	}
	return eight(0) | eight(8) | eight(16) | eight(24) | eight(32) | eight(40) | eight(48) | eight(56)
}

func (in *unescapeArray) plusToSpace(size int) {
	for at := 0; at < size; at += 8 {
		word := binary.LittleEndian.Uint64(in[at:])
		binary.LittleEndian.PutUint64(in[at:], word^equalBytes(word, '+')>>7*('+'^' '))
	}
}

// unescapeNext decodes one layer of the first block of src, and returns the
// result and the rest of src.
func unescapeNext[T bytesOrString](u *unescaper, src T, plusIsSpace bool) ([]byte, T) {
	size := min(len(src), unescapeBlock)
	if loaded := copy(u.in[:unescapeBlock+2], src); loaded < unescapeBlock+2 {
		clear(u.in[loaded:])
	}
	if plusIsSpace {
		u.in.plusToSpace(size)
	}
	written, read := u.unescape(uint8(size))
	return u.out[:written], src[read:]
}

// unescape is the one decoding kernel. An escape may end two bytes past size.
func (u *unescaper) unescape(size uint8) (written, read uint8) {
	in, out := &u.in, &u.out
	for base := uint8(0); base < size; base += 64 {
		found := in.percents(base)
		if lead := read - base; lead < 3 && found>>lead&(1<<63-1) == everyThird && u.denseRun(written, read) {
			found &^= everyThird << lead
			written, read = written+21, read+63
		}
		for ; found != 0; found &= found - 1 {
			at := base + uint8(bits.TrailingZeros64(found))
			value := hexPair(in[uint(at)+1], in[uint(at)+2])
			if value >= notHex {
				continue
			}
			run := at - read
			*(*[shortRun]byte)(out[written:]) = [shortRun]byte(in[read:])
			for copied := uint8(shortRun); copied < run; copied += shortRun {
				*(*[shortRun]byte)(out[written+copied:]) = [shortRun]byte(in[read+copied:])
			}
			written += run
			out[written] = byte(value)
			written, read = written+1, at+3
		}
	}
	if read < size {
		written += uint8(copy(out[written:], in[read:size]))
		read = size
	}
	return written, read
}

// denseRun decodes 21 adjacent escapes, as whole words of most scripts are,
// and reports whether all were valid.
func (u *unescaper) denseRun(written, read uint8) bool {
	in, out := (*[63]byte)(u.in[read:]), (*[21]byte)(u.out[written:])
	var all uint16
	for i := range 7 {
		a, b, c := hexPair(in[9*i+1], in[9*i+2]), hexPair(in[9*i+4], in[9*i+5]), hexPair(in[9*i+7], in[9*i+8])
		out[3*i], out[3*i+1], out[3*i+2] = byte(a), byte(b), byte(c)
		all |= a | b | c
	}
	return all < notHex
}
