package find

import (
	"slices"
	"sort"
	"strings"

	"github.com/urlenc/urlenc/encoding"
	"github.com/urlenc/urlenc/server/internal/text"
)

// A shellCommand is what its words say about one simple command.
type shellCommand struct {
	name      string // the first word that is no prefix such as sudo or VAR=x
	nameStart int
	fetcher   bool // curl or wget
	curl      bool
	globOff   bool
	otherType bool // the body is declared not to be a form
}

// A shellPlace holds from its offset to that of the next.
type shellPlace struct {
	from     int
	command  *shellCommand // nil in a comment
	word     int           // where the word starts
	previous string        // the word before
	quote    byte
}

func (p shellPlace) fetchesURL() bool { return p.command != nil && p.command.fetcher }

// isOptionValue reports whether the word is a header, a body or the like, and not the URL to fetch.
func (p shellPlace) isOptionValue() bool {
	return isDataOption(p.previous) || strings.HasPrefix(p.previous, "--data") || slices.Contains(
		[]string{"-H", "-e", "-F", "-x", "-A", "-b", "-u", "-o", "--header", "--referer", "--form", "--proxy", "--json", "--url-query"}, p.previous)
}

func (p shellPlace) globs() bool {
	return p.command != nil && p.command.curl && !p.command.globOff && !p.isOptionValue()
}

func (p shellPlace) contentStart(t string) int {
	if quoteSet[t[p.word]] {
		return p.word + 1
	}
	return p.word
}

// isExecuted tells a command's argument from the output, settings and bare URLs
// that documentation also puts in shell blocks.
func (p shellPlace) isExecuted(fenced bool) bool {
	name := p.command.name
	if name == "" || p.word < p.command.nameStart {
		return !fenced
	}
	return p.word > p.command.nameStart && (name[0] >= 'a' && name[0] <= 'z' || oneOf(name[0], "./$_\"")) && !strings.Contains(name, ":")
}

// A shellLine is one line of commands, with those that continue it.
type shellLine struct {
	text.Span
	script bool // every command counts, not only curl and wget
	places []shellPlace
}

func (l *shellLine) placeAt(offset int) shellPlace {
	if i := sort.Search(len(l.places), func(i int) bool { return l.places[i].from > offset }); i > 0 {
		return l.places[i-1]
	}
	return shellPlace{}
}

// lex splits the line, with which t ends, into commands, words and quotes.
func (l *shellLine) lex(t string) {
	var outer []shellPlace // around each $( that is open
	p := shellPlace{command: &shellCommand{}, word: -1}
	record := func(from int) { p.from = from; l.places = append(l.places, p) }
	endWord := func(end int) {
		if p.word >= 0 {
			p.command.take(t[p.word:end], p.word, l.script)
			p.previous, p.word = t[p.word:end], -1
		}
	}
	for i := l.Start; i < len(t); i++ {
		b := t[i]
		if p.quote == 0 && (b <= ' ' || oneOf(b, "|;&)") || b == '\\' && text.IsBreak(at(t, i+1))) {
			if b == '&' && p.word >= 0 && alnumSet[at(t, i+1)] {
				continue // as in a URL that lacks its quotes
			}
			if endWord(i); b == ')' && len(outer) > 0 {
				p, outer = outer[len(outer)-1], outer[:len(outer)-1]
				record(i + 1)
			} else if b > ' ' && b != '\\' {
				p = shellPlace{command: &shellCommand{}, word: -1}
			}
			continue
		}
		if p.word < 0 {
			if b == '#' || p.command.name == "" && (hasPrefixFold(t[i:], "rem ") || strings.HasPrefix(t[i:], "::")) {
				l.places = append(l.places, shellPlace{from: i})
				i = text.LineEnd(t, i)
				continue
			}
			p.word = i
			record(i)
		}
		switch {
		case b == p.quote || p.quote == 0 && (b == '"' || b == '\''):
			p.quote ^= b
			record(i + 1)
		case p.quote == '\'':
		case b == '\\':
			i++
		case b == '(' && (p.quote == 0 && i == p.word || t[i-1] == '$'):
			outer, p = append(outer, p), shellPlace{command: &shellCommand{}, word: -1}
		case b == '{':
			i += max(0, encoding.Template{}.PlaceholderLen(t, i)-1)
		}
	}
	endWord(len(t))
}

// take notes what a word says about its command.
func (c *shellCommand) take(word string, start int, script bool) {
	program := strings.TrimSuffix(word[strings.LastIndexAny(word, "/=@`")+1:], ".exe")
	// In a script curl may follow a wrapper; in prose that would be a mention.
	if (program == "curl" || program == "wget") && (c.name == "" || script && c.name != "echo") && !strings.Contains(word, "://") {
		c.name, c.nameStart, c.fetcher, c.curl = program, start, true, program == "curl"
	}
	switch {
	case c.name == "" && !isCommandPrefix(word):
		c.name, c.nameStart = strings.TrimLeft(word, "@"), start
	case word == "--globoff" || isShortOptions(word) && strings.Contains(word, "g"):
		c.globOff = true
	case word == "--json":
		c.otherType = true
	case len(word) < 256 && strings.Contains(strings.ToLower(word), "content-type:"):
		c.otherType = !mayBeFormType(word)
	}
}

// isCommandPrefix matches keywords, prompts, assignments and the keys of CI files.
func isCommandPrefix(word string) bool {
	name := wordSet.skip(word, 0)
	return name > 0 && at(word, name) == '=' || word == "RUN" || word == "CMD" ||
		isOneOf(word, "$", ">", "%", "❯", "-", "!", "{", "if", "then", "else", "do", "while", "until", "sudo", "time", "exec",
			"run:", "script:", "command:", "cmd:", "shell:", "test:")
}
