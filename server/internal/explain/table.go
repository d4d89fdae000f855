package explain

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/bidi"

	"github.com/urlenc/urlenc/encoding"
	"github.com/urlenc/urlenc/server/internal/display"
)

var tableModes = []encoding.Mode{encoding.Component, encoding.URI, encoding.Form, encoding.RFC3986}

// escapeTable has a row for each character of s that one of the modes escapes
// or that wasEscaped holds, and at most limit rows.
func escapeTable(s, wasEscaped string, modes []encoding.Mode, limit int) []string {
	escapes := slices.DeleteFunc(encoding.All.Escapes(s), func(e encoding.Escape) bool {
		return !strings.Contains(wasEscaped, e.Text) && !slices.ContainsFunc(modes, func(m encoding.Mode) bool { return !m.Keeps(e.Text[0]) })
	})
	if len(escapes) == 0 {
		return nil
	}
	header := []string{"Char", "Code"}
	for _, mode := range modes {
		header = append(header, mode.String())
	}
	rows := [][]string{append(header, "Name")}
	for _, escape := range escapes[:min(len(escapes), limit)] {
		rows = append(rows, tableRow(escape, modes))
	}
	lines := align(rows)
	if slices.ContainsFunc(lines, func(line string) bool { return display.Width(line) > width }) {
		shorten(rows)
		lines = align(rows)
	}
	for i := range lines {
		lines[i] = display.Clip(lines[i], width)
	}
	if more := len(escapes) - limit; more > 0 {
		lines = append(lines, "… and "+display.Number(more)+" more")
	}
	return lines
}

func tableRow(e encoding.Escape, modes []encoding.Mode) []string {
	glyph, code, name := e.Text, fmt.Sprintf("%U", e.Rune), display.Name(e.Rune)
	switch {
	case !utf8.ValidString(e.Text):
		glyph, code, name = "·", fmt.Sprintf("0x%02X", e.Text[0]), "a byte that is not UTF-8"
	case e.Rune == ' ':
		glyph = "␣"
	case !encoding.IsVisible(e.Rune):
		glyph = "·"
	case unicode.IsMark(e.Rune):
		glyph = "◌" + glyph
	}
	if e.Count > 1 {
		// After a right-to-left letter only another letter keeps the count on its side.
		times := " ×"
		if class, _ := bidi.LookupRune(e.Rune); class.Class() == bidi.R || class.Class() == bidi.AL {
			times = " x"
		}
		glyph += times + display.Number(e.Count)
	}
	row := []string{glyph, code}
	for _, mode := range modes {
		encoded := mode.Encode(e.Text)
		if encoded == e.Text {
			encoded = "-"
		}
		row = append(row, encoded)
	}
	return append(row, name)
}

// shorten writes a long escape once, since all modes agree on non-ASCII text.
func shorten(rows [][]string) {
	const firstMode = 2
	for _, row := range rows[1:] {
		for column := firstMode + 1; column < len(row)-1 && len(row[firstMode]) > len("%XX"); column++ {
			row[column] = "same"
		}
	}
}

func align(rows [][]string) []string {
	widths := make([]int, len(rows[0]))
	for _, row := range rows {
		for column, cell := range row {
			widths[column] = max(widths[column], display.Width(cell))
		}
	}
	lines := make([]string, len(rows))
	for i, row := range rows {
		var b strings.Builder
		for column, cell := range row[:len(row)-1] {
			b.WriteString(pad(cell, widths[column]+2))
		}
		lines[i] = b.String() + row[len(row)-1]
	}
	return lines
}

func pad(s string, columns int) string {
	return s + strings.Repeat(" ", max(0, columns-display.Width(s)))
}

// A field is a labelled text, of which at most so many lines are shown.
type field struct {
	label, value string
	lines        int
}

// layOut aligns fields and wraps their values.
func layOut(fields []field) (lines []string) {
	indent := 0
	for i := range fields {
		fields[i].label = display.Clip(fields[i].label, 24)
		indent = max(indent, display.Width(fields[i].label)+2)
	}
	columns := wrapWidth - indent
	for _, f := range fields {
		label, rest := f.label, display.Clip(f.value, f.lines*(columns-1))
		for first := true; first || rest != ""; first, label = false, "" {
			line, after := display.Fit(rest, columns)
			if delimiter := strings.LastIndexAny(line, "&?/ "); after != "" && delimiter > len(line)*2/3 {
				line = line[:delimiter]
			}
			if rest = rest[len(line):]; line == "" {
				rest = ""
			}
			lines = append(lines, strings.TrimRight(pad(label, indent)+line, " "))
		}
	}
	return lines
}
