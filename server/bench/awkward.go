package main

import (
	"encoding/json"
	"fmt"
	"strings"
	"time"
)

// capped runs its arguments with 2 GB for data, and for a minute at most.
const capped = `ulimit -d 2000000; ulimit -t 60; exec "$@"`

// awkward shows that time and memory grow linearly on text that invites rescanning.
func awkward() {
	header("Text", "`check`, 1 MB", "10 MB", "Hover or actions, 1 MB", "10 MB")
	for _, c := range []struct{ name, file, head, unit string }{
		{"one line of URLs", "a.txt", "", "https://example.com/a?b=c&d=e "},
		{"one line of faulty strings", "a.go", "", `"https://example.com/a?b=5%&c=d e", `},
		{"unclosed `${`", "a.js", "", "`https://h/${"},
		{"unclosed `](`", "a.md", "", "[a](b "},
		{"`](` inside placeholders", "a.md", "", "]({](}"},
		{"unclosed patterns", "a.js", "", "/[ urlenc:ignore https://h/5%,"},
		{"unclosed spans in one paragraph", "a.md", "", "a <!-- urlenc:ignore <a b=\" https://h/?a=C++\n"},
		{"unclosed quotes", "a.html", "", `<a href='/a "https://h/ `},
		{"backticks", "a.md", "", "` https://h/ `` ``` "},
		{"`%2525…`", "a.txt", "https://h/%", "25"},
		{"URLs nested without end", "a.txt", "", "https://h/?next="},
		{"nested and encoded", "a.txt", "https://h/?n=5%&u=", "https%3A%2F%2Fu%3Ap%40h%3Fu%3D"},
		{"one URL, all faults", "a.http", "GET https://h/?", "a=C++&b=5%&c=x y&"},
		{"1 MiB URLs, all faults", "a.http", "", "GET https://h/?" + strings.Repeat("a=C++&b=5%&c=x y&", 61_000) + "\n\n###\n"},
		{"unclosed heredocs", "a.sh", "", "cat <<A$(curl 'https://h/?a=C++' <<B\n"},
		{"holes 4,000 deep", "a.js", "", strings.Repeat("`https://h/?q=${", 4000) + "q" + strings.Repeat("}`", 4000) + ";\n"},
		{"one concatenation", "a.js", "u = 'https://h/?'", " + '&q=' + query"},
		{"one password", ".env", "A=postgres://u:", "@/#"},
		{"unclosed JSON", "a.txt", "https://h/?", `a={"a":`},
		{"one command", "a.sh", "curl \\\n", "'https://h/?a[b]=1' -d a=C++ \\\n"},
		{"one request", "a.http", "GET https://h/?a=1\n", "  &b=c d\n"},
		{"ignore comments", "a.py", "'https://h/5%'", " # urlenc:ignore plus 'https://h/5%'"},
	} {
		var checks, requests []string
		for _, size := range []int{1 << 20, 10 << 20} {
			content := c.head + strings.Repeat(c.unit, size/len(c.unit))
			var memory int
			r := execute(peakMemory(&memory), "", "sh", "-c", capped, "sh", binary, "check", write("awkward/"+c.file, content))
			if r.status != 0 && r.status != 1 {
				checks, requests = append(checks, "**fails**"), append(requests, "")
				continue
			}
			checks, requests = append(checks, fmt.Sprintf("%s, %d MB", ms(r.wall), memory)), append(requests, editorRequests(c.file, content))
		}
		row(append(append([]string{c.name}, checks...), requests...)...)
	}
}

// editorRequests gives the slowest hover or menu, each the first request on its text, and the size of the largest menu.
func editorRequests(file, content string) string {
	client := connect(ourServer())
	defer client.Close()
	var slowest time.Duration
	size := 0
	// Neighbouring cursors stand on different parts of what is repeated.
	for step := range 3 {
		at := len(content)*51/100 + 6*step
		for _, method := range []string{"textDocument/hover", "textDocument/codeAction"} {
			slowest = max(slowest, interleaved(3, func() time.Duration {
				d := client.Open("file:///"+file, content, "utf-16")
				must(d.Diagnostics())
				cursor := d.Range(at, at)
				var reply json.RawMessage
				elapsed := timed(func() { check(d.Call(method, d.Params("range", cursor, "position", cursor.Start), &reply)) })
				size = max(size, len(reply))
				return elapsed
			})[0])
		}
	}
	return fmt.Sprintf("%s, %d KB", within(slowest, 100*time.Millisecond), size>>10)
}
