package find

import (
	"strings"

	"github.com/urlenc/urlenc/encoding"
	"github.com/urlenc/urlenc/server/internal/text"
)

// A Prober answers questions about single places in a file, cheaply when they come in order.
type Prober struct{ s scanner }

// Prober returns a prober for the file.
func (f File) Prober() *Prober {
	return &Prober{scanner{text: f.Text, region: region{Span: f.All(), syntax: f.Syntax}, line: text.Span{Start: -1, End: -1}, request: -1}}
}

// Line returns the line that holds offset.
func (p *Prober) Line(offset int) text.Span {
	p.s.enterLine(offset)
	return p.s.line
}

// StringAt returns the content of the quoted string or code span that holds offset.
func (p *Prober) StringAt(offset int) (text.Span, bool) {
	p.s.enterLine(offset)
	if span, inCode := p.s.codeSpanAt(offset); inCode {
		return span, true
	}
	quoted, inString, _ := p.s.lexTo(offset)
	return quoted, inString
}

// as reads exactly span in frame f.
func (p *Prober) as(span text.Span, kind Kind, f frame) *URL {
	s, u := &p.s, &p.s.url
	f.limit, f.closer, f.verbatim = span.End, "", true
	s.walk(span.Start, kind, f)
	if f.boundary == String && quoteSet[at(s.text, span.Start-1)] {
		f.closer = s.text[span.Start-1 : span.Start]
	}
	u.Kind, u.Boundary, u.frame, u.scanner = kind, f.boundary, f, s
	u.build(s.text, span, s.marks)
	return u
}

// Literal reads the content of a string, so that it can be rewritten with its
// escapes and placeholders intact. It is valid until the prober's next answer.
func (p *Prober) Literal(content text.Span) *URL {
	f := p.s.stringFrame(content.Start, frame{})
	if family := p.s.syntax.Family; family == Prose || family == Markdown || family == Markup {
		f.escapes = noEscapes
	}
	f.literal = p.s.syntax.Family != Markup
	return p.as(content, Text, f)
}

// URLSpanning reads span as one URL, on the user's word that it is one.
func (p *Prober) URLSpanning(span text.Span) *URL {
	kind := Relative
	if encoding.IsURL(span.Of(p.s.text)) {
		kind = Absolute
	}
	return p.as(span, kind, p.s.frameAt(span.Start, kind))
}

var querySet = func() (set byteSet) {
	for b := range set {
		set[b] = b > ' ' && !oneOf(byte(b), "\"'`<>()")
	}
	return set
}()

// QueryAt returns the query string, such as a=1&b=2 or ?q=x, that stands at offset outside any URL.
func (p *Prober) QueryAt(offset int) *URL {
	t, word := p.s.text, text.Span{Start: offset, End: offset}
	for word.Start > max(0, offset-Context) && querySet[t[word.Start-1]] {
		word.Start--
	}
	word.End = querySet.skip(t[:min(len(t), offset+Context)], offset)
	if word.Start == 0 && strings.HasPrefix(t[:word.End], text.BOM) {
		word.Start = len(text.BOM)
	}
	kind, query := FormBody, word.Of(t)
	if question := strings.IndexByte(query, '?'); question >= 0 && StartsParameter(query[question+1:]) {
		kind = Relative
	} else if !StartsParameter(query) || !hasParameter(query, '&') {
		return nil
	}
	if offset < word.Start || word.End-offset == Context || offset-word.Start == Context {
		return nil
	}
	p.s.enterLine(offset)
	return p.as(word, kind, frame{boundary: Word, escapes: stringEscapes})
}
