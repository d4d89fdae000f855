package find

import (
	"strings"

	"github.com/urlenc/urlenc/server/internal/text"
)

// A section is where in a request a line of an .http file stands.
type section uint8

const (
	betweenRequests section = iota
	inHeaders
	beforeBody
	inBody
)

// scanRequests reads an .http file line by line, since a line's role follows from those above.
func (s *scanner) scanRequests(until int) bool {
	t, state, mayBeForm := s.text, betweenRequests, false
	for s.next < until {
		s.enterLine(s.next)
		start := blankSet.skip(t, s.line.Start)
		line, found := t[start:s.line.End], false
		target, isRequest := requestTarget(line, state == betweenRequests)
		switch {
		case strings.HasPrefix(line, "###"):
			state, s.request = betweenRequests, -1
		case isComment(line):
		case isRequest:
			state, mayBeForm, s.request = inHeaders, true, s.line.Start
			found = s.readRequest(start + target)
		case state == inHeaders && line == "":
			state = beforeBody
		case state == inHeaders && hasPrefixFold(line, "content-type:"):
			mayBeForm = mayBeFormType(line)
		case state == beforeBody && line != "":
			if state = inBody; mayBeForm && StartsParameter(line) {
				found = s.read(start, FormBody, frame{boundary: RequestLine, limit: s.continuedEnd(), literal: true})
			}
		}
		if found && !s.emit() {
			return false
		}
		s.enterLine(s.next)
		end := s.line.End
		if !s.scan(min(end, until), until) {
			return false
		}
		s.next = text.NextLine(t, max(end, s.next))
	}
	return true
}

func isComment(line string) bool { return hasAnyPrefix(line, "#", "//") }

// mayBeFormType reports whether a Content-Type header allows a form body.
func mayBeFormType(header string) bool {
	return strings.Contains(strings.ToLower(header), "x-www-form-urlencoded")
}

// requestTarget returns where the target of a request line starts. The method
// is optional on the first line of a request.
func requestTarget(line string, first bool) (int, bool) {
	method := letterSet.skip(line, 0)
	target := blankSet.skip(line, method)
	if target > method && target < len(line) && isOneOf(line[:method], "GET", "POST", "PUT", "PATCH", "DELETE", "HEAD",
		"OPTIONS", "TRACE", "CONNECT", "QUERY", "GRAPHQL", "WEBSOCKET", "PROPFIND", "PROPPATCH", "MKCOL", "COPY", "MOVE") {
		word, _, _ := strings.Cut(line[target:], " ")
		return target, strings.ContainsAny(word, "/{?") || first && strings.ContainsAny(word, ".:")
	}
	return 0, first && (hasPrefixFold(line, "http://") || hasPrefixFold(line, "https://"))
}

func (s *scanner) readRequest(start int) bool {
	t := s.text
	f := frame{boundary: RequestLine, limit: s.continuedEnd(), literal: true}
	last := max(start, text.LineStart(t, f.limit))
	line := t[last:f.limit]
	for _, comment := range [...]string{" # ", " // ", " ## "} {
		line, _, _ = strings.Cut(line, comment)
	}
	line = strings.TrimRight(line, " \t")
	version := strings.LastIndexAny(line, " \t")
	if version >= 0 && hasPrefixFold(line[version+1:], "HTTP") && strings.Trim(line[version+len(" HTTP"):], "/."+digits) == "" {
		line = line[:version]
	} else if s.fenced {
		// Documentation writes remarks after the target.
		f.boundary = String
	}
	f.limit = last + len(line)
	kind := Relative
	if scheme := schemeSet.skip(t, start); strings.HasPrefix(t[scheme:], "://") {
		kind = Absolute
	}
	return s.read(start, kind, f)
}

// continuedEnd returns the end of the last line that continues the current one.
func (s *scanner) continuedEnd() int {
	end := s.line.End
	for {
		next := nextContinuation(s.text, end)
		if next < 0 {
			return end
		}
		end = text.LineEnd(s.text, next)
	}
}

// nextContinuation returns where the URL goes on after the line that ends at
// end, passing over comments, or -1.
func nextContinuation(t string, end int) int {
	for from := end; from < len(t); {
		line := text.NextLine(t, from)
		start := blankSet.skip(t, line)
		if rest := t[start:]; !isComment(rest) {
			if first := at(rest, 0); first == '?' || first == '&' || first == '/' && start > line || at(t, end-1) == '&' && StartsParameter(rest) {
				return start
			}
			break
		} else if strings.HasPrefix(rest, "###") {
			break
		}
		from = text.LineEnd(t, start)
	}
	return -1
}

// continuation returns the length of the gap at i before a request's next line, or 0.
func (w *walker) continuation(i int) int {
	if w.syntax.Family != HTTP || !w.literal || blankSet[at(w.t, i-1)] {
		return 0
	}
	end := blankSet.skip(w.t, i)
	if rest := w.t[end:]; end > i && hasAnyPrefix(rest, "# ", "// ") {
		end = text.LineEnd(w.t, end)
	}
	if !text.IsBreak(at(w.t, end)) {
		return 0
	}
	return max(0, nextContinuation(w.t, end)-i)
}
