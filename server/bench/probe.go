package main

import (
	"bufio"
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"os/exec"
	"slices"
	"time"

	"github.com/urlenc/urlenc/server/internal/lsptest"
)

// A probe is a client that parses nothing and has no second thread, so that the
// time of a request that takes microseconds is the server's and not its own.
type probe struct {
	process *exec.Cmd
	in      io.WriteCloser
	out     *bufio.Reader
	buffer  []byte
	version int
}

func attach(process *exec.Cmd) *probe {
	p := &probe{process: process, in: must(process.StdinPipe()), out: bufio.NewReader(must(process.StdoutPipe()))}
	check(process.Start())
	return p
}

// echoTime is the 99th percentile of a round trip with no work in it: the floor for any server.
func echoTime() time.Duration {
	p := attach(exec.Command("cat"))
	defer p.stop()
	times := make([]time.Duration, 20_000)
	for i := range times {
		times[i] = timed(func() { p.send(`"result":{}`); p.awaitResult() })
	}
	return percentile(times, 99)
}

func startProbe(process *exec.Cmd, content string) *probe {
	p := attach(process)
	p.send(`"id":1,"method":"initialize","params":{"capabilities":{}}`)
	p.awaitResult()
	p.send(`"method":"textDocument/didOpen","params":{"textDocument":{"uri":"file:///a.md","languageId":"","version":0,"text":%s}}`,
		must(json.Marshal(content)))
	return p
}

func (p *probe) send(members string, args ...any) {
	body := fmt.Sprintf(`{"jsonrpc":"2.0",`+members+`}`, args...)
	must(fmt.Fprintf(p.in, "Content-Length: %d\r\n\r\n%s", len(body), body))
}

func (p *probe) awaitResult() {
	for p.buffer = p.buffer[:0]; !bytes.Contains(p.buffer, []byte(`"result":{`)); {
		var size int
		must(fmt.Fscanf(p.out, "Content-Length: %d\n\n", &size))
		p.buffer = slices.Grow(p.buffer[:0], size)[:size]
		must(io.ReadFull(p.out, p.buffer))
	}
}

func (p *probe) hover(at lsptest.Position) {
	p.send(`"id":2,"method":"textDocument/hover","params":{"textDocument":{"uri":"file:///a.md"},"position":{"line":%d,"character":%d}}`,
		at.Line, at.Character)
	p.awaitResult()
}

func (p *probe) insert(at lsptest.Position) {
	p.version++
	p.send(`"method":"textDocument/didChange","params":{"textDocument":{"uri":"file:///a.md","version":%d},`+
		`"contentChanges":[{"text":"x","range":{"start":{"line":%[2]d,"character":%[3]d},"end":{"line":%[2]d,"character":%[3]d}}}]}`,
		p.version, at.Line, at.Character)
}

func (p *probe) stop() {
	check(p.process.Process.Kill())
	_ = p.process.Wait()
}
