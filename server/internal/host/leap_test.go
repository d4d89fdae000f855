package host

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/urlenc/urlenc/server/internal/text"
)

var leapPieces = []string{
	"a {\n", "a {\n", "f(a, b => {\n", "a {\r\n", "}\n", "})\n", "\n", "f(", ")", ",", ";", " ", "a", "'s'", `"s"`, `"`, "'", "`", "${", "}", `"""`,
	" + ", "+", "+ f(", "/*", "*/", "/*/", "*/*", "//", "/", "\\", "\\\n", "<a>", "</a>", "<a href=\"b c\"/>", "<", "if (a) ", `"MARK"`, "MARK",
}

func findTestMark(s string, from int) int {
	if n := strings.Index(s[from:], "MARK"); n >= 0 {
		return from + n
	}
	return len(s)
}

func describeAll(f *File, within text.Span) (all []string) {
	for v := range f.Values(within, findTestMark) {
		all = append(all, describe(v))
	}
	return all
}

func TestLeapingChangesNoAnswer(t *testing.T) {
	for _, name := range []string{"js", "ts", "go", "java"} {
		random := rand.New(rand.NewPCG(5, 6))
		leaping, walking := named(name), *named(name)
		walking.read = func(r *reader, from int) {
			l := newLexer(r, leaping.grammar)
			l.nextLeap, r.statement = len(r.src), from
			l.code(from, "")
		}
		for round := range 20_000 {
			var b strings.Builder
			for range 2 + round%30 {
				b.WriteString(leapPieces[random.IntN(len(leapPieces))])
			}
			content := b.String() + "\nformat(\n\"MARK\")"
			within := text.Span{Start: random.IntN(2) * random.IntN(len(content)), End: len(content)}
			got, want := describeAll(newFile(content, leaping, 0), within), describeAll(newFile(content, &walking, 0), within)
			if !slices.Equal(got, want) {
				t.Fatalf("%s: %q from %d\nleaping: %q\nwalking: %q", name, content, within.Start, got, want)
			}
		}
	}
}

func TestPlainCodeIsLeapt(t *testing.T) {
	f := newFile(strings.Repeat("func a() {\n\tb(\"c\") // d\n}\n", 10_000)+`"MARK"`, named("go"), 0)
	f.spacing = 1
	if found := describeAll(f, f.All()); len(found) != 1 || len(f.restarts) > 100 {
		t.Errorf("found %q at %d block starts", found, len(f.restarts))
	}
}
