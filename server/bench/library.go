package main

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"net/url"
	"os/exec"
	"time"

	"github.com/urlenc/urlenc/encoding"
)

type workload struct {
	name       string
	values     []string
	againstAll bool // or only against net/url, which it must merely equal
}

// workloads makes each only when its turn comes, since a peer too holds one at a time.
func workloads(yield func(workload) bool) {
	w := newWriter()
	for _, load := range []struct {
		name       string
		next       func() string
		valueSize  int
		againstAll bool
	}{
		{"1 MiB of English", w.english, 1 << 20, true}, {"1 MiB of JSON", w.json, 1 << 20, true},
		{"1 MiB of Arabic", w.arabic, 1 << 20, true}, {"1 MiB of CJK", w.cjk, 1 << 20, true},
		{"64-byte values", w.mixed, 64, true}, {"16-byte values", w.mixed, 16, false}, {"nothing to escape", w.word, 1 << 20, false},
	} {
		if !yield(workload{load.name, cut(fill(1<<20+1, load.next), load.valueSize), load.againstAll}) {
			return
		}
	}
}

func pathUnescape(s string) string { return must(url.PathUnescape(s)) }

// repeats is how often one timing goes through the values, here and in the peers.
const repeats = 40

func inProcess(values []string, convert func(string) string) func() time.Duration {
	return func() time.Duration {
		return timed(func() {
			for range repeats {
				for _, value := range values {
					convert(value)
				}
			}
		}) / repeats
	}
}

// A peer is a script that, for each line it gets, times its own function on the values and prints the nanoseconds.
type peer struct {
	process *exec.Cmd
	in      io.WriteCloser
	out     *bufio.Reader
}

func startPeer(program string, args ...string) peer {
	process := exec.Command(program, append(args, fmt.Sprint(repeats))...)
	p := peer{process, must(process.StdinPipe()), bufio.NewReader(must(process.StdoutPipe()))}
	check(process.Start())
	return p
}

func (p peer) time() (elapsed time.Duration) {
	must(fmt.Fprintln(p.in))
	must(fmt.Fscanln(p.out, &elapsed))
	return elapsed / repeats
}

func (p peer) stop() { check(p.in.Close()); check(p.process.Wait()) }

func library() {
	header("Work", "urlenc", "net/url", "Node", "PHP", "Times as fast")
	for _, direction := range []string{"encode", "decode"} {
		for load := range workloads {
			ours, standard := encoding.RFC3986.Encode, url.QueryEscape
			if direction == "decode" {
				ours, standard = encoding.DecodePlain.Decode, pathUnescape
				for i, value := range load.values {
					load.values[i] = encoding.RFC3986.Encode(value)
				}
			}
			file := write("values.json", string(must(json.Marshal(load.values))))
			node, php := startPeer("node", peers+"library.mjs", direction, file), startPeer("php", peers+"library.php", direction, file)
			t := interleaved(9, inProcess(load.values, ours), inProcess(load.values, standard), node.time, php.time)
			node.stop()
			php.stop()
			ratio := faster(t[0], t[1], 1) + " against net/url"
			if load.againstAll {
				ratio = faster(t[0], min(t[1], t[2], t[3]), 2)
			}
			row(direction+" "+load.name, ms(t[0]), ms(t[1]), ms(t[2]), ms(t[3]), ratio)
		}
	}
}
