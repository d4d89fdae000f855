package host

import (
	"sort"
	"strings"

	"github.com/urlenc/urlenc/encoding/urlchar"
	"github.com/urlenc/urlenc/server/internal/ascii"
	"github.com/urlenc/urlenc/server/internal/text"
)

// A tag is a part of a template that is filled in before the file's language sees the text.
type tag struct {
	text.Span
	code     text.Span
	language string // of the code; empty for a comment
}

// A tagFinder returns the tag that starts at s[i], or an empty one. It is asked at each of tagStarts.
type tagFinder func(s string, i int) tag

var tagStarts = ascii.NewSet("{<@")

// templateText keeps a decoded character from opening a tag.
var templateText = newQuoting(quoting{sequences: "{{ {% {# <% <?", controls: "\t\r\n"})

// A source is a text that is ready to be read: its tags are found and masked.
type source struct {
	language      *language
	plain, masked *Value
	tags          []tag
	sight         sight
}

func newSource(v *Value, lang *language, from int) *source {
	s := &source{language: lang, plain: v, masked: v}
	if lang.tagAt == nil {
		return s
	}
	layer := &Value{
		Span: v.Span, Text: v.Text, Masked: v.Masked, Holes: v.Holes, Kind: v.Kind, Certain: v.Certain,
		file: v.file, outer: v, quoting: templateText, template: lang,
	}
	var spans []text.Span
	verbatimEnd := "" // the tag that is awaited
	for i := tagStarts.Find(v.Masked, from); i < len(v.Masked); i = tagStarts.Find(v.Masked, i) {
		found := lang.tagAt(v.Masked, i)
		if verbatimEnd != "" && v.Masked[i] == '{' {
			if found.statement(v.Masked) != verbatimEnd {
				i++
				continue
			}
			verbatimEnd = ""
		}
		statement := found.statement(v.Masked)
		if opensVerbatim(statement) {
			verbatimEnd = "end" + statement
		}
		if found.Len() > 0 {
			s.tags = append(s.tags, found)
			spans = append(spans, found.Span)
		}
		i = max(i+1, found.End)
	}
	if len(spans) > 0 {
		layer.Masked = Mask(v.Masked, spans)
		layer.Holes = text.Merge(append(spans, v.Holes...))
	}
	s.masked = layer
	return s
}

// statement returns the words of a {% %} tag, or "".
func (t tag) statement(src string) string {
	if !strings.HasPrefix(t.Of(src), "{%") {
		return ""
	}
	return strings.Trim(t.code.Of(src), "-+~ \t\r\n")
}

// opensVerbatim matches the tags after which a template's own syntax is plain output. Django's may have a name.
func opensVerbatim(statement string) bool {
	return statement == "raw" || statement == "verbatim" || strings.HasPrefix(statement, "verbatim ")
}

// read has r read the source from a block start on, and returns where it stopped.
func (s *source) read(r reader, from int) int {
	r.language, r.outer, r.src = s.language, s.masked, s.masked.Masked
	r.sight = &s.sight
	r.certain = r.certain && !s.language.guessed
	r.block, r.statement, r.end = from, -1, -1
	if r.isRoot {
		r.rootBlock = from
	}
	firstBlock := r.rootBlock
	s.language.read(&r, from)
	if r.end < 0 {
		r.end = len(r.src)
		if r.outline != nil {
			r.outline.addBlock(&r, r.end)
		}
	}
	r.outer, r.src = s.plain, s.plain.Masked
	r.statement, r.rootBlock = -1, firstBlock
	first := sort.Search(len(s.tags), func(i int) bool { return s.tags[i].Start >= from })
	for _, t := range s.tags[first:] {
		if t.Start >= r.end {
			break
		}
		if t.language == "" {
			r.prose(Comment, t.code.Start, t.code.End, tagText)
		} else {
			r.embed(r.bare(Embedded, t.code.Start, t.code.End, t.quoting(r.src)), embedding{named(t.language), true, true})
		}
	}
	return r.end
}

// quoting returns how code is written in the tag. What a tag within a line holds is likely printed, into quotes or markup.
func (t tag) quoting(src string) *quoting {
	if text.LineEnd(src[:t.End], t.Start) == t.End && t.End < len(src) {
		return printedText
	}
	return tagText
}

var printedText = tagText.with("\"'<>&")

var tagText = newQuoting(quoting{sequences: "}} %} #} %>", controls: "\t\r\n"})

var tagMarkSet = ascii.NewSet("-=#@!~%{<")

// withinReach cuts s where the next tag opens as the one at i does. It also cuts it at
// the line's end, unless the tag opens as one that spans lines does.
func withinReach(s string, i int) string {
	after := tagMarkSet.Skip(s[:min(len(s), i+5)], i+2)
	spansLines := ascii.Space[ascii.At(s, after)] || ascii.HasAnyPrefix(s[i+2:], "--", "/*", "!--")
	s = s[:ascii.Index(s, i+3, s[i:i+2])]
	if spansLines {
		return s
	}
	return s[:text.LineEnd(s, i)]
}

// braceTagAt finds {{ }}, {% %} and {# #}, as Jinja, Go, Twig, Liquid and Handlebars have them.
func braceTagAt(s string, i int) tag {
	kind := ascii.At(s, i+1)
	if s[i] != '{' || !ascii.OneOf(kind, "{%#") || urlchar.EscapeAt(s, i+1) {
		return tag{}
	}
	closer, language := string(kind)+"}", "expression"
	switch kind {
	case '{':
		closer = "}}"
	case '#':
		language = ""
	}
	near := withinReach(s, i)
	end := ascii.Index(near, i+2, closer)
	if end == len(near) {
		return tag{}
	}
	found := tag{text.Span{Start: i, End: end + 2}, text.Span{Start: i + 2, End: end}, language}
	if strings.HasPrefix(s[i:], "{{{") && ascii.At(s, found.End) == '}' {
		found.End++
	}
	return found
}

// percentTagAt finds <% %>, as ERB, EJS, JSP and ASP have it.
func percentTagAt(s string, i int) tag {
	if !strings.HasPrefix(s[i:], "<%") || urlchar.EscapeAt(s, i+1) {
		return tag{}
	}
	near := withinReach(s, i)
	end := ascii.Index(near, i+2, "%>")
	if end == len(near) {
		return tag{}
	}
	found := tag{text.Span{Start: i, End: end + 2}, text.Span{Start: i + 2, End: end}, "expression"}
	if ascii.HasAnyPrefix(s[i+2:], "#", "--") {
		found.language = ""
	}
	return found
}

// anyTagAt finds the tags of the common template languages, since a file's name seldom says which it is in.
func anyTagAt(s string, i int) tag {
	switch {
	case s[i] == '{':
		return braceTagAt(s, i)
	case ascii.HasAnyPrefix(s[i:], "<?php", "<?="):
		return phpTagAt(s, i)
	}
	return percentTagAt(s, i)
}

// isInMessage reports whether offset lies in a template's {% trans %} block, whose text is the key of its translations.
func isInMessage(s string, offset int) bool {
	for rest, found := s[offset:], true; found; {
		_, rest, found = strings.Cut(rest, "{%")
		switch name := strings.TrimLeft(rest, "-+ \t"); {
		case ascii.HasAnyPrefix(name, "endtrans", "endblocktrans"):
			return true
		case ascii.HasAnyPrefix(name, "trans", "blocktrans"):
			return false
		}
	}
	return false
}

// jspTagAt also finds ${x} and <c:out value="…"/>, which may stand inside an attribute.
func jspTagAt(s string, i int) tag {
	if s[i] == '{' && ascii.OneOf(ascii.At(s, i-1), "$#") {
		if end := balancedEnd(s, i); end > 0 {
			return tag{text.Span{Start: i - 1, End: end}, text.Span{Start: i + 1, End: end - 1}, "expression"}
		}
	}
	if s[i] == '<' && ascii.Letter[ascii.At(s, i+1)] && ascii.At(s, ascii.Word.Skip(s, i+1)) == ':' {
		end := ascii.Index(s, i, ">")
		return tag{text.Span{Start: i, End: min(len(s), end+1)}, text.Span{Start: i + 1, End: end}, "expression"}
	}
	return percentTagAt(s, i)
}

// razorTagAt finds @name.Call(), @(x) and @* *@. An @ inside a word is an e-mail address.
func razorTagAt(s string, i int) tag {
	next := ascii.At(s, i+1)
	switch {
	case s[i] != '@' || ascii.Alnum[ascii.At(s, i-1)] && next != '(':
		return tag{}
	case next == '*':
		end := ascii.Index(s, i+2, "*@")
		return tag{Span: text.Span{Start: i, End: min(len(s), end+2)}, code: text.Span{Start: i + 2, End: end}}
	case next == '@':
		return tag{Span: text.Span{Start: i, End: i + 2}, code: text.Span{Start: i, End: i}}
	}
	end := i + 1
	for {
		b := ascii.At(s, end)
		switch {
		case ascii.Word[b] || ascii.OneOf(b, ".@") && ascii.Letter[ascii.At(s, end+1)]:
			end++
		case ascii.OneOf(b, "([") && balancedEnd(s, end) > 0:
			end = balancedEnd(s, end)
		case end == i+1:
			return tag{}
		default:
			return tag{text.Span{Start: i, End: end}, text.Span{Start: i + 1, End: end}, "cs"}
		}
	}
}
