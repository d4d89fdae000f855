// Package charset reads and writes escapes in encodings other than UTF-8.
package charset

import (
	"fmt"
	"io"
	"strings"
	"unicode/utf8"

	xencoding "golang.org/x/text/encoding"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/runes"
	"golang.org/x/text/transform"

	"github.com/urlenc/urlenc/encoding"
)

// A Charset is a legacy encoding. A nil one is UTF-8.
type Charset struct {
	Name     string
	encoding xencoding.Encoding
}

// Lookup returns the charset with a WHATWG label; nil for UTF-8 or an empty label.
func Lookup(label string) (*Charset, error) {
	if label == "" {
		return nil, nil
	}
	found, err := htmlindex.Get(label)
	if err == nil {
		switch name, _ := htmlindex.Name(found); name {
		case "utf-8":
			return nil, nil
		case "utf-16le", "utf-16be", "replacement": // no URL is ever written in these
		default:
			return &Charset{name, found}, nil
		}
	}
	return nil, fmt.Errorf("unknown charset %q (choose a WHATWG label such as utf-8, gbk, big5, shift_jis, euc-jp, euc-kr, "+
		"windows-1251, windows-1252, windows-1256)", label)
}

// FromUTF8 returns a reader of the text r in the charset. It fails on a character that the charset lacks.
func (c *Charset) FromUTF8(r io.Reader) io.Reader {
	if c == nil {
		return r
	}
	return transform.NewReader(r, explained{c.encoding.NewEncoder(), c.Name})
}

// explained names the character on which an encoder fails.
type explained struct {
	transform.Transformer
	name string
}

func (e explained) Transform(dst, src []byte, atEOF bool) (nDst, nSrc int, err error) {
	nDst, nSrc, err = e.Transformer.Transform(dst, src, atEOF)
	if _, lacking := err.(interface{ Replacement() byte }); lacking {
		r, _ := utf8.DecodeRune(src[nSrc:])
		err = fmt.Errorf("%s has no character %#U", e.name, r)
	}
	return nDst, nSrc, err
}

// Decode returns a reader of the text that the escapes in r spell. It fails on bytes that the charset does not define.
func (c *Charset) Decode(r io.Reader, decoding encoding.Decoding) io.Reader {
	if c == nil {
		return decoding.NewDecoder(r)
	}
	// Raw characters take the same way back as escaped ones.
	bytes := decoding.NewDecoder(c.FromUTF8(r))
	return transform.NewReader(bytes, transform.Chain(c.encoding.NewDecoder(), lossless{name: c.Name}))
}

// lossless fails on the U+FFFD that a decoder silently puts for bad input.
type lossless struct {
	transform.NopResetter
	name string
}

var dropReplacement = runes.Remove(runes.Predicate(func(r rune) bool { return r == utf8.RuneError }))

func (l lossless) Transform(dst, src []byte, atEOF bool) (nDst, nSrc int, err error) {
	if nDst, nSrc, err = dropReplacement.Transform(dst, src, atEOF); nDst != nSrc {
		return 0, 0, fmt.Errorf("the escapes are not valid %s", l.name)
	}
	return nDst, nSrc, err
}

// DecodeText is [encoding.Decoding.DecodeText], except that it reads a word in
// the charset when its escapes are not UTF-8.
func (c *Charset) DecodeText(s string, decoding encoding.Decoding) string {
	if c == nil || decoding == encoding.DecodeReadable || utf8.ValidString(decoding.Decode(s)) {
		return decoding.DecodeText(s)
	}
	var b strings.Builder
	for s != "" {
		// No charset has these as the second byte of a character.
		end := strings.IndexAny(s, "&=/?# \t\r\n") + 1
		if end == 0 {
			end = len(s)
		}
		b.WriteString(c.decodeWord(s[:end], decoding))
		s = s[end:]
	}
	return b.String()
}

func (c *Charset) decodeWord(word string, decoding encoding.Decoding) string {
	if !utf8.ValidString(decoding.Decode(word)) {
		raw, err := c.encoding.NewEncoder().String(word)
		if err == nil {
			decoded, err := c.encoding.NewDecoder().String(decoding.Decode(raw))
			if err == nil && !strings.ContainsRune(decoded, utf8.RuneError) {
				return decoded
			}
		}
	}
	return decoding.DecodeText(word)
}
