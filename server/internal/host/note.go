package host

import (
	"iter"
	"slices"
	"strings"

	"github.com/urlenc/urlenc/server/internal/ascii"
	"github.com/urlenc/urlenc/server/internal/text"
)

// notePlaces are the offsets in the file where a comment about a value can go; -1 for none.
type notePlaces struct {
	above, inline int
	prefersInline bool
}

// Statements yields an offset in the first line of each statement, request or tag that holds the value.
func (v *Value) Statements() iter.Seq[int] {
	return func(yield func(int) bool) {
		for ; v != nil; v = v.outer {
			if v.language != nil && v.notes.above >= 0 && !yield(v.notes.above) {
				return
			}
		}
	}
}

// Annotate returns the edits that attach a comment to a value, about the text at
// an offset of the file. It returns nil where no comment is certainly a comment.
func (v *Value) Annotate(offset int, body string) []text.Edit {
	for change := range v.notesAbout(offset, body) {
		if edits := v.file.Admit(change)[0]; edits != nil {
			return edits
		}
	}
	return nil
}

// HasPlaceForNote reports whether [Value.Annotate] has a place to try.
func (v *Value) HasPlaceForNote(offset int) bool {
	for range v.notesAbout(offset, "") {
		return true
	}
	return false
}

// notesAbout yields the ways to add a comment, the best first.
func (v *Value) notesAbout(offset int, body string) iter.Seq[*Change] {
	return func(yield func(*Change) bool) {
		for v := v; v != nil; v = v.outer {
			if v.language == nil || !v.Direct {
				continue
			}
			places := []func(int, string) (text.Edit, bool){v.commentAbove, v.commentInline}
			if v.notes.prefersInline {
				slices.Reverse(places)
			}
			for _, place := range places {
				edit, possible := place(offset, body)
				if possible && !isInMessage(v.file.Text, edit.Start) && !yield(&Change{Value: v, edits: []text.Edit{edit}, isComment: true}) {
					return
				}
			}
		}
	}
}

func (d delimiters) around(body string) string {
	return strings.TrimSpace(d.open + " " + body + " " + d.close)
}

func insertion(offset int, s string) text.Edit {
	return text.Edit{Span: text.Span{Start: offset, End: offset}, New: s}
}

func (v *Value) commentAbove(_ int, body string) (text.Edit, bool) {
	t := v.file.Text
	if v.notes.above < 0 || v.language.comment.open == "" {
		return text.Edit{}, false
	}
	start := text.LineStart(t, v.notes.above)
	content := ascii.Blank.Skip(t, start)
	indent := t[start:content]
	// These must stay the first thing in their file.
	if content < v.notes.above || ascii.HasAnyPrefix(t[content:], "#!", "<?", "@charset") {
		return text.Edit{}, false
	}
	for start > 0 {
		above := text.Line(t, len(text.TrimEnding(t[:start])))
		if above.Start == start || !IsLineDirective(above.Of(t)) {
			break
		}
		start = above.Start
	}
	if v.language.commentsAtMargin {
		indent = ""
	}
	return insertion(start, indent+v.language.comment.around(body)+v.file.LineEnding()), true
}

// IsLineDirective reports whether a line is another tool's comment about the next line, which nothing may come between.
func IsLineDirective(line string) bool {
	line = strings.ToLower(line[:min(len(line), 128)])
	return startsWithMarker(line) && ascii.ContainsAny(line, "next-line", "nextline", "disable-next", "ts-ignore", "ts-expect-error",
		"prettier-ignore", "biome-ignore", "noinspection", "renovate:", "ignore next")
}

func (v *Value) commentInline(offset int, body string) (text.Edit, bool) {
	markers := v.language.comment
	if g := v.language.grammar; g != nil && markers.open != "" && len(g.blockComments) > 0 {
		markers = g.blockComments[0]
	}
	at := v.notes.inline
	if at == atLineEnd {
		line := text.Line(v.file.Text, offset)
		at = line.Start + len(strings.TrimRight(line.Of(v.file.Text), " \t\\"))
	}
	if at < offset || markers.close == "" || text.LineEnd(v.file.Text, offset) < at {
		return text.Edit{}, false
	}
	return insertion(at, " "+markers.around(body)), true
}

// atLineEnd is the inline place at the end of whichever line the comment is about.
const atLineEnd = -2

// A Mention is a word in a comment.
type Mention struct {
	text.Span
	Line  text.Span
	Leads bool // the comment starts its line
}

// Mentions returns each place where word stands in a comment, in order.
//
// Text without a grammar has comments too, as in the SQL of a long string or a
// JSON file that a lenient reader takes. There a common marker before the word shows one.
func (f *File) Mentions(word string) (found []Mention) {
	var spans []text.Span
	for i := ascii.Index(f.Text, 0, word); i < len(f.Text); i = ascii.Index(f.Text, i+len(word), word) {
		spans = append(spans, text.Span{Start: i, End: i + len(word)})
	}
	line := text.Span{Start: -1, End: -1}
	for i, v := range f.At(spans...) {
		span := spans[i]
		if span.Start > line.End {
			line = text.Line(f.Text, span.Start)
		}
		before := f.Text[max(line.Start, span.Start-256):span.Start]
		leads, inComment := startsWithMarker(before), v != nil && v.Kind == Comment
		if inComment || leads || holdsMarker(before) && !v.isQuotedWithin(line, span) {
			found = append(found, Mention{span, line, leads})
		}
	}
	return found
}

// isQuotedWithin reports whether span stands between quotes that open and close on its line. v may be nil.
func (v *Value) isQuotedWithin(line, span text.Span) bool {
	if v == nil || v.Kind == Prose {
		return false
	}
	if v.literals != nil {
		inside := text.Overlapping(v.literals, span)
		return len(inside) > 0 && line.Covers(inside[0])
	}
	return (v.Kind == Snippet || v.rim != v.Span) && line.Covers(v.rim)
}

var commentMarkers = []string{"#", "//", "/*", "<!--", "--", ";", "%", "{#", "{/*", "{{/*", "{{!", "<%#", "@*", "(*", "REM ", "rem ", "::"}

// startsWithMarker reports whether the start of a line is a common comment marker, or blank.
func startsWithMarker(before string) bool {
	trimmed := strings.TrimLeft(before, " \t")
	isLoneMarker := strings.HasSuffix(trimmed, " ") && ascii.Among(strings.TrimRight(trimmed, " "), `* .. ' "`)
	return trimmed == "" || isLoneMarker || ascii.HasAnyPrefix(trimmed, commentMarkers...)
}

// holdsMarker reports whether the start of a line ends in a common comment marker, or has one after a blank.
func holdsMarker(before string) bool {
	trimmed := strings.TrimRight(before, " ")
	return slices.ContainsFunc(commentMarkers, func(marker string) bool {
		return strings.HasSuffix(trimmed, marker) || ascii.ContainsAny(before, " "+marker, "\t"+marker)
	})
}
