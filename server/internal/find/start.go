package find

import (
	"strings"

	"github.com/urlenc/urlenc/server/internal/text"
)

// startAt returns where the URL that the anchor at i belongs to starts.
func (s *scanner) startAt(i int) (start int, kind Kind, found bool) {
	t := s.text
	switch next := at(t, i+1); t[i] {
	case ':':
		if next == '/' && at(t, i+2) == '/' || next == '\\' && strings.HasPrefix(t[i+1:], `\/\/`) {
			return s.schemeStart(i)
		}
		return opaqueStart(t, i)
	case '?':
		if StartsParameter(t[i+1:]) {
			return s.pathStart(i)
		}
	case ']':
		if next == '(' || next == ':' {
			return relativeStart(t, blankSet.skip(t, i+2), "<")
		}
	case '(':
		if hasSuffixFold(t[:i], "url") {
			return relativeStart(t, blankSet.skip(t, i+1), `"'`)
		}
	case '=':
		if s.syntax.tags && (next == '"' || next == '\'') && holdsURL(attributeName(t, i)) {
			return relativeStart(t, i+2, "")
		}
		if s.syntax.holdsCommands() {
			return s.dataStart(i)
		}
	}
	return 0, 0, false
}

func (s *scanner) schemeStart(colon int) (int, Kind, bool) {
	t, end := s.text, colon
	if at(t, end-1) == '\\' {
		end--
	}
	start := max(schemeSet.skipBack(t, end), s.next)
	if start > end {
		return 0, 0, false
	}
	scheme, previous := t[start:end], at(t, start-1)
	for _, web := range [...]string{"https", "http"} {
		if n := len(scheme) - len(web); hasSuffixFold(scheme, web) && at(scheme, n-1) != '+' {
			return start + n, Absolute, true
		}
	}
	switch {
	case previous == '}' && scheme == "":
		return placeholderStart(t, start)
	case previous == '$' || previous == '%':
		return start - 1, Absolute, scheme != ""
	case previous == '\\':
		start++
	case previous == ':':
		if driver := driverSet.skipBack(t, start); hasPrefixFold(t[driver:], "jdbc") || hasPrefixFold(t[driver:], "r2dbc") {
			start = driver
		}
	}
	for start < end && !letterSet[t[start]] {
		start++
	}
	return start, Absolute, end-start > 1
}

var driverSet = newByteSet(letters + digits + `:\`)

// placeholderStart finds the start of a scheme such as ${proto} that ends at end.
func placeholderStart(t string, end int) (int, Kind, bool) {
	for i := end - 1; i >= max(0, end-64) && !text.IsBreak(t[i]); i-- {
		if t[i] == '{' && at(t, i-1) != '{' {
			if oneOf(at(t, i-1), "$#") {
				i--
			}
			return i, Absolute, true
		}
	}
	return 0, 0, false
}

func opaqueStart(t string, colon int) (int, Kind, bool) {
	start := wordSet.skipBack(t, colon)
	switch name, rest := t[start:colon], t[colon+1:]; {
	case strings.EqualFold(name, "mailto"):
		return start, Mail, rest != "" && rest[0] > ' ' && !quoteSet[rest[0]]
	case strings.EqualFold(name, "data"):
		mediaType := letterSet.skip(rest, 0)
		return start, DataURL, mediaType > 3 && at(rest, mediaType) == '/'
	}
	return 0, 0, false
}

// pathStart finds the start of a quoted /path?key=, which a placeholder may
// lead, or of curl's argument without a scheme.
func (s *scanner) pathStart(question int) (int, Kind, bool) {
	t := s.text
	for i := question - 1; i >= max(s.next, question-512) && t[i] != '?' && !text.IsBreak(t[i]); i-- {
		if quoteSet[t[i]] {
			if path := t[i+1 : question]; oneOf(at(path, 0), "/${") && strings.Contains(path, "/") && !isCodeComment(path) {
				return i + 1, Relative, true
			}
			break
		}
	}
	if place := s.commandAt(question); place.fetchesURL() && !place.isOptionValue() {
		return place.contentStart(t), Relative, true
	}
	return 0, 0, false
}

// relativeStart accepts the reference at i, after one of the optional openers,
// unless it has a scheme: then its colon is its anchor, or it is no URL to check.
func relativeStart(t string, i int, openers string) (int, Kind, bool) {
	if oneOf(at(t, i), openers) {
		i++
	}
	name := schemeSet.skip(t[:min(len(t), i+32)], i)
	return i, Relative, at(t, i) > ' ' && (name == i || at(t, name) != ':')
}

// looksRelative reports whether a reference without a scheme is shaped like a path.
func looksRelative(masked string, boundary Boundary) bool {
	if masked == "" || quoteSet[masked[0]] || strings.Contains(masked, " + ") && !strings.Contains(masked, "?") && !EndsAsFile(masked) {
		return false
	}
	if masked[0] == '#' {
		return boundary == Target || !strings.Contains(masked, " ")
	}
	slash := strings.IndexByte(masked, '/')
	return EndsAsFile(masked) || hasParameter(masked, '?') ||
		slash >= 0 && at(masked, slash-1) != ' ' && at(masked, slash+1) != ' ' && !strings.Contains(masked, ", ")
}

// isDriverSyntax matches jdbc:sqlserver://host;key=value, which is no URL.
func isDriverSyntax(url string) bool {
	_, rest, _ := strings.Cut(url, "://")
	end := strings.IndexAny(rest, ";@/?")
	if end < 0 || rest[end] != ';' || !StartsParameter(rest[end+1:]) {
		return false
	}
	_, port, hasPort := strings.Cut(rest[:end], ":")
	return !hasPort || strings.Trim(port, digits) == ""
}

// isCodeComment tells /* and // from a path and from a URL without a scheme.
func isCodeComment(s string) bool {
	return strings.HasPrefix(s, "/*") || strings.HasPrefix(s, "//") && !alnumSet[at(s, 2)]
}
