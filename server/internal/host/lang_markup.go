package host

import (
	"cmp"
	"strings"
	"sync"

	"golang.org/x/net/html"

	"github.com/urlenc/urlenc/encoding/placeholder"
	"github.com/urlenc/urlenc/server/internal/ascii"
	"github.com/urlenc/urlenc/server/internal/text"
)

var (
	markupComment = delimiters{"<!--", "-->"}

	markupText = newQuoting(quoting{
		escapes:  []string{"&amp;", "&", "&lt;", "<", "&gt;", ">", "&quot;", `"`, "&#39;", "'", "&#10;", "\n", "&#9;", "\t", "\r\n", "\n"},
		reserved: "&<", sequences: "]]>", other: characterReference, otherStarts: "&",
	})
	inDoubleQuotes = markupText.with(`"`)
	inSingleQuotes = markupText.with("'")
	inNoQuotes     = markupText.with(" \"'>=`")
	scriptText     = newQuoting(quoting{sequences: "</ <!", controls: "\t\r\n"})
	characterData  = newQuoting(quoting{sequences: "]]>", controls: "\t\n"})
)

var (
	htmlLanguage = register(&language{
		names: "html htm xhtml hbs handlebars mustache twig liquid njk jinja jinja2 j2 tmpl tpl gohtml heex vue asp aspx ftl django-html",
		read:  markup{}.read, tagAt: anyTagAt, addressSigns: anyFile, comment: markupComment, shape: markupShape,
	})
	_ = htmlLanguage.variant("xml svg xsl xslt xsd rss atom opml plist xaml csproj props targets resx config wsdl", func(lang *language) {
		lang.read = markup{isXML: true}.read
	})
	_ = htmlLanguage.variant("erb", func(lang *language) { lang.tagLanguage = "rb" })
	_ = htmlLanguage.variant("ejs", func(lang *language) { lang.tagLanguage = "js" })
	_ = htmlLanguage.variant("svelte astro", func(lang *language) {
		lang.read, lang.tagAt, lang.lookout = markup{hasExpressions: true}.read, nil, frontMatterLookout
	})
	_ = htmlLanguage.variant("jsp jspx tag", func(lang *language) { lang.tagAt = jspTagAt })
	_ = htmlLanguage.variant("cshtml razor aspnetcorerazor", func(lang *language) {
		lang.tagAt = razorTagAt
		lang.guessed, lang.comment = true, delimiters{}
	})
	_ = htmlLanguage.variant("html-fragment", func(lang *language) { lang.tagAt = nil })
)

// A markup is a dialect of HTML.
type markup struct {
	isXML          bool
	hasExpressions bool // {x} is code
}

func attributeText(quote byte) *quoting {
	if quote == '"' {
		return inDoubleQuotes
	}
	return inSingleQuotes
}

func attributeKind(element, name string) Kind {
	isAction := strings.EqualFold(name, "action") && ascii.HasSuffixFold(element, "form")
	if isAction || ascii.AmongFold(name, "href src poster formaction xlink:href data-src data-href") {
		return Address
	}
	return String
}

// takesAddress reports whether an element is one of HTML's or SVG's own, and no component or build step that may take a path.
func takesAddress(element string) bool {
	const elements = "a area audio base button embed form frame iframe image img input link script source track use video"
	isComponent := element != strings.ToLower(element) && element != strings.ToUpper(element)
	return ascii.AmongFold(element, elements) && !isComponent
}

func (m markup) read(r *reader, from int) {
	i := from
	if m.hasExpressions && from == 0 {
		i = frontMatter(r, "---", "ts")
	}
	// Inside these a comment would be shown, or would add a line to what is.
	preformatted := ""
	for i < len(r.src) {
		start := nextTag(r.src, i)
		m.content(r, i, start)
		if start == len(r.src) {
			return
		}
		if preformatted == "" {
			r.statement = start
			if !r.startBlock(start) {
				return
			}
		}
		var name string
		i, name = m.construct(r, start)
		switch {
		case preformatted == "" && ascii.AmongFold(name, "pre textarea title"):
			preformatted = "/" + name
		case strings.EqualFold(name, preformatted):
			preformatted = ""
		}
	}
}

func nextTag(src string, i int) int {
	for i = ascii.Index(src, i, "<"); i < len(src) && !startsTag(src, i); {
		i = ascii.Index(src, i+1, "<")
	}
	return i
}

func startsTag(src string, i int) bool {
	next := ascii.At(src, i+1)
	startsName := ascii.Letter[next] || next >= 0x80 || next == placeholder.Filler
	return startsName || ascii.OneOf(next, "/!?")
}

func (m markup) content(r *reader, start, end int) {
	start = ascii.Space.Skip(r.src[:end], start)
	r.prose(Content, start, start+len(strings.TrimRight(r.src[start:end], " \t\r\n")), m.text(markupText))
}

// text returns q with the holes that the dialect has in any text.
func (m markup) text(q *quoting) *quoting {
	if !m.isXML && !m.hasExpressions {
		return q
	}
	return markupVariants()[markupVariant{m, q}]
}

type markupVariant struct {
	markup
	base *quoting
}

var markupVariants = sync.OnceValue(func() map[markupVariant]*quoting {
	variants := map[markupVariant]*quoting{}
	for _, base := range []*quoting{markupText, inDoubleQuotes, inSingleQuotes, inNoQuotes} {
		xml := withHoles(base, "$@", buildVariable)
		xml.sequences += " ${ $("
		variants[markupVariant{markup{isXML: true}, base}] = xml
		variants[markupVariant{markup{hasExpressions: true}, base}] = withHoles(base.with("{}"), "{", braceField)
	}
	return variants
})

// buildVariable reads Maven's ${x}, and MSBuild's $(x) and @(x).
func buildVariable(s string, i int) reading {
	if ascii.At(s, i+1) == '(' {
		return holeOf(balancedEnd(s, i+1) - i)
	}
	if s[i] == '@' {
		return reading{}
	}
	return bracedVariable(s, i)
}

// construct reads the tag, comment or declaration at i. It returns its end, and the name of a tag.
func (m markup) construct(r *reader, i int) (end int, name string) {
	switch rest := r.src[i:]; {
	case strings.HasPrefix(rest, "<!--"):
		return r.blockComment(i, markupComment), ""
	case strings.HasPrefix(rest, "<![CDATA["):
		end = ascii.Index(r.src, i, "]]>")
		r.prose(Content, min(end, i+len("<![CDATA[")), end, characterData)
		return min(len(r.src), end+len("]]>")), ""
	case rest[1] == '/':
		return min(len(r.src), ascii.Index(r.src, i, ">")+1), r.src[i+1 : tagNameSet.Skip(r.src, i+2)]
	}
	nameEnd := tagNameSet.Skip(r.src, i+2)
	name = r.src[i+1 : nameEnd]
	end, kind := m.attributes(r, name, nameEnd)
	if m.isXML || !ascii.AmongFold(name, "script style textarea") || strings.HasSuffix(r.src[:end], "/>") {
		return end, name
	}
	closing := end
	for closing = ascii.Index(r.src, closing, "</"); closing < len(r.src) && !ascii.HasPrefixFold(r.src[closing+2:], name); {
		closing = ascii.Index(r.src, closing+2, "</")
	}
	if strings.EqualFold(name, "textarea") {
		m.content(r, end, closing)
	} else {
		r.embed(r.bare(Embedded, end, closing, scriptText), embedding{scriptLanguage(name, kind), true, true})
	}
	return closing, name
}

// scriptLanguage returns the language of a <script> or <style> with the given type or lang.
func scriptLanguage(element, kind string) *language {
	kind = strings.ToLower(kind[strings.LastIndexAny(kind, "/+")+1:])
	switch {
	case strings.EqualFold(element, "style"):
		return cmp.Or(languages[kind], named("css"))
	case kind == "" || ascii.Among(kind, "module babel ecmascript"):
		return named("js")
	case kind == "importmap":
		return named("json")
	case strings.Contains(kind, "template"):
		return named("html")
	}
	return cmp.Or(languages[kind], named("unknown"))
}

var (
	attributeNameEnds = ascii.NewSet(" \t\r\n=>\"'{")
	unquotedEnds      = ascii.NewSet(" \t\r\n>")
)

// attributes reads a tag from i to its end, which it returns with the tag's type or lang.
func (m markup) attributes(r *reader, element string, i int) (end int, kind string) {
	for name := ""; ; {
		i = ascii.Space.Skip(r.src, i)
		switch b := ascii.At(r.src, i); {
		case i >= len(r.src):
			return len(r.src), kind
		case b == '>':
			return i + 1, kind
		case b == '{':
			i = max(i+1, balancedEnd(r.src, i))
		case b == '=' || b == '"' || b == '\'':
			var value string
			i, value = m.attributeValue(r, element, name, i)
			if ascii.AmongFold(name, "type lang") {
				kind = value
			}
			name = ""
		default:
			start := i
			i = attributeNameEnds.Find(r.src, i+1)
			name = r.src[start:i]
		}
	}
}

// attributeValue reads the value at or after the = at i, and returns its end and its text as written.
func (m markup) attributeValue(r *reader, element, name string, i int) (int, string) {
	if r.src[i] == '=' {
		i = ascii.Space.Skip(r.src, i+1)
	}
	quote := ascii.At(r.src, i)
	if quote == '{' {
		return r.bracedScript(i, m.hasExpressions), ""
	}
	content, quoteSize, q := text.Span{Start: i, End: unquotedEnds.Find(r.src, i)}, 0, inNoQuotes
	if quote == '"' || quote == '\'' {
		content, quoteSize, q = text.Span{Start: i + 1, End: ascii.Index(r.src, i+1, string(quote))}, 1, attributeText(quote)
	}
	// In href=\"…\" the page stands in a string whose escapes are not known.
	isEscaped := quote == '\\' && ascii.Quote[ascii.At(r.src, i+1)]
	if isEscaped {
		near := r.src[:min(len(r.src), i+4<<10)]
		content, quoteSize, q = text.Span{Start: i + 2, End: ascii.Index(near, i+2, r.src[i:i+2])}, 2, notUnderstood
	}
	written := content.Of(r.src)
	kind := attributeKind(element, name)
	e := attributeEmbedding(name, content.Of(r.src))
	// An attribute that runs into the next tag has lost its closing quote, and one with stray quotes is not where it seems.
	runsIntoTag := quoteSize > 0 && strings.Contains(written, "</") && !ascii.HasPrefixFold(written, "data:")
	hasStrayQuotes := strings.HasSuffix(written, `\`) || quoteSize == 0 && strings.ContainsAny(written, "\"'\\")
	isUnclosed := content.End == len(r.src) || runsIntoTag
	isMisread := isUnclosed || isEscaped || hasStrayQuotes
	switch {
	case e.language != nil:
		kind = Embedded
	case isMisread:
		kind = Content
	}
	if v := r.quoted(kind, content, quoteSize, m.text(q)); v != nil {
		v.Key = name
		v.Certain = v.Certain && !isMisread
		v.Bundled = !takesAddress(element)
		if e.language == nil && !isMisread {
			e = guessEmbedding(v)
		}
		r.embed(v, e)
	}
	return min(len(r.src), content.End+quoteSize), written
}

// bracedScript reads the JavaScript in the braces that open at i, and returns their end. Unclosed, it takes all the rest.
func (r *reader) bracedScript(i int, isCertain bool) int {
	closer := balancedEnd(r.src, i) - 1
	if closer < 0 {
		l := silentLexer(r.src, named("js"))
		l.sight = r.sight
		closer = l.code(i+1, "}")
	}
	r.embed(r.bare(Embedded, i+1, closer, oneLine), embedding{named("js"), isCertain, false})
	return min(len(r.src), closer+1)
}

// attributeEmbedding returns the language of an attribute that holds code.
func attributeEmbedding(name, value string) embedding {
	switch {
	case strings.EqualFold(name, "style"):
		return embedding{named("css"), true, true}
	case ascii.HasPrefixFold(name, "on") && len(name) > 4, ascii.HasAnyPrefix(name, ":", "@", "v-", "x-", "[", "("):
		return embedding{language: named("js")}
	case ascii.HasPrefixFold(value, "javascript:"):
		return embedding{language: named("js")}
	case ascii.AmongFold(name, "srcset imagesrcset"):
		return embedding{named("srcset"), true, true}
	case strings.EqualFold(name, "ping") || ascii.HasSuffixFold(name, "schemaLocation"):
		return embedding{named("word-list"), true, false}
	}
	return embedding{}
}

// markupShape lists the tags of a block with the names of their attributes.
func markupShape(block string) (string, bool) {
	var shape strings.Builder
	for tokens := html.NewTokenizer(strings.NewReader(block)); tokens.Next() != html.ErrorToken; {
		name, hasMore := tokens.TagName()
		shape.Write(name)
		for hasMore {
			name, _, hasMore = tokens.TagAttr()
			shape.Write(name)
		}
	}
	return shape.String(), true
}
