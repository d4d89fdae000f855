package git

import (
	"strings"

	"github.com/urlenc/urlenc/server/internal/text"
)

// A pattern is one line of an ignore file.
type pattern struct {
	glob        glob
	depth       int // of the folder that holds the file
	anchored    bool
	negated     bool
	foldersOnly bool
}

func parsePatterns(content string, depth int, foldCase bool) (patterns []pattern) {
	for line := range strings.SplitSeq(strings.TrimPrefix(content, text.BOM), "\n") {
		line, _, _ = strings.Cut(strings.TrimSuffix(line, "\r"), "\x00")
		line = trimSpaces(line)
		if line == "" || line[0] == '#' {
			continue
		}
		p := pattern{depth: depth}
		line, p.negated = strings.CutPrefix(line, "!")
		line, p.foldersOnly = strings.CutSuffix(line, "/")
		p.anchored = strings.Contains(line, "/")
		if p.glob = compile(strings.TrimPrefix(line, "/"), foldCase); p.glob != nil {
			patterns = append(patterns, p)
		}
	}
	return patterns
}

// trimSpaces drops the spaces at the end, apart from one that is escaped.
func trimSpaces(line string) string {
	trimmed := strings.TrimRight(line, " ")
	backslashes := len(trimmed) - len(strings.TrimRight(trimmed, `\`))
	return line[:min(len(line), len(trimmed)+backslashes%2)]
}

// ignores lets the last pattern that matches decide. The names lead from the top of the repository.
func ignores(patterns []pattern, names []string, isFolder bool) bool {
	for i := len(patterns) - 1; i >= 0; i-- {
		p := &patterns[i]
		from := len(names) - 1
		if p.anchored {
			from = p.depth
		}
		if (isFolder || !p.foldersOnly) && p.glob.matches(names[from:]) {
			return !p.negated
		}
	}
	return false
}
