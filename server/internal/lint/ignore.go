package lint

import (
	"slices"
	"sort"
	"strings"

	"github.com/urlenc/urlenc/server/internal/ascii"
	"github.com/urlenc/urlenc/server/internal/host"
	"github.com/urlenc/urlenc/server/internal/text"
)

const directive = "urlenc:ignore"

// A silence is the rules that one or more comments name.
type silence struct {
	all   bool
	rules uint32 // a bit for each, by its place in Rules
}

func (s silence) covers(rule int) bool { return s.all || s.rules&(1<<rule) != 0 }

func (s *silence) add(other silence) {
	s.all = s.all || other.all
	s.rules |= other.rules
}

type silencedLine struct {
	text.Span
	silence
}

type ignores struct {
	file  silence
	lines []silencedLine // in order
}

func (p *pass) isIgnored(offset int) bool {
	if p.ignores == nil {
		type ignoresKey struct{}
		p.ignores = host.Remembered(p.file, ignoresKey{}, func() *ignores { return readIgnores(p.file, p.rules) })
	}
	g := p.ignores
	if g.file.covers(p.current) || g.covers(offset, p.current) {
		return true
	}
	for statement := range p.Value.Statements() {
		if g.covers(statement, p.current) {
			return true
		}
	}
	return false
}

// ignoring returns the fix that adds the comment which silences a finding, or nil.
func (p *pass) ignoring(f Finding) *Fix {
	fix := &Fix{Title: "Ignore this rule here (" + f.Rule.Name + ")"}
	isPossible := p.Value.HasPlaceForNote(f.Start)
	if isPossible && !p.options.TitlesOnly {
		fix.Edits = p.Value.Annotate(f.Start, directive+" "+f.Rule.Name)
		isPossible = fix.Edits != nil
	}
	if !isPossible {
		return nil
	}
	return fix
}

func (g *ignores) covers(offset, rule int) bool {
	i := sort.Search(len(g.lines), func(i int) bool { return g.lines[i].End >= offset })
	return i < len(g.lines) && g.lines[i].Start <= offset && g.lines[i].covers(rule)
}

func (g *ignores) grant(line text.Span, s silence) silence {
	if n := len(g.lines); n == 0 || g.lines[n-1].Start < line.Start {
		g.lines = append(g.lines, silencedLine{Span: line})
	}
	last := &g.lines[len(g.lines)-1]
	last.add(s)
	return last.silence
}

func readIgnores(file *host.File, rules []*Rule) *ignores {
	g := &ignores{}
	t := file.Text
	for _, mention := range file.Mentions(directive) {
		line := mention.Line
		rest, wholeFile := strings.CutPrefix(t[mention.End:min(line.End, mention.End+256)], "-file")
		if continuesWord(rest) {
			continue
		}
		named := namedRules(rest, rules)
		standsAlone := mention.Leads && !hasCodeAfter(rest) && !strings.Contains(t[max(line.Start, mention.Start-256):mention.Start], "://")
		switch {
		case wholeFile:
			g.file.add(named)
		case standsAlone && line.End < len(t):
			// What this line was granted passes on too, so comments can be stacked.
			next := text.NextLine(t, line.End)
			g.grant(line, named)
			for skipped := 0; skipped < 8 && host.IsLineDirective(t[next:text.LineEnd(t, next)]); skipped++ {
				line = text.Line(t, next)
				g.grant(line, named)
				next = text.NextLine(t, next)
			}
			g.grant(text.Span{Start: next, End: text.LineEnd(t, next)}, g.grant(line, named))
		default:
			g.grant(line, named)
		}
	}
	return g
}

// continuesWord reports whether rest makes another word of the directive, as in "ignored" or "ignore-next".
func continuesWord(rest string) bool {
	next := ascii.At(rest, 0)
	return ascii.Alnum[next] || next == '-' && !strings.HasPrefix(rest, "-->")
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
func namedRules(rest string, rules []*Rule) silence {
	var named silence
	start := betweenNames.Skip(rest, 0)
	end := betweenNames.Find(rest, start)
	for start < end {
		name := strings.TrimRight(rest[start:end], "->*/}.")
		index := slices.IndexFunc(rules, func(rule *Rule) bool { return len(rule.Name) == len(name) && strings.EqualFold(rule.Name, name) })
		if index < 0 {
			break
		}
		named.rules |= 1 << index
		start = betweenNames.Skip(rest, end)
		end = betweenNames.Find(rest, start)
	}
	isRemark := ascii.Letter[ascii.At(rest, betweenNames.Skip(rest, end))] && !strings.Contains(rest, ",")
	named.all = named.rules == 0 && (!ascii.Letter[ascii.At(rest, start)] || isRemark)
	return named
}

var betweenNames = ascii.NewSet(" \t,[]:=")
