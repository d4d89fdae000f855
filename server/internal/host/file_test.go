package host

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/urlenc/urlenc/server/internal/cases"
	"github.com/urlenc/urlenc/server/internal/text"
)

func describe(v *Value) string {
	if v == nil {
		return "nothing"
	}
	return fmt.Sprintf("%d %v %q %v %+v %v %v %v", v.Kind, v.Span, v.Text, v.Holes, v.Use, v.Certain, v.Direct, v.notes)
}

// allLanguages returns one name for each.
func allLanguages() (names []string) {
	seen := map[*language]bool{}
	for _, name := range slices.Sorted(maps.Keys(languages)) {
		if !seen[languages[name]] {
			names, seen[languages[name]] = append(names, name), true
		}
	}
	return names
}

var syntaxPieces = []string{
	"\n", "\n", "\n\n", "\r\n", "  ", "\t", "\"", "'", "`", "\"\"\"", "\\", "\\\n", "/*", "*/", "//", "# ", "(", ")", "{", "}", "[", "]", ",", ";", " + ", " . ",
	"${", "$(", "{{", "}}", "<%", "%>", "<?php ", "?>", "<a href=\"", "<script>", "</script>", "<p>", "<a b={", " {% ", " %}", "</", ">", "<!--", "-->", "<<E\n", "<<<E\n", "\nE\n",
	"```\n", "```sh\n", "---\n", "- ", "k: ", "k: |\n", "run: ", "K=", "@\"\n", "r#\"", "q{", "%w(", "/", "f", "%s", "%%", "curl ", "GET ", "###\n", "é", "$x", "@x",
}

// jumble returns text of all languages at once, as a file in the middle of an edit may hold.
func jumble(random *rand.Rand, all []cases.Case, pieces int) string {
	var b strings.Builder
	for range pieces {
		if random.IntN(6) == 0 {
			b.WriteString(all[random.IntN(len(all))].Text)
		} else {
			b.WriteString(syntaxPieces[random.IntN(len(syntaxPieces))])
		}
	}
	return b.String()
}

// checkReading requires that reading from any restart gives what reading from the top does, and that values map back into the file.
func checkReading(t *testing.T, name, content string, random *rand.Rand) {
	t.Helper()
	defer func() {
		if cause := recover(); cause != nil {
			t.Errorf("%s: %q", name, content)
			panic(cause)
		}
	}()
	read := newFile(content, named(name), 0)
	read.spacing = 1
	for v := range read.Values(read.All(), nil) {
		if all := v.InFile(text.Span{End: len(v.Text)}); len(v.Text) != len(v.Masked) || !read.All().Covers(v.rim) || v.Text != "" && !v.rim.Covers(all) || all.Len() < 0 {
			t.Fatalf("%s: %q has %s", name, content, describe(v))
		}
	}
	for range 8 {
		at := random.IntN(len(content) + 1)
		span := text.Span{Start: at, End: at}
		if fresh, restarted := describe(newFile(content, named(name), 0).At(span)[0]), describe(read.At(span)[0]); fresh != restarted {
			t.Fatalf("%s: %q at %d\nfrom the top:   %s\nfrom a restart: %s", name, content, at, fresh, restarted)
		}
	}
}

func TestReadingFromARestart(t *testing.T) {
	all := cases.All()
	for _, name := range allLanguages() {
		t.Run(name, func(t *testing.T) {
			random := rand.New(rand.NewPCG(1, 2))
			for round := range 600 {
				checkReading(t, name, jumble(random, all, 1+round/20), random)
			}
		})
	}
}

func FuzzReading(f *testing.F) {
	names := allLanguages()
	for i, c := range cases.All() {
		f.Add(c.Text, uint8(i))
	}
	f.Fuzz(func(t *testing.T, content string, language uint8) {
		checkReading(t, names[int(language)%len(names)], content, rand.New(rand.NewPCG(1, 2)))
	})
}

func TestEverySignOfAnAddressIsSeen(t *testing.T) {
	for name, lang := range languages {
		for _, sign := range lang.addressSigns {
			if !lang.hasAddressSign(sign) || !lang.hasAddressSign("a = l; "+sign+"b") || sign != "" && lang.hasAddressSign(sign[1:]) {
				t.Errorf("%s misjudges %q", name, sign)
			}
		}
	}
}
