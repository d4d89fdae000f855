package host

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/urlenc/urlenc/server/internal/cases"
	"github.com/urlenc/urlenc/server/internal/text"
)

// readWhole notes every block start, and never leaps.
func readWhole(content, name string) *File {
	f := newFile(content, named(name), 0)
	f.spacing = 1
	f.read(&query{spans: []text.Span{f.All()}, until: len(content), visit: func(*Value) bool { return false }}, 0)
	return f
}

func checkInheriting(t *testing.T, name, before, after string) *File {
	t.Helper()
	heir := newFile(after, named(name), 0)
	heir.Inherit(readWhole(before, name))
	starts := readWhole(after, name).restarts
	for _, offset := range heir.restarts {
		if _, found := slices.BinarySearch(starts, offset); !found {
			head, tail := sharedEnds(before, after)
			t.Fatalf("%s: %d is no block start after %q became %q at %d, in %q", name, offset,
				before[head:len(before)-tail], after[head:len(after)-tail], head, after[max(0, offset-200):min(len(after), offset+200)])
		}
	}
	if !slices.IsSorted(heir.restarts) {
		t.Fatalf("%s: restarts are out of order", name)
	}
	return heir
}

func TestInheritedRestartsAreBlockStarts(t *testing.T) {
	all := cases.All()
	gaps := []string{"", strings.Repeat("\n", 5<<10), strings.Repeat("word word word word\n", 256), strings.Repeat("// a comment here\n", 300),
		strings.Repeat("# a comment here\n", 300), strings.Repeat("a,b;", 1300)}
	for _, name := range allLanguages() {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			random := rand.New(rand.NewPCG(3, 4))
			piece := func() string { return jumble(random, all, random.IntN(4)) }
			for range 100 {
				above := piece() + gaps[random.IntN(len(gaps))] + piece()
				below := piece() + gaps[random.IntN(len(gaps))] + piece() + gaps[2]
				checkInheriting(t, name, above+piece()+below, above+piece()+below)
			}
		})
	}
}

func TestAnEditChangesBlocksFarFromIt(t *testing.T) {
	lines := strings.Repeat("word word word word\n", 4000)
	for _, c := range []struct{ name, above, typed, below string }{
		{"md", "---\n" + lines[:60_000], "---\n", lines},
		{"astro", "---\n" + strings.Repeat("<p>word</p>\n", 9000), "---\n", lines},
		{"md", lines + "\n`a\n" + lines, "`\n", lines},
		{"md", lines + "\nsee <a b=c\n" + lines, ">\n", lines},
		{"md", lines + "\n{% a 'b'\n" + lines, "%}\n", lines},
		{"env", lines + "A=\"a\n" + lines, "\"\n", lines},
		{"html", lines + "{# a\n" + strings.Repeat("<p>word</p>\n", 2000), "#}", lines},
		{"js", lines + "a = /[" + strings.Repeat("b,", 9000), "]/", "\n" + lines},
		{"md", lines, "```\n", lines},
		{"js", lines + "'a'\n" + strings.Repeat("// comment\n", 200), "+ 'b'\n", lines},
		{"js", lines + "'a'\n" + strings.Repeat("// comment\n", 2000), "+ 'b'\n", lines},
		{"yaml", lines + "key: a\n" + strings.Repeat("\n", 9000), "  b\n", lines},
		{"erb", lines + "<% a\n" + strings.Repeat("<p>word</p>\n", 2000), "%>", lines},
		{"css", lines + "a{b:url(" + strings.Repeat("c;", 9000), ")", "\n" + lines},
	} {
		checkInheriting(t, c.name, c.above+c.below, c.above+c.typed+c.below)
		checkInheriting(t, c.name, c.above+c.typed+c.below, c.above+c.below)
	}
}

func TestAKeystrokeKeepsRestartsOnBothSides(t *testing.T) {
	lines := strings.Repeat("- word word word\n", 10_000)
	heir := checkInheriting(t, "md", lines+lines, lines+"x"+lines)
	if first, last := heir.restartBefore(len(lines)/2), heir.restartBefore(len(heir.Text)); first < len(lines)/2-20 || last < len(heir.Text)-20 {
		t.Errorf("reading would start at %d and %d, of %d", first, last, len(heir.Text))
	}
}

func TestOnlyALongBlockCountsAsOne(t *testing.T) {
	above, long := strings.Repeat("function a() {\n}\n", 20_000)+"get(`https://h/?q=${q}`);\n", "s = `"+strings.Repeat("text\n", 80_000)+"`;\n"
	for offset, want := range map[int]bool{len(above) - 6: false, len(above) + 6: true, len(above+long) - 6: true, len(above+long) + 1: false} {
		for _, f := range []*File{newFile(above+long+above, named("js"), 0), readWhole(above+long+above, "js")} {
			if f.IsInLongBlock(offset) != want {
				t.Errorf("at %d of %d with %d restarts it is not %v", offset, len(f.Text), len(f.restarts), want)
			}
		}
	}
}
