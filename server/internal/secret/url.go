package secret

import (
	"slices"
	"strings"

	"github.com/urlenc/urlenc/encoding"
	"github.com/urlenc/urlenc/server/internal/ascii"
	"github.com/urlenc/urlenc/server/internal/find"
	"github.com/urlenc/urlenc/server/internal/host"
	"github.com/urlenc/urlenc/server/internal/text"
)

// InURL returns the secrets of a URL, in order and apart: as spans of its text, and of the file.
// Those of a long URL are shared, and must not be changed.
func (f *Finder) InURL(u *find.URL) (inText, inFile []text.Span) {
	if len(u.Text) <= reach {
		return f.searchURL(u)
	}
	type urlKey struct {
		scope      Scope
		url, value text.Span
		kind       find.Kind
		holder     host.Kind
	}
	found := host.Remembered(f.file, urlKey{f.scope, u.Span, u.Value.Span, u.Kind, u.Value.Kind}, func() (found [2][]text.Span) {
		found[0], found[1] = f.searchURL(u)
		return found
	})
	return found[0], found[1]
}

func (f *Finder) searchURL(u *find.URL) (inText, inFile []text.Span) {
	values := []*host.Value{u.Value}
	if u.Value == f.file.Whole() { // it was read without the grammar, and so with its escapes in place
		values = slices.AppendSeq(values, f.file.Values(u.Span, nil))
	}
	found := f.hits(u.Span, values...)
	whole := text.Span{End: len(u.Text)}
	fromFile := func(span text.Span) text.Span {
		return u.Value.FromFile(span).Shift(-u.InValue(whole).Start).Within(whole)
	}
	var own hits
	own.add(found, u.Span, fromFile)
	own.logins = append(own.logins, u.Password(), quotedLogin(u))
	isAllSecret := len(own.named) > 0 && own.named[0].Start == 0
	if f.scope == Everything && (isAllSecret || u.Value.InEnvironment()) {
		own.named = slices.Collect(text.Between(whole, origin(u.Text)))
	}
	inText = own.all()
	for _, span := range inText {
		inFile = append(inFile, u.InFile(span))
	}
	return inText, joined(inFile)
}

// quotedLogin returns the user name, if that is code with a whole login in it: ${"name:secret"}@host.
func quotedLogin(u *find.URL) text.Span {
	for _, piece := range u.Pieces() {
		user := find.SpanOf(piece)
		if piece.Part == encoding.User && strings.Contains(user.Of(u.Text), ":") {
			return user
		}
	}
	return text.Span{}
}

var hostSet = ascii.NewSet(ascii.WordChars + ".-")

// origin returns a URL's scheme and, unless readings differ on it, its host, each with its delimiters.
func origin(url string) (shown []text.Span) {
	start := ascii.Scheme.Skip(url, 0)
	if ascii.HasPrefixFold(url, "jdbc:") {
		start = ascii.Scheme.Skip(url, len("jdbc:"))
	}
	if !strings.HasPrefix(url[start:], "://") {
		return nil
	}
	start += len("://")
	shown = append(shown, text.Span{End: start})
	end := authorityEnds.Find(url, start)
	name := text.Span{Start: start + max(0, strings.LastIndexByte(url[start:end], '@'))}
	name.End = hostSet.Skip(url, min(end, name.Start+1))
	// In ab/cd@host, what stands first may be the start of a token.
	isPlainHost := strings.Contains(name.Of(url), ".") && name.Start == start && name.End == end
	if strings.Contains(url[end:], "@") && !isPlainHost {
		return shown
	}
	if ascii.OneOf(ascii.At(url, name.End), ":/?#") {
		name.End++
	}
	return append(shown, name)
}
