package assist

import (
	"fmt"
	"iter"
	"slices"
	"strings"

	"github.com/urlenc/urlenc/encoding"
	"github.com/urlenc/urlenc/server/internal/ascii"
	"github.com/urlenc/urlenc/server/internal/charset"
	"github.com/urlenc/urlenc/server/internal/find"
	"github.com/urlenc/urlenc/server/internal/host"
	"github.com/urlenc/urlenc/server/internal/secret"
	"github.com/urlenc/urlenc/server/internal/text"
)

// A Target is the text that a transform works on.
type Target struct {
	text.Span // in the file; empty at a cursor that has nothing under it
	Text      string
	Part      encoding.Part
	URL       *find.URL // that holds the target, if any
	// InTooLong is set, and the target is empty, at a cursor in a URL past the limit.
	InTooLong bool

	file    *host.File
	charset *charset.Charset
	asked   text.Span   // the selection or cursor
	value   *host.Value // through which the target is read and written
	inValue text.Span
	holes   []text.Span // what stays as it is, counted in the value

	innermost *host.Value    // at what was asked, if any
	secrets   *secret.Finder // shared by the targets of one request
	decodable *Target        // see toDecode
}

// ErrTooLong is why nothing is done at a cursor that is [Target.InTooLong].
var ErrTooLong = fmt.Errorf("this URL is longer than the limit of %d MiB, so it is not taken apart; select the text to convert",
	find.MaxURL>>20)

// Targets yields the target of each selection or cursor. They must be in order.
func Targets(file *host.File, selections []text.Span, cs *charset.Charset) iter.Seq[*Target] {
	return func(yield func(*Target) bool) {
		spans := make([]text.Span, len(selections))
		for i, selection := range selections {
			spans[i] = text.Span{Start: selection.Start, End: selection.Start + len(text.TrimEnding(selection.Of(file.Text)))}
		}
		values := file.At(spans...)
		secrets := secret.Passwords.In(file)
		var urls []*find.URL
		line := text.Span{Start: -1, End: -1}
		for i, v := range values {
			// Many cursors may share one long value, or one long line.
			if v != nil && (i == 0 || v != values[i-1]) {
				last := i
				for last+1 < len(values) && values[last+1] == v {
					last++
				}
				urls = slices.Collect(find.In(v, text.Span{Start: spans[i].Start, End: spans[last].Start}))
			}
			for len(urls) > 0 && urls[0].End < spans[i].Start {
				urls = urls[1:]
			}
			t := &Target{Span: spans[i], file: file, charset: cs, asked: selections[i], innermost: v, secrets: secrets}
			if len(urls) > 0 && urls[0].Value == v && urls[0].Covers(t.Span) {
				t.URL = urls[0]
			}
			if t.asked.Len() > 0 {
				t.settleSelection(v)
			} else {
				t.settleCursor(v, &line)
			}
			if !yield(t) {
				return
			}
		}
	}
}

func (t *Target) settle(v *host.Value, span text.Span, holes []text.Span) {
	t.value, t.inValue, t.holes = v, span, holes
	t.Span, t.Text = v.InFile(span), span.Of(v.Text)
}

func (t *Target) settleIn(u *find.URL, span text.Span) {
	var holes []text.Span
	for _, hole := range u.Holes(span) {
		holes = append(holes, u.InValue(hole))
	}
	t.settle(u.Value, u.InValue(span), holes)
}

// settleSelection takes all that is selected for data, apart from real holes.
func (t *Target) settleSelection(v *host.Value) {
	u := t.URL
	if u == nil && v != nil {
		u = find.LooseAt(v, t.Start)
	}
	if u != nil && t.Len() > 0 {
		if span, part, _ := u.PartAt(u.Offset(t.Start)); u.InFile(span).Covers(t.Span) {
			t.Part, t.URL = part, u
		}
	}
	holder := t.file.Holder(v, t.Span)
	span := holder.FromFile(t.Span)
	t.settle(holder, span, holder.HolesIn(span))
}

// settleCursor takes the part of a URL, else the string, else in plain text the line.
func (t *Target) settleCursor(v *host.Value, line *text.Span) {
	t.InTooLong = t.URL == nil && find.TooLongAt(v, t.Start)
	if t.InTooLong {
		t.settle(v, v.FromFile(t.Span), nil)
		return
	}
	if t.URL == nil && v != nil {
		t.URL = find.LooseAt(v, t.Start)
	}
	u := t.URL
	var span text.Span
	if u != nil {
		span, t.Part, _ = u.PartAt(u.Offset(t.Start))
	} else if holder, literal := v.LiteralAt(t.Start); holder != nil {
		// Of a string with many lines, a cursor stands for one.
		written := holder.Of(t.file.Text)
		inLine := holder.FromFile(text.Line(written, min(max(t.Start-holder.Start, 0), len(written))).Shift(holder.Start))
		u = find.Spanning(holder, literal.Within(inLine), find.Text)
		span.End = len(u.Text)
	}
	switch {
	case u != nil:
		t.settleIn(u, span)
	case t.file.LinesAreValues():
		if !line.Touches(t.Span) {
			*line = text.Line(t.file.Text, t.Start)
		}
		t.settle(t.file.Whole(), *line, nil)
	default:
		t.value = t.file.Holder(v, t.Span)
		t.inValue = t.value.FromFile(t.Span)
	}
}

// Secrets returns the passwords in the target's text.
func (t *Target) Secrets() []text.Span { return t.secretsIn(t.Span) }

// previewedSecrets returns at least those that the title of an offer could show.
func (t *Target) previewedSecrets() []text.Span {
	head := t.inValue.Within(text.Span{End: t.inValue.Start + LargeTarget})
	return t.secretsIn(t.value.InFile(head))
}

// secretsIn returns the passwords in the target's text, at least those in a span of the file.
func (t *Target) secretsIn(searched text.Span) (found []text.Span) {
	var inFile []text.Span
	if t.URL != nil {
		_, inFile = t.secrets.InURL(t.URL)
	}
	for _, span := range slices.Concat(text.Overlapping(inFile, t.Span), t.secrets.Within(searched, t.touched()...)) {
		found = append(found, t.relative(span)...)
	}
	return text.Merge(found)
}

// touched returns the value that holds the target, or else those in as much of it as a view can show.
func (t *Target) touched() []*host.Value {
	const shown = 16 << 10
	if t.innermost != nil && t.innermost.HoldsText() && t.innermost.Covers(t.Span) {
		return []*host.Value{t.innermost}
	}
	return slices.Collect(t.file.Values(t.Within(text.Span{End: t.Start + shown}), nil))
}

// relative returns what the target has of a span of the file, counted in its text.
func (t *Target) relative(inFile text.Span) []text.Span {
	if !inFile.Overlaps(t.Span) {
		return nil
	}
	return t.inValue.Relative([]text.Span{t.value.FromFile(inFile.Within(t.Span))})
}

// eachURL yields the URLs that Repair works on.
func (t *Target) eachURL(yield func(*find.URL) bool) {
	if t.URL != nil {
		yield(t.URL)
		return
	}
	if t.asked.Len() == 0 {
		return
	}
	// A selection that starts as a URL says where it ends, unless the file does.
	trimmed := strings.TrimSpace(t.Text)
	start := t.inValue.Start + strings.Index(t.Text, trimmed)
	span := text.Span{Start: start, End: start + len(trimmed)}
	isPath := strings.HasPrefix(trimmed, "/") && !ascii.HasAnyPrefix(trimmed, "//", "/*")
	startsAsURL := isPath || encoding.IsURL(trimmed)
	isOneURL := t.isLinkTarget() || startsAsURL && !t.endsWithin(t.value.InFile(span))
	if isOneURL && !strings.ContainsAny(trimmed, "\r\n") {
		kind := find.Absolute
		if isPath {
			kind = find.Relative
		}
		yield(find.Spanning(t.value, span, kind))
		return
	}
	t.eachOverlappingURL(yield)
}

func (t *Target) eachOverlappingURL(yield func(*find.URL) bool) {
	for u := range find.URLs(t.file, t.Span, find.Queries) {
		if u.Overlaps(t.Span) && !yield(u) {
			return
		}
	}
}

// isLinkTarget reports whether the selection is all of a Markdown link's target, which a ) in it cuts short.
func (t *Target) isLinkTarget() bool {
	fillsParentheses := strings.HasSuffix(t.file.Text[:t.Start], "](") && ascii.At(t.file.Text, t.End) == ')'
	return fillsParentheses && !strings.Contains(t.Text, "](") && strings.Count(t.Text, ")") > strings.Count(t.Text, "(")
}

// endsWithin reports whether a span of the file holds a second URL, or one with a delimited end.
func (t *Target) endsWithin(span text.Span) bool {
	for u := range find.URLs(t.file, span, find.Queries) {
		if u.Start > span.Start || u.Boundary.Delimited() && u.Boundary != find.Word {
			return true
		}
	}
	return false
}
