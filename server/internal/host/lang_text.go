package host

import (
	"iter"

	"github.com/urlenc/urlenc/encoding/placeholder"
	"github.com/urlenc/urlenc/server/internal/ascii"
	"github.com/urlenc/urlenc/server/internal/text"
)

// A prose is a text for people, in which a line may be a command, and quotes may hold a value.
type prose struct {
	quoting *quoting
	// inQuotes is how quoted text is written. Without it quotes mean nothing.
	inQuotes *quoting
	// foreign is set where the text may be code after all, so that a selection in quotes is no prose.
	foreign bool
}

var (
	plainProse   = prose{quoting: oneLine, inQuotes: oneLine.with(`"'`)}
	foreignProse = prose{
		quoting: withHoles(notUnderstood, "$%", foreignVariable), foreign: true,
		inQuotes: withHoles(genericQuoted.quoting.with("<>&", `""`, `"`), "$%", foreignVariable),
	}
	texText = newQuoting(quoting{escapes: backslashed("%#&_$"), reserved: `%#&$\{}~^ `})
)

var (
	plainText = register(&language{
		names: "txt text plaintext", read: plainProse.read, addressSigns: withCommands,
		linesAreValues: true, wordsAreValues: true, isComposed: true,
	})

	_ = plainText.variant("unknown", func(lang *language) {
		lang.read, lang.addressSigns = foreignProse.read, nil
		lang.guessed, lang.isComposed = true, false
	})
	_ = register(&language{
		names: "requirements.txt constraints.txt pip-requirements conf nginx caddyfile cmake cmakelists.txt " +
			"nix vim vb vbs erl htaccess apache apacheconf",
		read: foreignProse.read, guessed: true, refine: refineConf, placeholders: placeholder.Template{Specifiers: ascii.Digits},
	})
	_ = register(&language{names: "console shell-session", read: plainProse.read, addressSigns: withCommands})
	_ = register(&language{names: "rst restructuredtext org textile pod rdoc wiki mediawiki", addressSigns: withCommands,
		read: prose{quoting: oneLine.with(" `<>[]|*\\"), inQuotes: plainProse.inQuotes}.read})
	// The text of a string in which some line is a command.
	_ = register(&language{names: "lines-with-commands", addressSigns: withCommands, read: prose{quoting: oneLine, foreign: true}.read})
	_ = register(&language{names: "po pot", read: foreignProse.read, guessed: true})
	_ = register(&language{names: "diff patch", read: foreignProse.read, guessed: true, isRecord: true})
	_ = plainText.variant("log", func(lang *language) { lang.isRecord = true })
	_ = register(&language{names: "adoc asciidoc asc", read: readADoc, addressSigns: withCommands})
	_ = register(&language{names: "tex latex bib bibtex", read: prose{quoting: texText, foreign: true}.read, guessed: true})
)

// foreignVariable reads $name, $1, ${x}, $(x) and %{x}, as many languages have them.
func foreignVariable(s string, i int) reading {
	switch next := ascii.At(s, i+1); {
	case next == '{' || next == '(' && s[i] == '$':
		return holeOf(balancedEnd(s, i+1) - i)
	case s[i] == '$' && ascii.Word[next]:
		return holeOf(ascii.Word.Skip(s, i+1) - i)
	}
	return reading{}
}

func (p prose) read(r *reader, from int) {
	r.direct, r.inProse = false, r.inProse || !p.foreign
	r.eachLine(from, func(line text.Span) int { return p.line(r, line) })
}

// line delivers a line, or the command that starts on it, and returns its end.
func (p prose) line(r *reader, line text.Span) int {
	if startsFetchCommand(line.Of(r.src)) {
		end := r.continuedEnd(line.Start)
		r.embed(r.bare(Embedded, line.Start, end, oneLine), commandLine())
		return end
	}
	start := line.Start
	if p.inQuotes != nil {
		for quoted := range quotedRuns(r.src[:line.End], line.Start) {
			r.prose(Prose, start, quoted.Start-1, p.quoting)
			r.deliver(r.quoted(String, quoted, 1, p.inQuotes))
			start = quoted.End + 1
		}
	}
	r.prose(Prose, start, line.End, p.quoting)
	return line.End
}

// readADoc ends prose at each [, which starts a link's text.
func readADoc(r *reader, from int) {
	r.direct, r.inProse = false, true
	r.eachLine(from, func(line text.Span) int {
		if startsFetchCommand(line.Of(r.src)) {
			return plainProse.line(r, line)
		}
		for start := line.Start; start < line.End; {
			end := ascii.Index(r.src[:line.End], start, "[")
			r.prose(Prose, start, end, asciiDocText)
			start = end + 1
		}
		return line.End
	})
}

var asciiDocText = oneLine.with(" []")

// quotedRuns yields the text between each pair of quotes from start on, in a line that
// has no grammar. A quote counts only at the edge of a word, so that it's and ?a="b" are none.
func quotedRuns(line string, start int) iter.Seq[text.Span] {
	return func(yield func(text.Span) bool) {
		unclosed := "" // the quotes that nothing closes on this line
		lead, previous := start, start
		for i := plainQuoteSet.Find(line, start); i < len(line); i = plainQuoteSet.Find(line, i+1) {
			if run := leadSet.SkipBack(line[previous:], i-previous); run > 0 {
				lead = previous + run
			}
			previous = i
			if !opensQuote(line, start, lead, i) || ascii.OneOf(line[i], unclosed) {
				continue
			}
			end := closingQuote(line, i)
			if end == len(line) {
				unclosed += line[i : i+1]
				continue
			}
			if !yield(text.Span{Start: i + 1, End: end}) {
				return
			}
			i, start = end, end
		}
	}
}

var (
	plainQuoteSet = ascii.NewSet(`"'`)
	leadSet       = ascii.NewSet(ascii.WordChars + "-.=:([{,\"'")
)

// opensQuote judges the quote at i, whose word starts at lead.
func opensQuote(line string, start, lead, i int) bool {
	previous := ascii.At(line, i-1)
	isApostrophe := previous >= 0x80 && line[i] == '\'' // as in café's
	isInWord := ascii.Word[previous] || previous == '\\' || isApostrophe
	if i > start && isInWord {
		return false
	}
	return lead <= start || !ascii.OneOf(line[lead-1], "/?&#%+")
}

func closingQuote(line string, open int) int {
	for i := open + 1; ; i++ {
		i = ascii.Index(line, i, line[open:open+1])
		if doubled := i > open+1 && ascii.At(line, i+1) == line[open]; doubled {
			i++
		} else if i >= len(line) || !isEscaped(line, i) && !ascii.Word[ascii.At(line, i+1)] {
			return i
		}
	}
}
