// Package flow says what is known of the values that a program puts into a URL.
package flow

import (
	"slices"
	"strings"

	"github.com/urlenc/urlenc/encoding"
	"github.com/urlenc/urlenc/server/internal/ascii"
	"github.com/urlenc/urlenc/server/internal/find"
	"github.com/urlenc/urlenc/server/internal/host"
	"github.com/urlenc/urlenc/server/internal/text"
)

// A Hole is a place in a URL that a program fills in.
type Hole struct {
	text.Span // in the URL
	Filler    host.Filler
	Part      encoding.Part
	Key       string // of a query value

	// Call is the known encoder around the value, if its Encoder is set.
	Call host.Call
	// IsEncoded is set if the value has been through an encoder, known or not.
	IsEncoded bool
	Freedom   Freedom

	// isShaped is set where one layer of encoding is wrong: for a path that nobody decodes, further parameters, or a nested URL's value.
	isShaped bool
	file     *host.File
}

// maxLead bounds the text before a hole that tells what it continues.
const maxLead = 256

// Holes returns the holes of the URL that overlap span and hold data: in a query value, a path, the userinfo or the fragment.
func Holes(u *find.URL, span text.Span) (holes []Hole) {
	for _, filler := range u.Value.Fillers(u.InValue(span)) {
		h := Hole{Span: filler.Shift(-u.InValue(text.Span{}).Start), Filler: filler, file: u.Value.File()}
		if h.Start < 0 || h.End > len(u.Text) {
			continue
		}
		_, part, key := u.PartAt(h.Start)
		// A hole at the start is the base, and one in place of a key is a whole query.
		holdsNoData := part == encoding.Scheme || part == encoding.Key || part == encoding.Data
		if h.Start == 0 || holdsNoData {
			continue
		}
		h.Part, h.Key = part, key.Of(u.Text)
		h.follow(u.InFile(h.Span).Start)
		endsValue := part == encoding.Value && h.Start > key.End+len("=") // ?q=tag:${name}, which the author has shaped
		isMailbox := part != encoding.Value && u.Kind == find.Mail        // which may hold a + and an @
		if endsValue || isMailbox {
			h.Freedom = min(h.Freedom, Uncertain)
		}
		lead := u.Text[min(max(key.End, h.Start-maxLead), h.Start):h.Start]
		isNested := part == encoding.Value && ascii.ContainsAny(strings.ToUpper(lead), "%3F", "%3D")
		isLiteralPath := part == encoding.Segment && u.Receiver().LiteralPath
		h.isShaped = h.isShaped || isNested || isLiteralPath || u.Value.IsEncodedWhole()
		// In /items${rest} the value may bring its own delimiter.
		if part == encoding.Segment && h.End == len(u.Text) && h.followsWord(u) {
			h.Freedom = min(h.Freedom, Unnamed)
			h.isShaped = h.isShaped || namesQuery(h.Filler.Expression)
		}
		holes = append(holes, h)
	}
	suspectBesideEncoded(holes)
	return holes
}

// suspectBesideEncoded takes an author's care for one segment as a sign that the others need it too.
func suspectBesideEncoded(holes []Hole) {
	if !slices.ContainsFunc(holes, func(h Hole) bool { return h.IsEncoded && h.Part == encoding.Segment }) {
		return
	}
	for i := range holes {
		if h := &holes[i]; h.Part == encoding.Segment && h.Freedom == Unnamed && !h.IsEncoded {
			h.Freedom = Uncertain
		}
	}
}

func (h *Hole) followsWord(u *find.URL) bool {
	return ascii.Alnum[u.Masked[h.Start-1]] && !u.InHole(h.Start-1)
}

// follow looks at the expression, and at what its name was last set to.
func (h *Hole) follow(offset int) {
	subject := h.Filler.Expression
	if call, isKnown := h.Filler.Call(); isKnown {
		h.Call, h.IsEncoded = call, true
		subject = call.Argument
	}
	h.Freedom = freedomOf(subject, h.Key, h.Part)
	h.IsEncoded = h.IsEncoded || h.isEncodedFromOutside() || namesEncoder(subject)
	if h.Freedom < Uncertain && !h.IsEncoded && h.file.EncodesElsewhere(h.Name()) {
		h.Freedom = Uncertain
	}
	if h.Filler.IsNumber {
		h.Freedom = Fixed
	}
	assigned, isAssigned := h.file.AssignmentOf(h.Name(), offset)
	h.isShaped = ascii.ContainsAny(subject+" "+assigned.Code, `"&`, `'&`, "`&") || ascii.HasAnyPrefix(assigned.Code, `"?`, `'?`, "`?")
	helper := ""
	if callee, _, isCall := strings.Cut(subject, "("); isCall && !h.IsEncoded {
		helper = h.file.DefinitionOf(callee[strings.LastIndexAny(callee, ".>:")+1:])
		h.IsEncoded = namesEncoder(helper)
	}
	// Its author has written spaces as pluses, which an encoder would make real ones.
	if writesPluses(subject) || writesPluses(helper) || assigned.IsNear && writesPluses(assigned.Code) {
		h.isShaped, h.Freedom = true, min(h.Freedom, Uncertain)
	}
	if h.Freedom == Free && h.file.IsDeclaredNumber(h.Name(), offset) {
		h.Freedom = Fixed
	}
	isDoubtfulValue := h.Freedom == Uncertain && h.Part == encoding.Value && !slices.Contains(words(subject), "date")
	switch {
	case !isAssigned || h.Filler.InSettings():
	case namesEncoder(assigned.Code):
		h.IsEncoded = true
	case assigned.IsNear && (isNumeric(assigned.Code) || choiceOfWords().MatchString(assigned.Code)):
		h.Freedom = Fixed
	// What a pattern has cut out of other text is often from a URL, and then encoded already.
	case assigned.IsNear && isConstantAddress(assigned.Code) || ascii.ContainsAny(assigned.Code, "match[", ".group(", ".groups") || isAssembled(assigned.Code):
		h.Freedom = min(h.Freedom, Uncertain)
	case assigned.IsNear && isDoubtfulValue && isUserInput(assigned.Code):
		h.Freedom = Free
	}
}

// isEncodedFromOutside reports whether a template engine, or a call around the whole text, encodes the value.
func (h *Hole) isEncodedFromOutside() bool { return h.Filler.IsAutomatic() || h.Filler.IsWrapped() }

// Name returns the expression less a variable's sigil.
func (h *Hole) Name() string { return strings.TrimLeft(h.Filler.Expression, "$@") }

// Visible returns the text that the hole is known to hold. environment gives the file of variables beside this one, or nil.
func (h *Hole) Visible(u *find.URL, environment func() *host.File) (string, bool) {
	name := h.Name()
	isShellOrSetting := h.Filler.InSettings() || h.Filler.InShell()
	if literal, isLiteral := h.file.LiteralOf(name); isLiteral && !h.file.IsRebound(name, u.Start) {
		// In a program another function may have a parameter of that name.
		assigned, _ := h.file.AssignmentOf(name, u.Start)
		if isShellOrSetting || assigned.IsNear || name == strings.ToUpper(name) {
			return literal, literal != ""
		}
	}
	if h.Filler.InSettings() && environment != nil && environment() != nil {
		if literal, isLiteral := environment().LiteralOf(name); isLiteral && literal != "" {
			return literal, true
		}
	}
	return h.Filler.Default, h.Filler.Default != ""
}

// Delimiters returns the characters that end or change a value in the hole's part.
func (h *Hole) Delimiters() string {
	switch h.Part {
	case encoding.Value:
		return "&#+"
	case encoding.User, encoding.Password:
		return "@/?#"
	case encoding.Segment:
		return "/?#"
	}
	return ""
}

// LeftRaw returns the delimiters that the hole's known encoder does not encode.
func (h *Hole) LeftRaw() (raw string) {
	for _, b := range []byte(h.Delimiters()) {
		if h.Call.Encoder != nil && h.Call.Keeps(b) {
			raw += string(b)
		}
	}
	return raw
}

// HasPlusForSpace reports whether the hole's encoder writes a + where that is no space.
func (h *Hole) HasPlusForSpace() bool {
	return h.Call.Encoder != nil && h.Call.SpaceAsPlus && h.Part == encoding.Segment
}

// Encode returns the change that gives the hole the right encoder, or nil if it has one or there is no way.
func (h *Hole) Encode() *host.Change {
	hasRightEncoder := h.Call.Encoder != nil && h.LeftRaw() == "" && !h.HasPlusForSpace()
	if h.isShaped || h.isEncodedFromOutside() || hasRightEncoder {
		return nil
	}
	return h.Filler.Encode(h.Part, nameFreedom(h.Filler.Expression) == Free)
}

// Spaced returns characters with a space between them, for a message.
func Spaced(chars string) string { return strings.Join(strings.Split(chars, ""), " ") }

// At returns the hole at a cursor or selection, with its URL, or nil. A format's argument counts for its verb.
// With loosely, any string that could be a part of a URL is taken for one.
func At(file *host.File, at text.Span, loosely bool) (*find.URL, *Hole) {
	// The format stands before its arguments, on their line or a little above.
	const reach = 512
	near := text.Span{Start: max(0, at.Start-reach), End: at.Start}
	for v := range file.Values(near, nil) {
		if len(v.Holes) == 0 {
			continue
		}
		urls := slices.Collect(find.In(v, near))
		if piece := find.LoosePiece(v); len(urls) == 0 && loosely && piece != nil {
			urls = append(urls, piece)
		}
		for _, u := range urls {
			for _, h := range Holes(u, text.Span{Start: u.Offset(near.Start), End: min(len(u.Text), u.Offset(at.Start)+1)}) {
				if h.Filler.Covers(at) {
					return u, &h
				}
			}
		}
	}
	return nil, nil
}
