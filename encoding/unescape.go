package encoding

import (
	"encoding/binary"
	"math/bits"

	"github.com/urlenc/urlenc/encoding/internal/scan"
)

// A block is decoded between fixed arrays, so that an index of one byte needs
// no bounds check and short runs can be copied a fixed width at a time.
const (
	unescapeBlock = 240
	denseRun      = 24
	everyByte     = 0x0101010101010101
)

type unescapeArray [256 + denseRun]byte

type unescaper struct{ in, out, percents unescapeArray }

func (a *unescapeArray) word(at uint8, offset int) uint64 {
	return binary.LittleEndian.Uint64((*[denseRun]byte)(a[at:])[offset:])
}

func (a *unescapeArray) setWord(at uint8, offset int, word uint64) {
	binary.LittleEndian.PutUint64((*[denseRun]byte)(a[at:])[offset:], word)
}

// pair looks up the two characters after the % at at+offset.
func (a *unescapeArray) pair(at uint8, offset int) uint16 {
	return scan.HexPair(a[int(at)+offset+1], a[int(at)+offset+2])
}

// equalBytes sets the top bit of each byte of word that equals the ASCII character b.
func equalBytes(word uint64, b byte) uint64 {
	const low = everyByte * 0x7F
	return ^((word&low ^ everyByte*uint64(b)) + low | word) &^ low
}

// percentBits has a bit for each % in word. Being cheaper than equalBytes, it also
// takes the $ of "%$" for one, but that % is stray and so gets a second pass anyway.
func percentBits(word uint64) uint64 {
	word ^= everyByte * '%'
	return (word - everyByte) &^ word & (everyByte * 0x80) * 0x0002040810204081 >> 56
}

// bitPlaces describes a word that has a % wherever its index has a bit.
var bitPlaces = func() (table [256]struct {
	places             uint64 // a byte each
	count, decodedSize uint8
}) {
	table[0].decodedSize = 8
	for set := 1; set < len(table); set++ {
		rest := table[set&(set-1)]
		table[set].places = rest.places<<8 | uint64(bits.TrailingZeros(uint(set)))
		table[set].count, table[set].decodedSize = rest.count+1, rest.decodedSize-2
	}
	return table
}()

// unescapeNext decodes one layer of the first block of src, and returns the
// result and the rest of src.
func unescapeNext[T bytesOrString](u *unescaper, src T, plusIsSpace bool) ([]byte, T) {
	size := uint8(min(len(src), unescapeBlock))
	loaded := uint8(copy(u.in[:255], src))
	*(*[denseRun]byte)(u.in[loaded:]) = [denseRun]byte{}
	for at := uint8(0); plusIsSpace && at < min(loaded, unescapeBlock+8); at += 8 {
		word := u.in.word(at, 0)
		u.in.setWord(at, 0, word^equalBytes(word, '+')>>7*('+'^' '))
	}
	var written, read uint8
	if size == unescapeBlock {
		written, read = u.unescapeDense(size)
	}
	if read < size {
		written, read = u.unescapeSparse(written, read, size)
	}
	return u.out[:written], src[read:]
}

// unescapeSparse decodes the rest of a block. The last escape may end past size.
func (u *unescaper) unescapeSparse(written, read, size uint8) (uint8, uint8) {
	saved := read - written
	count := u.listPercents(&u.in, read, size, saved)
	if !u.unescapeListed(count, saved) {
		// That pass may have spoilt the whole block, so start over without the stray percents.
		valid := u.in
		for _, at := range u.percents[:count] {
			if u.in.pair(at, 0) == 0 {
				valid[at] = 0
			}
		}
		count, saved = u.listPercents(&valid, 0, size, 0), 0
		u.unescapeListed(count, saved)
	}
	if count > 0 {
		size = max(size, u.percents[count-1]+3)
	}
	return size - saved - 2*count, size
}

// listPercents notes where marks has a %, and moves each word of the block to
// where the escapes before it will leave it. Like unescapeListed, it has no
// branch that depends on the text.
func (u *unescaper) listPercents(marks *unescapeArray, read, size, saved uint8) (count uint8) {
	to := read - saved
	u.out.setWord(to, 0, u.in.word(read, 0))
	for at := read; at < size; at += 8 {
		// An escape before this word ends within two bytes of its start.
		u.out.setWord(to, 2, u.in.word(at, 2))
		found := &bitPlaces[percentBits(marks.word(at, 0))]
		u.percents.setWord(count, 0, found.places+everyByte*uint64(at))
		count, to = count+found.count, to+found.decodedSize
	}
	return count
}

// unescapeListed writes the byte of each listed escape and moves the word after
// it back into line. It reports whether all were valid.
func (u *unescaper) unescapeListed(count, saved uint8) bool {
	all := uint16(scan.IsPair)
	for _, at := range u.percents[:count] {
		value, to := u.in.pair(at, 0), at-saved
		u.out[to] = byte(value)
		*(*[8]byte)(u.out[int(to)+1:]) = [8]byte(u.in[int(at)+3:])
		all, saved = all&value, saved+2
	}
	return all != 0
}

// unescapeDense decodes the start of a block for as long as it is nearly all
// escapes, as text in most scripts is.
func (u *unescaper) unescapeDense(size uint8) (written, read uint8) {
	const third, percents = 0x00FF0000FF0000FF, everyByte * '%'
	in, out := &u.in, &u.out
	for interruptions := 0; read < size; {
		if ((in.word(read, 0)^percents)|(in.word(read, 9)^percents)|(in.word(read, 15)^percents))&third == 0 {
			a, b, c, d := in.pair(read, 0), in.pair(read, 3), in.pair(read, 6), in.pair(read, 9)
			e, f, g, h := in.pair(read, 12), in.pair(read, 15), in.pair(read, 18), in.pair(read, 21)
			if a&b&c&d&e&f&g&h == 0 {
				break
			}
			to := (*[8]byte)(out[written:])
			to[0], to[1], to[2], to[3], to[4], to[5], to[6], to[7] = byte(a), byte(b), byte(c), byte(d), byte(e), byte(f), byte(g), byte(h)
			written, read, interruptions = written+8, read+denseRun, 0
			continue
		}
		interruptions++
		if interruptions > 2 || read == 0 {
			break
		}
		// Step over the last escapes of a word, and the punctuation after it.
		for ; in[read] == '%' && in.pair(read, 0) != 0; written, read = written+1, read+3 {
			out[written] = byte(in.pair(read, 0))
		}
		run := min(uint8(bits.TrailingZeros64(equalBytes(in.word(read, 0), '%'))/8), size-min(size, read))
		out.setWord(written, 0, in.word(read, 0))
		written, read = written+run, read+run
	}
	return written, read
}
