package host

import (
	"strings"

	"github.com/urlenc/urlenc/server/internal/ascii"
	"github.com/urlenc/urlenc/server/internal/text"
)

// Clients differ on what they encode themselves, so a line's own delimiters stay encoded.
var (
	requestText = newQuoting(quoting{reserved: " "})
	headerText  = newQuoting(quoting{refuses: atEdge})
)

var _ = register(&language{
	names: "http rest hurl", read: readRequests, addressSigns: anyFile, tagAt: httpTagAt, comment: hashComment,
	wordsAreValues: true, isComposed: true,
})

func httpTagAt(s string, i int) tag {
	if !strings.HasPrefix(s[i:], "{{") {
		return tag{}
	}
	return braceTagAt(s, i)
}

// A section is where in a request a line stands.
type section uint8

const (
	betweenRequests section = iota
	inHeaders
	beforeBody
	inBody
)

func readRequests(r *reader, from int) {
	state := betweenRequests
	mayBeForm := false
	for i := from; i < len(r.src); {
		line := r.trimBlanks(i, text.LineEnd(r.src, i))
		written := line.Of(r.src)
		end := text.LineEnd(r.src, line.End)
		target, isRequest := requestTarget(line.Of(r.outer.Text), state == betweenRequests)
		if strings.HasPrefix(written, "###") || isRequest {
			state = betweenRequests
			if !r.startBlock(i) {
				return
			}
		}
		if state == betweenRequests {
			r.statement = i
		}
		switch {
		case isHTTPComment(written):
			r.lineComment(line.Start, 1)
		case isRequest:
			state, mayBeForm = inHeaders, true
			end = continuedTarget(r, Request, line.Start+target)
		case written == "":
			if state == inHeaders {
				state = beforeBody
			}
		case state == inHeaders || written[0] == '@':
			if ascii.HasPrefixFold(written, "content-type:") {
				mayBeForm = isFormType(written)
			}
			httpSetting(r, line)
		case state == beforeBody && mayBeForm && ascii.StartsParameter(written):
			state = inBody
			end = continuedTarget(r, FormBody, line.Start)
		case state != betweenRequests && ascii.OneOf(written[0], "{[<"):
			state = inBody
			end = structuredBody(r, line.Start)
		default:
			if state == beforeBody {
				state = inBody
			}
			end = plainProse.line(r, line)
		}
		i = text.NextLine(r.src, end)
	}
}

func isHTTPComment(line string) bool { return ascii.HasAnyPrefix(line, "#", "//") }

func isFormType(header string) bool {
	return strings.Contains(strings.ToLower(header), "x-www-form-urlencoded")
}

// requestTarget returns where the target of a request line starts. The method is optional on the first line of a request.
func requestTarget(line string, first bool) (int, bool) {
	method := ascii.Letter.Skip(line, 0)
	target := ascii.Blank.Skip(line, method)
	const methods = "get post put patch delete head options trace connect query graphql websocket propfind proppatch mkcol copy move"
	word, _, _ := strings.Cut(line[target:], " ")
	if target > method && ascii.AmongFold(line[:method], methods) {
		isShouted := line[:method] == strings.ToUpper(line[:method])
		// Below the first line, "Get a/b" may be a sentence of the body.
		isPath := strings.ContainsAny(word, "/{?") && (first || isShouted)
		isHost := first && strings.ContainsAny(word, ".:")
		return target, isPath || isHost
	}
	hasScheme := ascii.HasPrefixFold(line, "http://") || ascii.HasPrefixFold(line, "https://")
	return 0, first && (hasScheme || strings.HasPrefix(line, "{{"))
}

// continuedTarget delivers the target or form that starts at i with the lines that continue it, and returns the end of the last.
func continuedTarget(r *reader, kind Kind, i int) int {
	var parts []part
	for {
		lineEnd := text.LineEnd(r.src, i)
		line := r.src[i:lineEnd]
		line = line[:remarkStart(line)]
		if comment := i + len(line) + 1; comment < lineEnd {
			r.lineComment(comment, 1)
		}
		line, hasVersion := withoutVersion(ascii.Blank.TrimEnd(line))
		parts = extended(parts, literal(i, i+len(line), requestText))
		next := nextContinuation(r.src, lineEnd)
		if next >= 0 {
			i = next
			continue
		}
		// Documentation writes remarks after the target.
		if kind == Request && !hasVersion && !r.direct {
			kind = String
		}
		if v := r.value(kind, text.Span{Start: parts[0].Start, End: i + len(line)}, parts...); v != nil {
			v.Verbatim = true
			r.embed(v, embedding{})
		}
		return lineEnd
	}
}

// remarkStart returns the space before a comment in a request's line, or the line's end.
func remarkStart(line string) int {
	space := ascii.Index(line, 0, " ")
	for space < len(line) && !ascii.HasAnyPrefix(line[space+1:], "# ", "// ", "## ") {
		space = ascii.Index(line, space+1, " ")
	}
	return space
}

func withoutVersion(line string) (string, bool) {
	for space := ascii.Blank.Find(line, 0); space < len(line); space = ascii.Blank.Find(line, space+1) {
		rest := line[space+1:]
		if strings.EqualFold(rest, "HTTP") || ascii.HasPrefixFold(rest, "HTTP/") && ascii.Digit[ascii.At(rest, len("HTTP/"))] {
			return strings.TrimRight(line[:space], " \t"), true
		}
	}
	return line, false
}

// nextContinuation returns where the target goes on after the line that ends at end, passing over comments, or -1.
func nextContinuation(src string, end int) int {
	for from := end; from < len(src); {
		line := text.NextLine(src, from)
		start := ascii.Blank.Skip(src, line)
		rest, first := src[start:], ascii.At(src, start)
		continuesPath := first == '/' && start > line
		followsAmpersand := ascii.At(src, end-1) == '&' && ascii.StartsParameter(rest)
		switch {
		case isHTTPComment(rest) && !strings.HasPrefix(rest, "###"):
			from = text.LineEnd(src, start)
		case ascii.OneOf(first, "?&") || continuesPath || followsAmpersand:
			return start
		default:
			return -1
		}
	}
	return -1
}

// httpSetting delivers the value of a header or of @name = value.
func httpSetting(r *reader, line text.Span) {
	start := line.Start
	if r.src[start] == '@' {
		start++
	}
	key, value := keyAt(r.src[:line.End], start, "=:")
	if v := r.bare(String, max(start, value), line.End, headerText); v != nil {
		v.Key, v.Verbatim, v.Assigned = key, true, start > line.Start
		r.deliver(v)
	}
}

// structuredBody delivers the JSON or XML that starts at i and runs to the next request, and returns its end.
func structuredBody(r *reader, start int) int {
	end := text.LineEnd(r.src, start)
	for i := text.NextLine(r.src, end); i < len(r.src); i = text.NextLine(r.src, i) {
		line := r.outer.Text[i:text.LineEnd(r.src, i)]
		if _, isRequest := requestTarget(line, false); isRequest || ascii.HasAnyPrefix(line, "#", "@", ">", "HTTP") {
			break
		}
		end = i + len(line)
	}
	lang := named("json")
	if r.src[start] == '<' {
		lang = named("xml")
	}
	r.embed(r.bare(Embedded, start, end, asItStands), embedding{language: lang, certain: true})
	return end
}
