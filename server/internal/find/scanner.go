package find

import (
	"strings"

	"github.com/urlenc/urlenc/server/internal/ascii"
	"github.com/urlenc/urlenc/server/internal/host"
	"github.com/urlenc/urlenc/server/internal/text"
)

// A scanner finds the URLs of one value, in order.
type scanner struct {
	*host.Value
	next    int // everything before it is done
	anchors anchors
	// budget is how many bytes may still be read in vain. Once it is spent only
	// bare URLs are found, which keeps awkward text linear.
	budget int
}

func newScanner(v *host.Value) scanner {
	return scanner{Value: v, budget: 4*len(v.Text) + 1<<12, anchors: newAnchors()}
}

// scanLines passes on the URLs of the lines that a span of the value touches, for as long as yield reports true.
func (s *scanner) scanLines(span text.Span, yield func(*URL) bool) {
	until := text.LineEnd(s.Masked, span.End)
	if span.Start > 0 {
		s.next = text.LineStart(s.Masked, span.Start)
	}
	if kind, declared := s.declaredKind(); declared && s.next == 0 {
		start := ascii.Blank.Skip(s.Masked, s.leadEnd())
		if u := s.read(start, kind, s.boundaryAt(start)); u != nil && !yield(u) {
			return
		}
	}
	for at := s.next; at < until; at = max(at+1, s.next) {
		at = s.anchors.next(s.Masked, at)
		if at >= until {
			return
		}
		if start, kind, found := s.startAt(at); found && start >= s.next {
			if u := s.read(start, kind, s.boundaryAt(start)); u != nil && !yield(u) {
				return
			}
		}
	}
}

// declaredKind returns what the value is, if the grammar says so and no scheme does.
func (s *scanner) declaredKind() (Kind, bool) {
	if s.Kind == host.FormBody {
		return FormBody, true
	}
	if s.Kind < host.Link {
		return 0, false
	}
	name := ascii.Scheme.Skip(s.Masked, ascii.Blank.Skip(s.Masked, 0))
	hasScheme := name > 0 && ascii.At(s.Masked, name) == ':'
	if hasScheme && ascii.AmongFold(s.Masked[:name], "tel sms magnet") {
		return Absolute, true
	}
	isPort := s.Kind == host.Request && ascii.Digit[ascii.At(s.Masked, name+1)]
	return Relative, !hasScheme || isPort
}

// leadEnd returns the end of the NAME= or --option= that a value starts with, or 0.
func (s *scanner) leadEnd() int {
	if s.Kind >= host.Link || !ascii.StartsParameter(s.Masked) {
		return 0
	}
	return strings.IndexByte(s.Masked, '=') + 1
}

// boundaryAt returns what will end a URL that starts at start.
func (s *scanner) boundaryAt(start int) Boundary {
	lead := s.leadEnd()
	isAssigned := lead > 0 && start == lead
	if s.budget < 0 || !isAssigned && ascii.Blank.SkipBack(s.Masked, start) > 0 {
		return Bare
	}
	switch s.Kind {
	case host.Link, host.Definition:
		return Target
	case host.AngleLink:
		return AngleTarget
	case host.Address:
		return Attribute
	case host.Request, host.FormBody:
		return RequestLine
	case host.Snippet:
		return Word
	case host.Word, host.Setting:
		return String
	case host.String:
		if isAssigned {
			return Word
		}
		return String
	}
	switch {
	case !s.IsLine():
		return Bare
	case isAssigned:
		return Word
	}
	return Line
}
