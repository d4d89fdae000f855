package host

import (
	"sort"
	"strings"

	"github.com/urlenc/urlenc/server/internal/ascii"
	"github.com/urlenc/urlenc/server/internal/text"
)

// maxEmbedding bounds languages inside languages; deeper text is one value.
const maxEmbedding = 8

// maxNesting bounds holes inside holes; the text from there on is not read.
const maxNesting = 64

// A query is one question about a file.
type query struct {
	spans []text.Span // of the file, in order: only values that touch one are built
	until int         // reading stops at the first block that starts after it
	// findMark, if set, says which values are of interest. The next mark from searched on is at nextMark.
	findMark           func(s string, from int) int
	searched, nextMark int
	// visit gets each value, and says whether to read the language inside it too.
	visit func(*Value) bool
	// visitBlock, if set, gets the block starts of the file's own language.
	visitBlock func(start int)
	outline    *outline // set by the gate
	stopped    bool
}

func (q *query) touches(span text.Span) bool { return q.spanFrom(span.Start).Touches(span) }

// spanFrom returns the first span that does not end before offset, or else the last.
func (q *query) spanFrom(offset int) text.Span {
	if len(q.spans) == 1 {
		return q.spans[0]
	}
	return q.spans[sort.Search(len(q.spans)-1, func(i int) bool { return q.spans[i].End >= offset })]
}

// A reader reads one text in one language. Its offsets refer to src.
type reader struct {
	*query
	file     *File
	language *language
	outer    *Value // whose text is read
	src      string // that text, with its holes masked
	sight    *sight // of that text

	depth                    int
	isRoot                   bool
	certain, direct, inProse bool // what the values get
	block                    int  // where the current block starts
	rootBlock                int  // the same in the file's own language
	nextRestart              int
	signFollows              bool // of an address, after the last mark
	// statement is where the latest line starts above which a comment would be one; -1 if there is none.
	statement int
	end       int
}

// startBlock says that the reader's state at i is that of a fresh start, and
// that all before is delivered. It reports false once the reader should return.
func (r *reader) startBlock(i int) bool {
	if r.outline != nil {
		r.outline.addBlock(r, i)
	}
	r.block = i
	if r.isRoot {
		r.rootBlock = i
		if r.visitBlock != nil {
			r.visitBlock(i)
		}
		if i >= r.nextRestart {
			r.nextRestart = r.file.noteRestart(i)
		}
	}
	if r.stopped || r.inFile(i) > r.until || r.isPastAllOfInterest(i) {
		r.end = i
		return false
	}
	return true
}

// isPastAllOfInterest reports whether neither a mark nor the sign of an address follows a block start.
func (r *reader) isPastAllOfInterest(i int) bool {
	if r.findMark == nil || !r.isRoot || r.markFrom(i) < len(r.src) {
		return false
	}
	r.signFollows = r.signFollows || r.language.hasAddressSign(r.src[i:])
	return !r.signFollows
}

// nextWanted returns an offset from a block start of the file on, before which only values with a known use can be of interest.
func (r *reader) nextWanted(i int) int {
	wanted := max(i, r.spanFrom(i).Start)
	if r.findMark != nil {
		wanted = max(wanted, min(r.markFrom(i), r.until))
	}
	return wanted
}

func (r *reader) inFile(i int) int { return r.spanInFile(text.Span{Start: i, End: i}).Start }

func (r *reader) spanInFile(span text.Span) text.Span {
	if r.isRoot {
		return span
	}
	return r.outer.InFile(span)
}

// isWanted reports whether the query could ask for any value of a kind in span.
func (r *reader) isWanted(kind Kind, span text.Span) bool {
	inFile := r.spanInFile(span)
	return r.outline != nil || r.touches(inFile) && r.isWorthReading(kind, inFile)
}

// value returns the value that the parts spell, or nil if nobody asks for it. rim is the parts with their quotes.
func (r *reader) value(kind Kind, rim text.Span, parts ...part) *Value {
	inFile := r.spanInFile(rim)
	if r.outline != nil {
		r.outline.addToken(token{kind, uint8(r.depth), inFile, rim.Of(r.src)})
	}
	if r.stopped || !r.touches(inFile) || !r.isWorthReading(kind, inFile) {
		return nil
	}
	v := r.outer.spelledBy(parts)
	v.Kind, v.language = kind, r.language
	v.rim, v.block = inFile, r.rootBlock
	v.Certain, v.Direct, v.inProse = r.certain, r.direct, r.inProse
	v.notes = notePlaces{above: -1, inline: -1}
	if r.language.commentsAtLineEnd && kind != Definition && kind != Embedded {
		v.notes.inline, v.notes.prefersInline = atLineEnd, true
	}
	if r.statement >= 0 {
		v.notes.above = r.inFile(r.statement)
	}
	return v
}

// isWorthReading reports whether a value of that kind and place in the file may be of interest.
func (r *reader) isWorthReading(kind Kind, rim text.Span) bool {
	switch {
	case r.findMark == nil || kind.hasKnownUse():
		return true
	case kind.isOpaque():
		return false
	case rim.Start < r.searched:
		return r.findMark(r.file.Text[:rim.End], rim.Start) < rim.End
	}
	return r.markFrom(rim.Start) < rim.End
}

// markFrom returns the first mark in the file from an offset on, which must not lie before an earlier one.
func (r *reader) markFrom(offset int) int {
	if r.nextMark < offset {
		r.searched, r.nextMark = offset, r.findMark(r.file.Text, offset)
	}
	return r.nextMark
}

// bare returns the value of a span that has no quotes, or nil.
func (r *reader) bare(kind Kind, start, end int, q *quoting) *Value {
	return r.value(kind, text.Span{Start: start, End: end}, literal(start, end, q))
}

// quoted returns the value between two quotes of the given size, or nil.
func (r *reader) quoted(kind Kind, content text.Span, quoteSize int, q *quoting) *Value {
	rim := text.Span{Start: content.Start - quoteSize, End: min(len(r.src), content.End+quoteSize)}
	return r.value(kind, rim, literal(content.Start, content.End, q))
}

// prose delivers text that is only there to be read.
func (r *reader) prose(kind Kind, start, end int, q *quoting) {
	if start < end {
		r.deliver(r.bare(kind, start, end, q))
	}
}

// deliver hands on a value, which may be nil, and reads any language that its text shows itself to be in.
func (r *reader) deliver(v *Value) {
	if v == nil {
		return
	}
	// Some reader that is not in sight takes %%20 for %20.
	mayBeFormat := !v.Kind.hasKnownUse() && r.language.grammar == nil && v.asWritten() == v
	if mayBeFormat && hasFormatSigns(v.Masked) && resemblesPrintf(v.Masked) {
		v = v.through(printfText, false)
	}
	r.embed(v, guessEmbedding(v))
}

// hasFormatSigns matches what only a format would hold: %% more than once, or a numbered verb as in a translated string.
func hasFormatSigns(s string) bool {
	return strings.IndexByte(s, '%') >= 0 && (strings.Count(s, "%%") > 1 || strings.Contains(s, "%1$"))
}

// An embedding is a language inside a value.
type embedding struct {
	language *language
	certain  bool // the text is surely read as that language
	direct   bool // as a part of the file's own program or page
}

// embed hands on a value, which may be nil, and reads its text as a language.
func (r *reader) embed(v *Value, e embedding) {
	if v == nil {
		return
	}
	if r.depth < maxEmbedding && e.language != nil {
		v.inner = e.language.refined(v.Masked)
	}
	if !r.visit(v) || v.inner == nil {
		return
	}
	if !r.isWorthReading(String, v.rim) && !v.inner.hasAddressSign(v.Masked) {
		return
	}
	// What a template fills in can change how a command deep inside it is read.
	hasNestedHoles := r.depth > 0 && len(v.Holes) > 0
	hasTags := r.outer.language == nil && len(r.outer.HolesIn(v.Span)) > 0
	underTemplate := hasNestedHoles || hasTags
	isCertain := e.certain && (e.direct || !underTemplate)
	newSource(v, v.inner, 0).read(reader{
		query: r.query, file: r.file, depth: r.depth + 1, rootBlock: r.rootBlock, inProse: r.inProse,
		certain: v.Certain && isCertain, direct: v.Direct && e.direct,
	}, 0)
}

// lineAt returns the line that starts at i, and where the next does.
func (r *reader) lineAt(i int) (line text.Span, next int) {
	end := text.LineEnd(r.src, i)
	return text.Span{Start: i, End: end}, text.NextLine(r.src, end)
}

// eachLine calls read on each line that starts a block. read returns an offset in the last line that it took.
func (r *reader) eachLine(from int, read func(line text.Span) int) {
	for i := from; i < len(r.src) && r.startBlock(i); {
		r.statement = i
		i = text.NextLine(r.src, read(text.Span{Start: i, End: text.LineEnd(r.src, i)}))
	}
}

// lineComment delivers the comment whose marker is at i, and returns the line's end.
func (r *reader) lineComment(i, markerSize int) int {
	end := text.LineEnd(r.src, i)
	r.deliver(r.bare(Comment, min(end, i+markerSize), end, lineCommentText))
	return end
}

// blockComment delivers the comment whose opener is at i, and returns its end.
func (r *reader) blockComment(i int, d delimiters) int {
	end := ascii.Index(r.src, i+len(d.open), d.close)
	r.deliver(r.bare(Comment, i+len(d.open), end, blockCommentText))
	return min(len(r.src), end+len(d.close))
}

// trimBlanks returns the span less the blanks at its ends.
func (r *reader) trimBlanks(start, end int) text.Span {
	start = ascii.Blank.Skip(r.src[:end], start)
	return text.Span{Start: start, End: start + len(strings.TrimRight(r.src[start:end], " \t"))}
}

// continuedEnd returns the end of the last line that a backslash joins to the one that holds i.
func (r *reader) continuedEnd(i int) int {
	end := text.LineEnd(r.src, i)
	for end < len(r.src) && isEscaped(r.src, end) {
		end = text.LineEnd(r.src, text.NextLine(r.src, end))
	}
	return end
}
