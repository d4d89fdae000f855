package find

import "bytes"

// An anchor is a byte to search for, with its next occurrence.
type anchor struct {
	b  byte
	at int
}

func (syntax *Syntax) anchors() string {
	switch {
	case syntax.Family == Markdown:
		return ":?=]"
	case syntax.Family == Markup || syntax.Family == Style:
		return ":?=("
	case syntax.tags || syntax.holdsCommands():
		return ":?="
	}
	return ":?"
}

// nextAnchor returns the offset of the next b before until that could belong to a URL, or until.
func nextAnchor[T string | []byte](t T, from, until int, b byte, index func(T, byte) int) int {
	for ; ; from++ {
		n := index(t[from:until], b)
		if from += n; n < 0 || from+1 == len(t) {
			return until
		}
		// A glance at its neighbours rules out nearly every one in source code.
		switch next := t[from+1]; b {
		case ':':
			if next == '/' || next == '\\' || next > ' ' && from > 1 && t[from-2]|0x20 == 't' && (t[from-1]|0x20 == 'o' || t[from-1]|0x20 == 'a') { // mailto, data
				return from
			}
		case '?':
			end := from + 1
			for end < len(t) && keySet[t[end]] {
				end++
			}
			if end < len(t) && t[end] == '=' {
				return from
			}
		default:
			return from
		}
	}
}

// MayHoldURL reports false only if content has no URL, and so need not become a [File].
func (syntax *Syntax) MayHoldURL(content []byte) bool {
	for _, b := range []byte(syntax.anchors()) {
		if nextAnchor(content, 0, len(content), b, bytes.IndexByte) < len(content) {
			return true
		}
	}
	return syntax.Family == HTTP || syntax.Family == Markdown
}
