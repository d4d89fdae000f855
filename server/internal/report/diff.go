package report

import (
	"fmt"
	"path/filepath"
	"strings"

	"github.com/aymanbagabas/go-udiff"

	"github.com/urlenc/urlenc/server/internal/display"
)

// Diff returns a patch that git apply takes. It holds the file's real bytes, secrets included.
func Diff(path, before, after string) (string, error) {
	// No fix adds or removes a line, so lines pair up and need no search.
	var edits []udiff.Edit
	for offset := 0; offset < len(before); {
		old, changed := firstLine(before[offset:]), firstLine(after)
		if old != changed {
			edits = append(edits, udiff.Edit{Start: offset, End: offset + len(old), New: changed})
		}
		offset, after = offset+len(old), after[len(changed):]
	}
	if after != "" {
		edits = append(edits, udiff.Edit{Start: len(before), End: len(before), New: after})
	}
	path = filepath.ToSlash(path)
	return udiff.ToUnified(patchName("a/"+path), patchName("b/"+path), before, edits, udiff.DefaultContextLines)
}

func firstLine(s string) string {
	for line := range strings.Lines(s) {
		return line
	}
	return ""
}

// patchName quotes a name as git does.
func patchName(name string) string {
	if display.Safe(name) == name && !strings.ContainsAny(name, `"\`) {
		if strings.Contains(name, " ") {
			return name + "\t"
		}
		return name
	}
	var b strings.Builder
	for _, c := range []byte(name) {
		if c < ' ' || c > '~' || c == '"' || c == '\\' {
			fmt.Fprintf(&b, `\%03o`, c)
		} else {
			b.WriteByte(c)
		}
	}
	return `"` + b.String() + `"`
}
