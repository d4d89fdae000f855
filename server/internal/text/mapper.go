package text

import (
	"sort"
	"unicode/utf8"
)

// A Unit is what a column counts.
type Unit uint8

// The units. A byte that is not UTF-8 counts as one of each.
const (
	UTF16 Unit = iota
	UTF8
	UTF32
)

// A Position is a line and a column, both counted from 0.
type Position struct{ Line, Column int }

// A Mapper converts between offsets and positions. It goes on from its last
// answer, so many positions on one long line cost one pass when asked in order.
// It is not safe for concurrent use.
type Mapper struct {
	doc  *Document
	unit Unit
	last struct {
		Position
		offset int // in its line
	}
}

// Mapper returns a mapper whose columns count unit.
func (d *Document) Mapper(unit Unit) *Mapper { return &Mapper{doc: d, unit: unit} }

// LineNumber returns the line that holds an offset of s, counted from 1.
func LineNumber(s string, offset int) int {
	return NewDocument(s).Mapper(UTF8).Position(offset).Line + 1
}

// Position returns the position of offset.
func (m *Mapper) Position(offset int) Position {
	c, index := m.doc.lineAt(offset)
	line := c.lineSpan(index).Of(c.text)
	at := offset - c.offset - int(c.lines[index])
	if m.last.Line != c.line+index {
		m.last.Position, m.last.offset = Position{Line: c.line + index}, 0
	}
	if at < m.last.offset {
		m.last.Column -= m.width(line[at:m.last.offset])
	} else {
		m.last.Column += m.width(line[m.last.offset:at])
	}
	m.last.offset = at
	return m.last.Position
}

func (m *Mapper) width(s string) int {
	_, units := m.advance(s, 2*len(s))
	return units
}

// advance walks the whole characters of s that fit in limit units.
func (m *Mapper) advance(s string, limit int) (size, units int) {
	if m.unit == UTF8 {
		size = min(limit, len(s))
		for start := size - 1; start >= max(0, size-utf8.UTFMax+1); start-- {
			if _, n := utf8.DecodeRuneInString(s[start:]); start+n > size {
				return start, start
			}
		}
		return size, size
	}
	for size < len(s) && units < limit {
		if rest := s[size:]; len(rest) >= 8 && limit-units >= 8 &&
			rest[0]|rest[1]|rest[2]|rest[3]|rest[4]|rest[5]|rest[6]|rest[7] < utf8.RuneSelf {
			size, units = size+8, units+8
			continue
		}
		_, n := utf8.DecodeRuneInString(s[size:])
		width := 1
		if n == 4 && m.unit == UTF16 {
			width = 2
		}
		if units+width > limit {
			break
		}
		size, units = size+n, units+width
	}
	return size, units
}

// character returns the empty span at p, or the character that p falls inside.
// A position past the end of its line or of the text is clamped.
func (m *Mapper) character(p Position) Span {
	chunks := m.doc.chunks
	c := chunks[sort.Search(len(chunks), func(i int) bool { return chunks[i].line > p.Line })-1]
	if p.Line-c.line >= len(c.lines) {
		return Span{m.doc.Len(), m.doc.Len()}
	}
	span := c.lineSpan(p.Line - c.line)
	line := TrimEnding(span.Of(c.text))
	switch {
	case m.last.Line != p.Line || p.Column < m.last.Column/2:
		m.last.Position, m.last.offset = Position{Line: p.Line}, 0
	case p.Column < m.last.Column:
		for p.Column < m.last.Column {
			_, n := utf8.DecodeLastRuneInString(line[:m.last.offset])
			m.last.Column -= m.width(line[m.last.offset-n : m.last.offset])
			m.last.offset -= n
		}
	}
	size, units := m.advance(line[m.last.offset:], p.Column-m.last.Column)
	m.last.offset, m.last.Column = m.last.offset+size, m.last.Column+units
	found := Span{m.last.offset, m.last.offset}
	if m.last.Column < p.Column {
		_, n := utf8.DecodeRuneInString(line[found.Start:])
		found.End += n
	}
	return found.Shift(c.offset + span.Start)
}

// Span returns the span between two positions, in either order, clamped to the
// text and widened to whole characters. An empty range stays empty.
func (m *Mapper) Span(from, to Position) Span {
	a := m.character(from)
	if from == to {
		return Span{a.Start, a.Start}
	}
	b := m.character(to)
	return Span{min(a.Start, b.Start), max(a.End, b.End)}
}
