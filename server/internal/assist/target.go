package assist

import (
	"iter"
	"strings"

	"github.com/urlenc/urlenc/encoding"
	"github.com/urlenc/urlenc/server/internal/charset"
	"github.com/urlenc/urlenc/server/internal/find"
	"github.com/urlenc/urlenc/server/internal/secret"
	"github.com/urlenc/urlenc/server/internal/text"
)

// A Target is the text that a transform works on. It is valid until the search moves on.
type Target struct {
	text.Span // in the file; empty at a cursor that has nothing under it
	Text      string
	Part      encoding.Part
	URL       *find.URL // that holds the target, if any

	file     find.File
	prober   *find.Prober
	charset  *charset.Charset
	selected bool
	host     *find.URL // whose placeholders and escapes a change must respect; nil for text taken as it stands
	inHost   text.Span
}

// Targets yields the target of each selection or cursor. They must be in order.
func Targets(file find.File, selections []text.Span, cs *charset.Charset) iter.Seq[*Target] {
	return func(yield func(*Target) bool) {
		if len(selections) == 0 {
			return
		}
		prober, rest := file.Prober(), selections
		next := func(u *find.URL) bool {
			selection := rest[0]
			rest = rest[1:]
			t := &Target{Span: selection, file: file, prober: prober, charset: cs, selected: selection.Len() > 0}
			t.End = t.Start + len(text.TrimEnding(t.Of(file.Text)))
			if u != nil && u.Covers(t.Span) {
				t.URL = u
			}
			t.settle()
			return yield(t)
		}
		for u := range file.URLs(text.Span{Start: rest[0].Start, End: rest[len(rest)-1].Start}) {
			for len(rest) > 0 && rest[0].Start <= u.End {
				if !next(u) {
					return
				}
			}
		}
		for len(rest) > 0 {
			if !next(nil) {
				return
			}
		}
	}
}

func (t *Target) settle() {
	if t.selected {
		t.Text = t.Of(t.file.Text)
		if u := t.URL; u != nil && t.Len() > 0 {
			if span, part, _ := u.PartAt(u.Offset(t.Start)); u.InFile(span).Covers(t.Span) {
				t.Part = part
			}
		}
		return
	}
	if t.URL == nil {
		t.URL = t.prober.QueryAt(t.Start)
	}
	if u := t.URL; u != nil {
		t.host = u
		t.inHost, t.Part, _ = u.PartAt(u.Offset(t.Start))
	} else if quoted, found := t.prober.StringAt(t.Start); found {
		t.host = t.prober.Literal(quoted)
		t.inHost = text.Span{End: len(t.host.Text)}
	} else {
		if t.file.Syntax.Plain {
			t.Span = t.prober.Line(t.Start)
			t.Text = t.Of(t.file.Text)
		}
		return
	}
	t.Span, t.Text = t.host.InFile(t.inHost), t.inHost.Of(t.host.Text)
}

// Secrets returns the passwords in the target's text.
func (t *Target) Secrets() []text.Span {
	const scope = secret.Passwords
	u := t.URL
	if u == nil && t.host == nil {
		return scope.Around(t.file.Text, t.Span)
	}
	if u == nil {
		// A string is secret as a whole when its key says so.
		if len(scope.Around(t.file.Text, t.Span)) > 0 && !strings.Contains(t.Text, "://") {
			return []text.Span{{End: len(t.Text)}}
		}
		return scope.Find(t.Text)
	}
	secrets := scope.Find(u.Text)
	if t.host != nil {
		return t.inHost.Relative(secret.Overlapping(secrets, t.inHost))
	}
	for i, span := range secrets {
		secrets[i] = u.InFile(span)
	}
	return t.Relative(secret.Overlapping(secrets, t.Span))
}

// eachURL yields the URLs that Repair works on.
func (t *Target) eachURL(yield func(*find.URL) bool) {
	if t.URL != nil {
		yield(t.URL)
		return
	}
	if !t.selected {
		return
	}
	// A selection that starts as a URL says where it ends, unless the file does.
	trimmed := strings.TrimSpace(t.Text)
	start := t.Start + strings.Index(t.Text, trimmed)
	span := text.Span{Start: start, End: start + len(trimmed)}
	isPath := strings.HasPrefix(trimmed, "/") && !strings.HasPrefix(trimmed, "//") && !strings.HasPrefix(trimmed, "/*")
	if (isPath || encoding.IsURL(trimmed)) && !strings.ContainsAny(trimmed, "\r\n") && !t.endsWithin(span) {
		yield(t.prober.URLSpanning(span))
		return
	}
	for u := range t.file.URLs(t.Span) {
		if u.Overlaps(t.Span) && !yield(u) {
			return
		}
	}
}

// endsWithin reports whether span holds a second URL, or one with a delimited end.
func (t *Target) endsWithin(span text.Span) bool {
	for u := range t.file.URLs(span) {
		if u.Start > span.Start || u.Boundary.Delimited() && u.Boundary != find.Word {
			return true
		}
	}
	return false
}
