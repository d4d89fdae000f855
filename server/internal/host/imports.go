package host

import (
	"sort"
	"strings"

	"github.com/urlenc/urlenc/server/internal/ascii"
	"github.com/urlenc/urlenc/server/internal/text"
)

// importReach is how far into a file its imports are looked for.
const importReach = 32 << 10

// statements returns the lines of code before an offset that start with one of the prefixes,
// each with those that its brackets reach into.
func (f *File) statements(before int, prefixes ...string) []text.Span {
	type statementsKey string
	all := Remembered(f, statementsKey(strings.Join(prefixes, "\n")), func() (found []text.Span) {
		for i := f.restartBefore(0); i < min(len(f.Text), importReach); i = text.NextLine(f.Text, i) {
			if start := i; ascii.HasAnyPrefix(f.Text[i:], prefixes...) && f.isCode(i) {
				i = f.statementEnd(i)
				found = append(found, text.Span{Start: start, End: i})
			}
		}
		return found
	})
	return all[:sort.Search(len(all), func(i int) bool { return all[i].Start >= before })]
}

// statementEnd returns the end of the first line from i on that leaves no bracket open.
func (f *File) statementEnd(i int) int {
	for depth := 0; ; i = text.NextLine(f.Text, i) {
		end := text.LineEnd(f.Text, i)
		line := withoutComment(f.Text[i:end])
		depth += strings.Count(line, "(") - strings.Count(line, ")")
		isComplete := depth <= 0 && !strings.HasSuffix(line, `\`)
		if isComplete || end == len(f.Text) {
			return end
		}
	}
}

func withoutComment(line string) string {
	return strings.TrimSpace(line[:min(ascii.Index(line, 0, "#"), ascii.Index(line, 0, "//"))])
}

// afterStatements returns the start of the line after the last statement above the hole that starts with
// one of the prefixes, or else fallback.
func (f Filler) afterStatements(fallback int, prefixes ...string) int {
	for _, statement := range f.value.file.statements(f.hole.Start, prefixes...) {
		fallback = text.NextLine(f.value.file.Text, statement.End)
	}
	return fallback
}

// isInOwnFile reports whether the hole's code is the file's, and no snippet in another language, which has no place for an import.
func (f Filler) isInOwnFile() bool { return f.value.file.language.encoders == f.encoders }

// lineInsertion returns the edit that adds a line at a line start, or at the end of the file.
func (f *File) lineInsertion(at int, line string) text.Edit {
	if at == len(f.Text) && at > 0 && !text.IsBreak(f.Text[at-1]) {
		return insertion(at, f.LineEnding()+line)
	}
	return insertion(at, line+f.LineEnding())
}

func (f *File) isCode(offset int) bool {
	v := f.At(text.Span{Start: offset, End: offset + 1})[0]
	return v == nil || v.Kind == Embedded
}

// firstCode returns the start of the first line that is not blank, a comment, a cell's magic or a string of its own.
func (f *File) firstCode() int {
	i := f.restartBefore(0)
	for i < len(f.Text) {
		content := ascii.Blank.Skip(f.Text, i)
		line := f.Text[content:text.LineEnd(f.Text, content)]
		if line != "" && !ascii.HasAnyPrefix(line, "#", "%%", "=begin", "=end") && f.isCode(content) {
			break
		}
		i = text.NextLine(f.Text, i)
	}
	return i
}

// hasImportText reports whether the top of the file holds some words, and not as the start of a longer name.
func (f *File) hasImportText(words string) bool {
	type importKey string
	return Remembered(f, importKey(words), func() bool {
		head := f.Text[:min(len(f.Text), importReach)]
		at := strings.Index(head, words)
		return at >= 0 && !ascii.Word[ascii.At(head, at+len(words))]
	})
}
