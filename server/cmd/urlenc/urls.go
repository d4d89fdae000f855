package main

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"runtime/debug"
	"strings"

	textencoding "golang.org/x/text/encoding"

	"github.com/urlenc/urlenc/server/internal/files"
)

// A tally names each input that fails by its number, never by its text, which may hold a password.
type tally struct {
	out    *bufio.Writer
	failed bool
}

func (t *tally) fail(err error) {
	_ = t.out.Flush() // so that both streams stay in order
	complain(err)
	t.failed = true
}

func (t *tally) status(err error) error {
	if err == nil && t.failed {
		return statusFailure
	}
	return err
}

// A urlInput is the arguments, or else the lines of standard input.
type urlInput struct {
	out   *bufio.Writer
	args  []string
	lines io.Reader
	utf16 textencoding.Encoding // that the lines came in, if any
}

// openURLs leaves a byte-order mark in the first line, so that it can be passed on.
func openURLs(out *bufio.Writer, args []string) urlInput {
	in := urlInput{out: out, args: args}
	if len(args) > 0 {
		return in
	}
	raw := bufio.NewReader(rawInput(out, "URLs, one a line,"))
	mark, err := raw.Peek(2)
	if errors.Is(err, io.EOF) { // a terminal says so only once
		in.lines = bytes.NewReader(mark)
		return in
	}
	in.lines, in.utf16 = raw, files.UTF16Of(mark)
	if in.utf16 != nil {
		in.lines = in.utf16.NewDecoder().Reader(raw)
	}
	return in
}

// each handles every URL. One that fails does not stop the rest.
func (in urlInput) each(handle func(urlLine) error) error {
	t, number, noun := tally{out: in.out}, 0, "URL"
	next := func(line urlLine) {
		number++
		if err := handle(line); err != nil {
			t.fail(fmt.Errorf("%s %d: %w", noun, number, err))
		}
	}
	for _, arg := range in.args {
		next(urlLine{url: arg, ending: "\n", isArgument: true})
	}
	if len(in.args) > 0 {
		return t.status(nil)
	}
	noun = "line"
	return t.status(eachLine(in.lines, func(line string) { next(newURLLine(line)) }))
}

// eachLine passes on each line with its ending. The lines of one read share one string.
func eachLine(in io.Reader, handle func(line string)) error {
	// So little stays alive that the collector would otherwise run every few thousand lines.
	debug.SetGCPercent(400)
	var partial strings.Builder
	for block := make([]byte, bufferSize); ; {
		n, err := in.Read(block)
		for line := range strings.Lines(string(block[:n])) {
			isWhole := line[len(line)-1] == '\n'
			if partial.Len() > 0 || !isWhole {
				partial.WriteString(line)
				line = partial.String()
			}
			if isWhole {
				partial.Reset()
				splitAtCR(line, handle)
			}
		}
		if errors.Is(err, io.EOF) {
			if partial.Len() > 0 {
				splitAtCR(partial.String(), handle)
			}
			return nil
		} else if err != nil {
			return err
		}
	}
}

// splitAtCR passes on the lines of a text in which only a lone CR may end one early.
func splitAtCR(s string, handle func(line string)) {
	for i := strings.IndexByte(s, '\r'); i >= 0 && i+1 < len(s) && s[i+1] != '\n'; i = strings.IndexByte(s, '\r') {
		handle(s[:i+1])
		s = s[i+1:]
	}
	handle(s)
}
