// Package secret finds passwords and other secret values, so that no message shows them.
package secret

import (
	"slices"
	"strings"

	"github.com/urlenc/urlenc/encoding"
	"github.com/urlenc/urlenc/server/internal/text"
)

// A Scope is what counts as secret.
type Scope uint8

// The scopes.
const (
	Passwords  Scope = iota // for a view that the user asked for, such as a hover or a preview
	Everything              // also tokens, keys and signatures: for messages and reports
)

// Find returns the secrets in s, which may be any text, in order and apart.
func (scope Scope) Find(s string) []text.Span { return scope.find(s, encoding.MaxLayers) }

// Around returns the secrets in the span's part of s, counted from its start.
// It looks at the text nearby too, which may hold their key.
func (scope Scope) Around(s string, span text.Span) []text.Span {
	const reach = 256
	from, until := max(0, span.Start-reach), min(len(s), span.End+reach)
	near := text.Span{Start: from + text.LineStart(s[from:], span.Start-from), End: text.LineEnd(s[:until], span.End)}
	span = span.Shift(-near.Start)
	return span.Relative(Overlapping(scope.Find(near.Of(s)), span))
}

func (scope Scope) find(s string, layers int) []text.Span {
	var found []text.Span
	add := func(span text.Span) {
		if span.Len() > 0 {
			found = append(found, span)
		}
	}
	valueEnd := 0
	for i := range len(s) {
		switch b := s[i]; {
		case b == ':' && strings.HasPrefix(s[i:], "://"):
			add(scope.userinfo(s, i))
		case i < valueEnd:
		case (b == '=' || b == ':' && (i > 0 && s[i-1] == '"' || strings.HasPrefix(s[i:], ": "))) && scope.isKey(keyBefore(s, i)):
			valueEnd = valueEndAfter(s, i)
			add(text.Span{Start: i + 1, End: valueEnd})
		case b == '-' && (i == 0 || s[i-1] == ' '):
			add(curlUser(s, i))
		}
	}
	if layers > 0 && encoding.HasEscapes(s) {
		// A value that hides a secret under its escapes is masked whole.
		start := 0
		for i := 0; i <= len(s); i++ {
			if i == len(s) || s[i] == '&' || s[i] == '=' && !encoding.HasEscapes(s[start:i]) || s[i] <= ' ' {
				if value := s[start:i]; encoding.HasEscapes(value) &&
					len(scope.find(encoding.DecodePlain.Decode(value), layers-1)) > len(scope.find(value, 0)) {
					add(text.Span{Start: start, End: i})
				}
				start = i + 1
			}
		}
	}
	return merge(found)
}

func merge(spans []text.Span) []text.Span {
	slices.SortFunc(spans, func(a, b text.Span) int { return a.Start - b.Start })
	merged := spans[:0]
	for _, span := range spans {
		if last := len(merged) - 1; last >= 0 && span.Start <= merged[last].End {
			merged[last].End = max(merged[last].End, span.End)
		} else {
			merged = append(merged, span)
		}
	}
	return merged
}

// keyBefore returns the name before the = or : at i.
func keyBefore(s string, i int) string {
	key := strings.TrimRight(s[max(0, i-64):i], ` \"`)
	return key[strings.LastIndexAny(key, "?&=#/;:,\"' \t\r\n")+1:]
}

var harmless = strings.NewReplacer("keyword", "", "authoriz", "auth", "author", "", "design", "", "assign", "",
	"passenger", "", "bypass", "", "compass", "", "passive", "")

func (scope Scope) isKey(key string) bool {
	words := []string{"pass", "pwd", "secret", "token", "key", "sig", "auth", "credential"}
	if scope == Passwords {
		words = words[:2]
	}
	holdsWord := func(key string) bool {
		return slices.ContainsFunc(words, func(word string) bool { return strings.Contains(key, word) })
	}
	key = strings.ToLower(key)
	return holdsWord(key) && holdsWord(harmless.Replace(key))
}

// valueEndAfter runs on to the next parameter, since a secret may hold a raw & or #.
func valueEndAfter(s string, operator int) int {
	for i := operator + 1; i < len(s); i++ {
		if text.IsBreak(s[i]) || s[operator] == ':' && strings.HasPrefix(s[i:], `,"`) {
			return i
		}
		if s[i] == '&' {
			key, _, found := strings.Cut(s[i+1:min(len(s), i+64)], "=")
			if found && key != "" && !strings.ContainsAny(key, "&#+/@") {
				return i
			}
		}
	}
	return len(s)
}

// userinfo returns the secret in the authority after the "://" at colon. It
// errs toward masking where the splitter errs toward silence.
func (scope Scope) userinfo(s string, colon int) text.Span {
	start := colon + len("://")
	end := start
	for end < len(s) && s[end] != '/' && !text.IsBreak(s[end]) {
		end++
	}
	if !strings.ContainsAny(s[start:end], ":@") {
		return text.Span{}
	}
	from := max(0, colon-16)
	from += strings.LastIndexFunc(s[from:colon], func(r rune) bool { return r != '+' && (r|0x20 < 'a' || r|0x20 > 'z') }) + 1
	url := "x" + encoding.Template{}.Mask(s[from:text.LineEnd(s[:min(len(s), end+512)], end)])
	var user text.Span
	for _, piece := range encoding.Split(url) {
		span := text.Span{Start: piece.Start, End: piece.End}.Shift(from - len("x"))
		switch rest := url[piece.Start:]; piece.Part {
		case encoding.User:
			user = span
		case encoding.Password:
			return span
		case encoding.Port:
			word, _, _ := strings.Cut(rest, " ")
			if at := strings.IndexByte(word, '@'); at > 0 && word[at-1] != '/' && !strings.Contains(word[:at], "=") {
				return text.Span{Start: span.Start, End: span.Start + at}
			}
			if port, _, _ := strings.Cut(url[piece.Start:piece.End], " "); strings.Trim(port, "0123456789.,;)\"'") != "" {
				return span
			}
		}
	}
	// A long user name without a password is a token.
	if scope == Everything && user.Len() >= 16 {
		return user
	}
	return text.Span{}
}

// curlUser returns the argument of a -u or --user at i.
func curlUser(s string, i int) text.Span {
	for _, option := range [...]string{"-u ", "--user ", "--proxy-user "} {
		if strings.HasPrefix(s[i:], option) {
			start := i + len(option)
			closer := " \r\n"
			if start < len(s) && (s[start] == '"' || s[start] == '\'') {
				start, closer = start+1, s[start:start+1]
			}
			if n := strings.IndexAny(s[start:], closer); n >= 0 {
				return text.Span{Start: start, End: start + n}
			}
			return text.Span{Start: start, End: len(s)}
		}
	}
	return text.Span{}
}
