package host

import (
	"strings"

	"github.com/urlenc/urlenc/encoding"
	"github.com/urlenc/urlenc/server/internal/ascii"
	"github.com/urlenc/urlenc/server/internal/text"
)

var (
	// singleQuoted has no escape but for the quote and the backslash.
	singleQuoted = stringForm{quoting: rawLine.with(`\`, `\\`, `\`), multiline: true}
	singleQuotes = stringForm{quoting: singleQuoted.quoting.with("", `\'`, "'"), multiline: true}.between("'")

	phpInterpolated = stringForm{
		quoting: escaped(`\$nrtvef`, hexBytes|octal|unicodeBraced).with("$"), multiline: true, hole: phpVariable, holeStarts: "${",
	}
)

var _ = register(&language{
	names: "php-code", comment: slashComment, encoders: phpEncoders,
	grammar: &grammar{
		blockComments: cComments,
		strings:       []stringForm{singleQuotes, closedBy(phpInterpolated, `"`), asCommand(closedBy(phpInterpolated, "`"))},
		special:       phpSpecial, specialStarts: "<#/?", concat: ".",
		formats: []formatCall{
			{dialect: printf, callees: "sprintf printf vsprintf vprintf strftime"},
			{dialect: printf, callees: "fprintf vfprintf sscanf", argument: 1},
		},
		presumed: []*dialect{printf},
		shells:   "exec shell_exec system passthru popen proc_open",
	},
})

// A PHP file is a page whose tags hold the code. An example may leave out the tag.
var _ = register(&language{
	names: "php phtml", read: markup{}.read, addressSigns: anyFile, tagAt: phpPageTagAt, comment: markupComment,
	refine: func(content string) string {
		if !strings.Contains(content, "<?") && !strings.Contains(content, "</") {
			return "php-code"
		}
		return ""
	},
})

// closedBy returns the form between quotes that a backslash escapes.
func closedBy(form stringForm, quote string) stringForm {
	form.quoting = form.quoting.with("", `\`+quote, quote)
	return form.between(quote)
}

func asCommand(form stringForm) stringForm {
	form.isCommand = true
	return form
}

func phpPageTagAt(s string, i int) tag {
	if strings.HasPrefix(s[i:], "<?") && !strings.HasPrefix(s[i:], "<?xml") {
		return phpTagAt(s, i)
	}
	return braceTagAt(s, i)
}

// phpTagAt finds the end of <?php by reading its code, since a string may hold ?>.
func phpTagAt(s string, i int) tag {
	start := i + len("<?")
	if ascii.HasPrefixFold(s[start:], "php") {
		start += len("php")
	}
	l := silentLexer(s, named("php-code"))
	l.tagEnd = len(s)
	l.code(start, "")
	return tag{text.Span{Start: i, End: min(len(s), l.tagEnd+len("?>"))}, text.Span{Start: start, End: l.tagEnd}, "php-code"}
}

func phpSpecial(l *lexer, i int) int {
	switch rest := l.src[i:]; {
	case strings.HasPrefix(rest, "?>"):
		l.tagEnd = i
		return len(l.src)
	case strings.HasPrefix(rest, "<<<"):
		return phpHeredoc(l, i)
	case strings.HasPrefix(rest, "//") || rest[0] == '#' && ascii.At(rest, 1) != '[':
		end := ascii.Index(l.src[:text.LineEnd(l.src, i)], i, "?>")
		return l.noteComment(text.Span{Start: i, End: end}, text.Span{Start: i + 1, End: end}, lineCommentText)
	}
	return i
}

func phpHeredoc(l *lexer, i int) int {
	h, end := heredocMarker(l.src, ascii.Blank.Skip(l.src, i+len("<<<")))
	if h.word == "" || !text.IsBreak(ascii.At(l.src, end)) {
		return i
	}
	h.indented = true
	h.form = phpInterpolated
	if h.raw {
		h.form = stringForm{quoting: rawLine}
	}
	// The closing word's indent comes off every line.
	start := text.NextLine(l.src, end)
	_, word := h.body(l.src, start, true)
	h.form.dedents = ascii.Blank[l.src[word-1]]
	return l.heredocBody(h, start, true)
}

// phpVariable reads $a, $a->b, $a[key], ${a} and {$expression}.
func phpVariable(l *lexer, i int) int {
	if l.src[i] == '{' {
		if ascii.At(l.src, i+1) != '$' {
			return i
		}
		return l.bracketed(i)
	}
	end := dollarCode(l, i)
	switch {
	case end == i || l.src[end-1] == '}':
	case strings.HasPrefix(l.src[end:], "->") && ascii.Letter[ascii.At(l.src, end+2)]:
		return nameSet.Skip(l.src, end+2)
	case ascii.At(l.src, end) == '[':
		return max(end, balancedEnd(l.src, end))
	}
	return end
}

var phpEncoders = &encoderSet{
	callSigns: []string{"urlencode"},
	known: []Encoder{
		{Names: `rawurlencode \rawurlencode`, Mode: encoding.RFC3986},
		{Names: `urlencode \urlencode`, Mode: encoding.All, Also: ascii.WordChars + "-.", SpaceAsPlus: true},
	},
	keepsSigil: true, hasConstants: true,
	declarations: &declarations{
		all:  use(`§\s*=[^=>]|\b(function|fn|as)\b[^{>]*\$§|^\s*[\w?|]* ?\$§,?$`),
		text: use(`(^|[(, ])string \$§([,)]|$)`),
	},
	wrap: func(f Filler, _ encoding.Part, isText bool) (wrapping, bool) {
		// It refuses null, and under strict_types a number.
		w := callAround("rawurlencode", "", isText, f.grouped("(string) ", ""))
		if f.style != inString {
			return w, !strings.HasPrefix(f.hole.Of(f.value.file.Text), "${")
		}
		// A string cannot hold a call, so it is cut in two. There $a[key] has no quotes.
		around := text.Overlapping(f.value.literals, f.hole)
		isQuoted := len(around) > 0 && f.value.file.Text[around[0].Start-1] == '"' && f.value.formatSite == nil
		hasBareKey := f.hole == f.code && strings.Contains(f.Expression, "[")
		if !isQuoted || hasBareKey || ascii.At(f.value.file.Text, around[0].End) != '"' {
			return wrapping{}, false
		}
		w = wrapping{before: `" . ` + w.before, after: w.after + ` . "`}
		quoted := text.Span{Start: around[0].Start - 1, End: around[0].End + 1}
		if !standsLooseInPHP(f.value.file, quoted) {
			w.enclosed = quoted
		}
		hasPrefix := ascii.AmongFold(ascii.Word.Before(f.value.file.Text, quoted.Start), "b")
		return w, !hasPrefix
	},
}

// standsLooseInPHP reports whether the tokens on both sides of a span are known to bind no tighter than the . does.
func standsLooseInPHP(file *File, span text.Span) bool {
	t := file.Text
	end := ascii.Space.SkipBack(t, span.Start)
	isAfterSign := ascii.OneOf(ascii.At(t, end-1), "([{},;=?:.") || ascii.Among(t[max(0, end-2):end], "=> && ||")
	isAfterWord := ascii.AmongFold(ascii.Word.Before(t, end), "echo print return yield")
	// The line above may end in a comment.
	isAfterComment := text.LineEnd(t, end) < span.Start && ascii.ContainsAny(t[text.LineStart(t, end):end], "//", "#") && !file.isCode(end-1)
	rest := t[ascii.Space.Skip(t, span.End):]
	isBeforeSign := rest == "" || ascii.OneOf(rest[0], ")]},;=?:.") || ascii.HasAnyPrefix(rest, "!=", "&&", "||")
	isBeforeMember := ascii.HasAnyPrefix(rest, "?->", "::")
	isLooseBefore := (isAfterSign || isAfterWord) && !isAfterComment
	return isLooseBefore && isBeforeSign && !isBeforeMember
}
