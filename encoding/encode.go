package encoding

import (
	"encoding/binary"
	"slices"
	"strings"
)

type bytesOrString interface{ ~string | ~[]byte }

const lengthShift = 30

// A table says what each byte encodes to.
type table struct {
	// output holds up to three bytes, first byte lowest, with their count on top.
	output  [256]uint32
	changes [256]uint8
}

func newTable(kept string, spaceAsPlus bool) (t table) {
	const hex = "0123456789ABCDEF"
	for b := range t.output {
		t.output[b] = '%' | uint32(hex[b>>4])<<8 | uint32(hex[b&15])<<16 | 3<<lengthShift
		t.changes[b] = 1
	}
	for _, b := range []byte(kept) {
		t.output[b], t.changes[b] = uint32(b)|1<<lengthShift, 0
	}
	if spaceAsPlus {
		t.output[' '] = '+' | 1<<lengthShift
	}
	return t
}

// Masking an index with encodeMask lets the compiler drop its bounds check.
const (
	encodeMask  = 511
	encodeBlock = encodeMask / 3 &^ 7
)

type encodeBuffer [encodeMask + 3*8 + 4]byte

// put stores a whole entry whatever its length; the next store overlaps the excess.
func (out *encodeBuffer) put(at uint, entry uint32) uint {
	binary.LittleEndian.PutUint32(out[at:at+4:at+4], entry)
	return at + uint(entry>>lengthShift)
}

// encodeInto is the one encoding kernel. It takes at most encodeBlock bytes.
func encodeInto[T bytesOrString](out *encodeBuffer, t *table, src T) []byte {
	var n uint
	i := 0
	for ; i < len(src)-7; i += 8 {
		eight := src[i : i+8]
		n = out.put(n&encodeMask, t.output[eight[0]])
		n = out.put(n, t.output[eight[1]])
		n = out.put(n, t.output[eight[2]])
		n = out.put(n, t.output[eight[3]])
		n = out.put(n, t.output[eight[4]])
		n = out.put(n, t.output[eight[5]])
		n = out.put(n, t.output[eight[6]])
		n = out.put(n, t.output[eight[7]])
	}
	for ; i < len(src); i++ {
		n = out.put(n&encodeMask, t.output[src[i]])
	}
	return out[:n]
}

// cleanPrefix returns len(src) if encoding leaves it alone, and otherwise an
// offset up to seven bytes before the first change.
func cleanPrefix[T bytesOrString](t *table, src T) int {
	c, clean := &t.changes, 0
	for ; clean < len(src)-7; clean += 8 {
		if b := src[clean : clean+8]; c[b[0]]|c[b[1]]|c[b[2]]|c[b[3]]|c[b[4]]|c[b[5]]|c[b[6]]|c[b[7]] != 0 {
			return clean
		}
	}
	for i := clean; i < len(src); i++ {
		if c[src[i]] != 0 {
			return clean
		}
	}
	return len(src)
}

func (t *table) appendEncode(dst, src []byte) []byte {
	clean := cleanPrefix(t, src)
	dst = append(slices.Grow(dst, len(src)), src[:clean]...)
	var out encodeBuffer
	for block := range slices.Chunk(src[clean:], encodeBlock) {
		dst = append(dst, encodeInto(&out, t, block)...)
	}
	return dst
}

func (t *table) encode(s string) string {
	done := cleanPrefix(t, s)
	if done == len(s) {
		return s
	}
	s = replaceSurrogates(s)
	var out encodeBuffer
	if len(s) <= encodeBlock {
		return string(encodeInto(&out, t, s))
	}
	var b strings.Builder
	b.Grow(done + t.estimate(s[done:]))
	b.WriteString(s[:done])
	for ; done < len(s); done += encodeBlock {
		b.Write(encodeInto(&out, t, s[done:min(done+encodeBlock, len(s))]))
	}
	return b.String()
}

// estimate samples s for a length that its encoded form will rarely exceed:
// counting exactly would cost half as much as encoding.
func (t *table) estimate(s string) int {
	step, total := len(s)>>10|1, 0
	for i := 0; i < len(s); i += step {
		total += int(t.output[s[i]] >> lengthShift)
	}
	return min(total*step+len(s)/8, 3*len(s))
}

// replaceSurrogates turns each three-byte surrogate into U+FFFD.
func replaceSurrogates(s string) string {
	var replaced []byte
	for i := 0; ; i++ {
		next := strings.IndexByte(s[i:], 0xED)
		if next < 0 {
			break
		}
		if i += next; i+2 < len(s) && s[i+1]&0xE0 == 0xA0 && s[i+2]&0xC0 == 0x80 {
			if replaced == nil {
				replaced = []byte(s)
			}
			copy(replaced[i:], "\uFFFD")
		}
	}
	if replaced == nil {
		return s
	}
	return string(replaced)
}
