package lint

import (
	"slices"
	"sort"
	"strings"

	"github.com/urlenc/urlenc/server/internal/find"
	"github.com/urlenc/urlenc/server/internal/text"
)

const directive = "urlenc:ignore"

// A Silence is the rules that one or more comments name.
type Silence struct {
	all   bool
	rules uint32 // a bit for each, by its place in Rules
}

func (s Silence) covers(rule int) bool { return s.all || s.rules&(1<<rule) != 0 }

func (s *Silence) add(other Silence) {
	s.all, s.rules = s.all || other.all, s.rules|other.rules
}

type silencedLine struct {
	text.Span
	Silence
}

type ignores struct {
	file  Silence
	lines []silencedLine // in order
}

func (p *pass) isIgnored(offset int) bool {
	if p.ignores == nil {
		p.ignores = readIgnores(p.file, p.rules)
	}
	g := p.ignores
	return g.file.covers(p.current) || p.options.Silenced.covers(p.current) ||
		len(g.lines) > 0 && (g.covers(offset, p.current) || g.covers(p.Statement(), p.current))
}

func (g *ignores) covers(offset, rule int) bool {
	i := sort.Search(len(g.lines), func(i int) bool { return g.lines[i].End >= offset })
	return i < len(g.lines) && g.lines[i].Start <= offset && g.lines[i].covers(rule)
}

func (g *ignores) silence(line text.Span, s Silence) Silence {
	if n := len(g.lines); n == 0 || g.lines[n-1].Start < line.Start {
		g.lines = append(g.lines, silencedLine{Span: line})
	}
	last := &g.lines[len(g.lines)-1]
	last.add(s)
	return last.Silence
}

func readIgnores(file find.File, rules []*Rule) *ignores {
	g, t, prober := &ignores{}, file.Text, file.Prober()
	for at := 0; ; {
		n := strings.Index(t[at:], directive)
		if n < 0 {
			return g
		}
		start := at + n
		at = start + len(directive)
		line := prober.Line(start)
		before := t[max(line.Start, start-256):start]
		rest, wholeFile := strings.CutPrefix(t[at:min(line.End, at+256)], "-file")
		inComment, leads := commentBefore(before)
		longerWord := rest != "" && (isAlnum(rest[0]) || rest[0] == '-' && !strings.HasPrefix(rest, "-->"))
		if _, quoted := prober.StringAt(start); !inComment || quoted && !leads || longerWord {
			continue
		}
		named := namedRules(rest, rules)
		switch {
		case wholeFile:
			g.file.add(named)
		case leads && !hasCodeAfter(rest) && !strings.Contains(before, "://") && line.End < len(t):
			// What this line was granted passes on too, so comments can be stacked.
			next := text.NextLine(t, line.End)
			g.silence(text.Span{Start: next, End: text.LineEnd(t, next)}, g.silence(line, named))
		default:
			g.silence(line, named)
		}
	}
}

var commentMarkers = []string{"#", "//", "/*", "<!--", "--", ";", "%", "{#", "{/*", "{{/*", "{{!", "<%#", "@*", "(*", "REM ", "rem ", "::"}

// commentBefore reports whether a comment is open after before, and whether it starts the line.
func commentBefore(before string) (inComment, leads bool) {
	trimmed := strings.TrimLeft(before, " \t")
	if trimmed == "" || slices.Contains([]string{"*", "..", "'", `"`}, strings.TrimRight(trimmed, " ")) && strings.HasSuffix(trimmed, " ") {
		return true, true
	}
	for _, marker := range commentMarkers {
		leads = leads || strings.HasPrefix(trimmed, marker)
		inComment = inComment || strings.Contains(before, " "+marker) || strings.Contains(before, "\t"+marker) ||
			strings.HasSuffix(strings.TrimRight(before, " "), marker)
	}
	return inComment || leads, leads
}

func hasCodeAfter(rest string) bool {
	for _, closer := range [...]string{"-->", "*/"} {
		if _, after, found := strings.Cut(rest, closer); found {
			return strings.Trim(after, " \t}") != ""
		}
	}
	return false
}

// namedRules reads the list after a directive, which free text may follow. No
// list means every rule, but a single unknown word is a mistyped name and means none.
func namedRules(rest string, rules []*Rule) Silence {
	words := strings.FieldsFunc(rest, func(r rune) bool { return strings.ContainsRune(" \t,[]:=", r) })
	var named Silence
	for _, word := range words {
		name := strings.TrimRight(word, "->*/}.")
		index := slices.IndexFunc(rules, func(rule *Rule) bool { return strings.EqualFold(rule.Name, name) })
		if index < 0 {
			break
		}
		named.rules |= 1 << index
	}
	isWord := func(i int) bool { return i < len(words) && isLetter(words[i][0]) }
	named.all = named.rules == 0 && (!isWord(0) || isWord(1) && !strings.Contains(rest, ","))
	return named
}
