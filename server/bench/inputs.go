package main

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"unicode/utf8"
)

// A writer makes seeded text that never repeats, so no branch predictor can learn it.
type writer struct{ *rand.Rand }

func newWriter() writer { return writer{rand.New(rand.NewPCG(2, 7))} }

func (w writer) oneOf(choices ...string) string { return choices[w.IntN(len(choices))] }

func (w writer) letters(first rune, count, length int) string {
	word := make([]rune, length)
	for i := range word {
		word[i] = first + rune(w.IntN(count))
	}
	return string(word)
}

// word has about the lengths of English words.
func (w writer) word() string { return w.letters('a', 26, 1+w.IntN(4)+w.IntN(5)) }

func (w writer) english() string {
	return w.word() + w.oneOf(" ", " ", " ", " ", " ", " ", " ", " ", " ", " ", ", ", ". ", "'s ", ".\n")
}

func (w writer) json() string {
	return fmt.Sprintf(`{"%s":%d,"%s":"%s %s","%s":[%s]},`, w.word(), w.IntN(100000), w.word(), w.word(), w.word(), w.word(), w.oneOf("true", "1,2", "null", ""))
}

func (w writer) arabic() string {
	return w.letters('ا', 20, 2+w.IntN(6)) + w.oneOf(" ", " ", " ", " ", " ", "، ", ". ")
}

func (w writer) cjk() string {
	return w.letters('一', 6000, 2+w.IntN(14)) + w.oneOf("，", "。", "、", " 2024 ", "API")
}

func (w writer) mixed() string {
	return []func() string{w.english, w.english, w.english, w.english, w.json, w.arabic, w.cjk}[w.IntN(7)]()
}

func (w writer) url() string {
	url := "https://" + w.word() + ".example.com/" + w.word() + "/" + w.word() + w.oneOf("", "/", ".html", "#"+w.word())
	switch n := w.IntN(100); {
	case n < 20 && !strings.Contains(url, "#"):
		return url + "?" + w.word() + "=" + w.word() + w.oneOf("", "+"+w.word(), "%20%C3%A9", "/"+w.word()) + "&page=" + fmt.Sprint(w.IntN(99))
	case n == 20:
		return url + "/" + w.word() + " " + w.word() + ".pdf"
	}
	return url
}

// link is a line of a Markdown list, about 105 bytes long. One in five has a query, and one in a hundred a fault.
func (w writer) link() string {
	return fmt.Sprintf("- [%s %s](%s) - %s\n", w.word(), w.word(), w.url(), strings.ReplaceAll(fill(46, w.english), "\n", " "))
}

func fill(size int, next func() string) string {
	var b strings.Builder
	for b.Len() < size {
		b.WriteString(next())
	}
	return b.String()
}

// cut splits s into values of at most size bytes, at whole characters.
func cut(s string, size int) (values []string) {
	for len(s) > size {
		end := size
		for !utf8.RuneStart(s[end]) {
			end--
		}
		values, s = append(values, s[:end]), s[end:]
	}
	return values
}
