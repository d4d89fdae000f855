package display

import (
	"fmt"
	"strings"

	"golang.org/x/text/unicode/runenames"
)

// The Unicode database gives controls no names.
var controlNames = map[rune]string{
	0: "null", 7: "bell", 8: "backspace", '\t': "tab", '\n': "line feed", 11: "vertical tab", 12: "form feed",
	'\r': "carriage return", 0x1B: "escape", 0x7F: "delete", 0x85: "next line", 0xFEFF: "byte-order mark",
}

// Name returns the character's name in lower case, such as "no-break space".
func Name(r rune) string {
	if name, found := controlNames[r]; found {
		return name
	}
	name := strings.ToLower(runenames.Name(r))
	if name == "" {
		return "unassigned or recent character"
	}
	// Ranges have one name for all, such as "<CJK Ideograph>".
	return strings.Trim(name, "<>")
}

// shortName is for the middle of a line of text.
func shortName(r rune) string {
	name := Name(r)
	if name == "control" || strings.HasPrefix(name, "unassigned") || strings.Contains(name, "private") {
		return fmt.Sprintf("%U", r)
	}
	return name
}
