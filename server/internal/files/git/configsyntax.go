package git

import (
	"iter"
	"strings"

	"github.com/urlenc/urlenc/server/internal/text"
)

// configEntries yields each key, such as core.excludesfile, and its value. It passes over what git would refuse.
func configEntries(content string) iter.Seq2[string, string] {
	return func(yield func(key, value string) bool) {
		rest := strings.ReplaceAll(strings.TrimPrefix(content, text.BOM), "\r\n", "\n")
		for section := ""; rest != ""; {
			rest = strings.TrimLeft(rest, " \t\r\n")
			if strings.HasPrefix(rest, "[") {
				section, rest = cutSection(rest[1:])
				continue
			}
			afterName := strings.TrimLeftFunc(rest, isNameCharacter)
			name, value := rest[:len(rest)-len(afterName)], "true"
			if afterEquals, found := strings.CutPrefix(strings.TrimLeft(afterName, " \t"), "="); found {
				value, rest = cutValue(afterEquals)
			} else {
				_, rest, _ = strings.Cut(afterName, "\n")
			}
			if name != "" && !yield(section+"."+lower(name), value) {
				return
			}
		}
	}
}

func isNameCharacter(r rune) bool {
	return r == '-' || '0' <= r && r <= '9' || 'a' <= r && r <= 'z' || 'A' <= r && r <= 'Z'
}

// cutSection reads `core]` or `includeIf "gitdir:~/Work/"]`, whose quoted part keeps its case.
func cutSection(s string) (section, rest string) {
	end := strings.IndexAny(s, "]\"\n")
	if end < 0 {
		return "", ""
	}
	section, rest = lower(strings.TrimSpace(s[:end])), s[end+1:]
	if s[end] != '"' {
		return section, rest
	}
	var quoted []byte
	for rest != "" && rest[0] != '"' {
		var b byte
		b, rest, _ = cutByte(rest)
		quoted = append(quoted, b)
	}
	return section + "." + string(quoted), strings.TrimPrefix(rest, `"]`)
}

var valueEscapes = map[byte]string{'\n': "", 'n': "\n", 't': "\t", 'b': "\b", '"': `"`, '\\': `\`}

func cutValue(s string) (value, rest string) {
	var bytes []byte
	i, kept, quoted := 0, 0, false // kept leaves out the blanks at the end
	for ; i < len(s) && s[i] != '\n' && (quoted || s[i] != '#' && s[i] != ';'); i++ {
		switch b := s[i]; {
		case !quoted && (b == ' ' || b == '\t'):
			if len(bytes) > 0 {
				bytes = append(bytes, b)
			}
			continue
		case b == '"':
			quoted = !quoted
		case b == '\\' && i+1 < len(s):
			i++
			bytes = append(bytes, valueEscapes[s[i]]...)
		default:
			bytes = append(bytes, b)
		}
		kept = len(bytes)
	}
	_, rest, _ = strings.Cut(s[i:], "\n")
	return string(bytes[:kept]), rest
}
