package find

import (
	"slices"
	"strings"
)

var attributeSet = newByteSet(letters + digits + "-_:@[].")

// attributeName returns the name before the = at i, if whitespace precedes it.
func attributeName(t string, i int) string {
	start := attributeSet.skipBack(t, i)
	if at(t, start-1) > ' ' {
		return ""
	}
	return t[start:i]
}

func isOneOf(name string, names ...string) bool {
	return slices.ContainsFunc(names, func(known string) bool { return strings.EqualFold(name, known) })
}

func holdsURL(attribute string) bool {
	return isOneOf(attribute, "href", "src", "action", "poster", "formaction", "xlink:href", "data-src", "data-href")
}

// attributeFrame handles href="URL and url(URL.
func (s *scanner) attributeFrame(start int, f frame) (frame, bool) {
	t, family := s.text, s.syntax.Family
	closer, lead := ")", start
	if previous := at(t, start-1); previous == '"' || previous == '\'' {
		closer = closerOf(t, start)
		lead -= len(closer)
	}
	equals, nameEnd := lead-1, lead-1
	if family == Markup {
		equals = blankSet.skipBack(t, lead) - 1
		nameEnd = blankSet.skipBack(t, max(0, equals))
	}
	if closer != ")" && at(t, equals) == '=' {
		name := attributeName(t, nameEnd)
		if isOneOf(name, "srcset", "imagesrcset", "ping") || hasSuffixFold(name, "schemaLocation") {
			return f, true
		}
		// Outside markup and strings, src="…" is an assignment.
		if !holdsURL(name) || !s.syntax.tags && family != Prose && !s.insideString(lead) {
			return f, false
		}
		if family == Markup || family == Markdown {
			f.escapes = noEscapes
		}
		return f.as(Attribute, closer), true
	}
	lead = blankSet.skipBack(t, lead)
	// In a page's script, URL( is a constructor.
	opened := family == Style && hasSuffixFold(t[:lead], "url(") || family == Markup && strings.HasSuffix(t[:lead], "url(")
	return f.as(Attribute, closer), opened && (at(t, lead-5) == ':' || !attributeSet[at(t, lead-5)])
}

// endsAttribute finds the quote of an enclosing string, as in '<a href="/u/' + name.
func (w *walker) endsAttribute(i int) bool {
	b := w.t[i]
	if w.closer == ")" && (b == '(' || b == ')') {
		w.balance(b)
	}
	if !quoteSet[b] {
		return false
	}
	if w.closer == ")" {
		return w.kind != DataURL
	}
	next := blankSet.skip(w.t, i+1)
	joined := oneOf(at(w.t, next), "+,;") || at(w.t, next) == '.' && !letterSet[at(w.t, next+1)] || next == len(w.t) ||
		next > i+1 && oneOf(at(w.t, next), ".&~%|)")
	w.closed = w.kind != DataURL && joined || w.endsOuterString(b)
	return w.closed
}
