package text_test

import (
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/urlenc/urlenc/server/internal/text"
)

var (
	units  = []text.Unit{text.UTF8, text.UTF16, text.UTF32}
	ending = regexp.MustCompile("\r\n|\r|\n")
)

func slowPosition(s string, offset int, unit text.Unit) text.Position {
	lines := ending.Split(s[:offset], -1)
	last := lines[len(lines)-1]
	column := map[text.Unit]int{text.UTF8: len(last), text.UTF16: len(utf16.Encode([]rune(last))), text.UTF32: len([]rune(last))}
	return text.Position{Line: len(lines) - 1, Column: column[unit]}
}

func randomText(random *rand.Rand, tokens int) string {
	var b strings.Builder
	for range tokens {
		b.WriteString([]string{"\n", "\r", "\r\n", "😀", "é", "中", "a", strings.Repeat("long ", 200)}[random.IntN(8)])
	}
	return b.String()
}

func boundary(s string, offset int) int {
	for offset > 0 && offset < len(s) && (!utf8.RuneStart(s[offset]) || s[offset-1:offset+1] == "\r\n") {
		offset--
	}
	return offset
}

func TestEditsKeepTextAndPositionsAcrossChunks(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	want := randomText(random, 600)
	doc := text.NewDocument(want)
	for step := range 400 {
		start := boundary(want, random.IntN(len(want)+1))
		end := boundary(want, min(len(want), start+random.IntN([]int{4, 4, 40000}[step%3])))
		inserted := randomText(random, random.IntN([]int{3, 3, 330}[step%3]))
		want = want[:start] + inserted + want[end:]
		doc = doc.Replace(text.Edit{Span: text.Span{Start: start, End: end}, New: inserted})
		if doc.String() != want {
			t.Fatalf("step %d: the text differs", step)
		}
		unit := units[random.IntN(3)]
		mapper := doc.Mapper(unit)
		for _, offset := range []int{len(want), boundary(want, random.IntN(len(want)+1))} {
			position := slowPosition(want, offset, unit)
			if got := mapper.Position(offset); got != position {
				t.Fatalf("step %d: offset %d is at %v, want %v", step, offset, got, position)
			}
			if got := mapper.Span(position, position).Start; got != offset {
				t.Fatalf("step %d: %v is offset %d, want %d", step, position, got, offset)
			}
		}
	}
}

func TestSpanSnapsAndClamps(t *testing.T) {
	const s = "😀ö\r\nb"
	for _, c := range []struct {
		unit     text.Unit
		from, to text.Position
		want     string
	}{
		{text.UTF16, text.Position{}, text.Position{Column: 1}, "😀"},
		{text.UTF8, text.Position{Column: 2}, text.Position{Column: 5}, "😀ö"},
		{text.UTF32, text.Position{Column: 1}, text.Position{Column: 3}, "ö"},
		{text.UTF16, text.Position{Line: 9}, text.Position{Column: 2}, "ö\r\nb"},
	} {
		if got := text.NewDocument(s).Mapper(c.unit).Span(c.from, c.to).Of(s); got != c.want {
			t.Errorf("%v: got %q", c, got)
		}
	}
}

func TestComposeEqualsApplyingInTurn(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	edits := func(s string) (list []text.Edit) {
		for at := random.IntN(4); at <= len(s); at += random.IntN(4) {
			end := min(len(s), at+random.IntN(3))
			list = append(list, text.Edit{Span: text.Span{Start: at, End: end}, New: "XYZ"[random.IntN(4):]})
			at = end
		}
		return list
	}
	for range 2000 {
		const s = "abcdefghij"
		first := edits(s)
		between := text.Apply(s, first)
		second := edits(between)
		if got, want := text.Apply(s, text.Compose(first, between, second)), text.Apply(between, second); got != want {
			t.Fatalf("%v then %v: %q, want %q", first, second, got, want)
		}
	}
}

func FuzzMapper(f *testing.F) {
	f.Add("a😀\r\né\xFF\r中", []byte{0, 2, 1, 1, 1, 9, 0, 1})
	f.Fuzz(func(t *testing.T, s string, numbers []byte) {
		for _, unit := range units {
			mapper := text.NewDocument(s).Mapper(unit)
			for n := numbers; len(n) >= 4; n = n[4:] {
				span := mapper.Span(text.Position{Line: int(n[0] % 4), Column: int(n[1])}, text.Position{Line: int(n[2] % 4), Column: int(n[3])})
				if utf8.ValidString(s) && !utf8.ValidString(span.Of(s)) {
					t.Fatalf("%v cuts a character", span)
				}
				for _, offset := range []int{span.End, span.Start} {
					if got, want := mapper.Position(offset), slowPosition(s, offset, unit); got != want {
						t.Fatalf("offset %d is at %v, want %v", offset, got, want)
					}
				}
			}
		}
	})
}
