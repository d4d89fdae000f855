package server_test

import (
	"strings"
	"testing"

	"github.com/urlenc/urlenc/server/internal/lsptest"
)

func TestEncodesASelectionInEveryEditor(t *testing.T) {
	eachEditor(t, func(t *testing.T, e *editor) {
		d := e.open("a.txt", "😀 q=café & thé\r\nفخار\r\n")
		actions := must(d.Actions(d.Find("q=café & thé")))
		equal(t, kinds(actions), "encode.component* encode.uri encode.form encode.rfc3986 encode.all")
		equal(t, actions[0].Title, "URL-encode (component): q%3Dcaf%C3%A9%20%26%20th%C3%A9")
		contains(t, actions[1].Title, "keeps & = + #")
		equal(t, d.Edited(actions[0].Edits()), "😀 q%3Dcaf%C3%A9%20%26%20th%C3%A9\r\nفخار\r\n")
		equal(t, applied(d, d.Find("é\r\nفخار\r\n"), rewrite+"encodeLines.form"), "😀 q=café & th%C3%A9\r\n%D9%81%D8%AE%D8%A7%D8%B1\r\n")
		equal(t, applied(d, d.Find("ر\r\n"), rewrite+"encode.uri"), "😀 q=café & thé\r\nفخا%D8%B1\r\n")
	})
}

func TestEditsCarryTheVersionWhereTheClientTakesOne(t *testing.T) {
	d := start(t, "vscode").open("a.txt", "a")
	d.Change(d.Find("a"), "a b")
	equal(t, must(d.Actions(d.Find("a b")))[0].Edit.DocumentChanges[0].TextDocument.Version, 2)
	d = start(t, "neovim").open("a.txt", "a b")
	equal(t, len(must(d.Actions(d.Find("a b")))[0].Edit.Changes), 1)
}

func TestRangesAreSnappedAndClamped(t *testing.T) {
	d := start(t, "neovim").open("a.md", "a ö\nb")
	for _, end := range []int{3, 4, 5, 1<<31 - 1} {
		edit := must(d.Actions(lsptest.Range{End: lsptest.Position{Character: end}}))[0].Edits()[0]
		equal(t, edit, lsptest.TextEdit{Range: d.Find("a ö"), NewText: "a%20%C3%B6"})
	}
}

func TestWhichActionsAreOffered(t *testing.T) {
	e := start(t, "helix")
	for text, want := range map[string]string{
		"abc":                   "encode.all",
		"a+b":                   "encode.component* encode.form encode.rfc3986 decode.form encode.all",
		"%2541%C3%A9":           "decode.plain* decode.all decode.readable encode.component encode.uri encode.form encode.rfc3986 encode.all",
		"%FF":                   "",
		"a\nb":                  "encode.component encode.uri encode.form encode.rfc3986 encode.all encodeLines.all",
		"https://example.com/é": "repair* encode.uri encode.component encode.form encode.rfc3986 encode.path encode.all edit",
		"/a b/c":                "encode.path* repair encode.component encode.uri encode.form encode.rfc3986 encode.all",
	} {
		d := e.open("a.md", text)
		equal(t, kinds(must(d.Actions(d.Find(text), "refactor"))), want)
	}
	d := e.open("a.md", "%41")
	equal(t, applied(d, d.Find("%41"), rewrite+"decode.all"), "A")
}

func TestTargetOfABareCursor(t *testing.T) {
	e := start(t, "vscode")
	for _, c := range []struct{ file, text, cursor, kind, want string }{
		{"a.md", "see https://h/p?q=é/x&n=1 now", "é", "encode.component", "see https://h/p?q=%C3%A9%2Fx&n=1 now"},
		{"a.md", "see https://h/p?q=a/x&n=1 now", "&", "encode.component", "see https://h/p?q=a%2Fx&n=1 now"},
		{"a.js", "get(`https://h/?q=é ${a + b}&n=1`)", "é", "encode.component", "get(`https://h/?q=%C3%A9%20${a + b}&n=1`)"},
		{"a.go", `fmt.Sprintf("https://h/?q=é/%s", q)`, "é", "encode.component", `fmt.Sprintf("https://h/?q=%%C3%%A9%%2F%s", q)`},
		{"a.js", `get("https://h/?q=%22a%22")`, "a%", "decode.plain", `get("https://h/?q=\"a\"")`},
		{"a.py", `f(1, "a \"b\"\n$5", 2)`, "b", "encode.component", `f(1, "a%20%22b%22%0A%245", 2)`},
		{"a.sh", "curl 'https://h/?q=it%27s%21'", "it", "decode.plain", "curl 'https://h/?q=it%27s!'"},
		{"a.sh", `curl "https://h/?q=%24(id)%60%0A"`, "%24", "decode.plain", "curl \"https://h/?q=\\$(id)\\`%0A\""},
		{"a.sh", "curl https://h/?q=a%20b%3Bc", "a%", "decode.plain", `curl https://h/?q=a%20b\;c`},
		{"a.sh", "open https://h/?q=a%20b%3Bc", "a%", "decode.plain", `open https://h/?q=a\ b\;c`},
		{"a.sh", `curl https://h/?q=\(é\)`, "é", "encode.component", `curl https://h/?q=\(%C3%A9\)`},
		{"a.js", "f(`https://h/?q=%24%7Bx%7D`)", "%24", "decode.plain", "f(`https://h/?q=\\${x}`)"},
		{"a.js", "f('see https://h/?q=%27%41 now')", "%27", "decode.plain", `f('see https://h/?q=\'A now')`},
		{"a.py", `f"https://h/?q=%7B%41%7D"`, "%41", "decode.plain", `f"https://h/?q={{A}}"`},
		{"a.go", "f(`a%60%41`)", "%41", "decode.plain", "f(`a%60A`)"},
		{"a.yaml", "u: 'https://h/?q=%27'", "%27", "decode.plain", "u: 'https://h/?q='''"},
		{"a.html", "<a href='/f?q=it&#39;s é'>", "é", "encode.component", "<a href='/f?q=it&#39;s%20%C3%A9'>"},
		{"a.md", `[x](https://h/a\)é)`, "é", "encode.component", `[x](https://h/a\)%C3%A9)`},
		{"a.md", "[x](https://h/%28a%29)", "%28", "decode.plain", "[x](https://h/(a))"},
		{"a.py", "x = a & b", "b", "encode.component", "none"},
		{"a.txt", "one\r\nit's a & b\r\nthree", "b", "encode.component", "one\r\nit's%20a%20%26%20b\r\nthree"},
		{"a.txt", "\uFEFFa b", "b", "encode.component", "\uFEFFa%20b"},
		{"a.html", `<a href="/a b?x=é&amp;y={{ z }}">`, "a b", "repair", `<a href="/a%20b?x=%C3%A9&amp;y={{ z }}">`},
		{"a.http", "GET https://h/a b\n  ?q=é\n  &n=1", "https", "repair", "GET https://h/a%20b\n  ?q=%C3%A9\n  &n=1"},
	} {
		d := e.open(c.file, c.text)
		equal(t, applied(d, d.Before(c.cursor), rewrite+c.kind), c.want)
	}
}

func TestRepairOfASelection(t *testing.T) {
	e := start(t, "vscode")
	const url = "http://[::1]/a b?ids=1%2c2&q=café & thé"
	d := e.open("a.md", "see "+url+" now")
	equal(t, applied(d, d.Find(url), rewrite+"repair"), "see http://[::1]/a%20b?ids=1%2c2&q=caf%C3%A9%20%26%20th%C3%A9 now")
	d = e.open("b.md", "https://h/é and\nhttps://h/ü\n")
	equal(t, applied(d, d.Find(d.Text), rewrite+"repair"), "https://h/%C3%A9 and\nhttps://h/%C3%BC\n")
}

func TestOneCharacterIsACursorOnlyInHelix(t *testing.T) {
	const character, part = "https://h/?q=%C3%A9/x", "https://h/?q=%C3%A9%2Fx"
	for name, want := range map[string][2]string{"helix": {part, character}, "vscode": {character, part}} {
		d := start(t, name).open("a.md", "https://h/?q=é/x")
		actions := must(d.Actions(d.Find("é"), rewrite+"encode.component"))
		equal(t, kinds(actions), "encode.component* encode.component")
		equal(t, [2]string{d.Edited(actions[0].Edits()), d.Edited(actions[1].Edits())}, want)
	}
}

func TestAutomaticRequestsStayQuietOutsideURLs(t *testing.T) {
	d := start(t, "vscode").open("a.txt", "plain words https://h/?q=a/b")
	for needle, offered := range map[string]bool{"plain words": false, "a/b": true} {
		var actions []lsptest.Action
		equal(t, d.Call("textDocument/codeAction", d.Params("range", d.Find(needle), "context", object{"triggerKind": 2}), &actions), nil)
		equal(t, len(actions) > 0, offered)
	}
}

func TestLargeSelectionsAreResolved(t *testing.T) {
	d := start(t, "vscode").open("a.txt", strings.Repeat("a b", 30_000))
	action := must(d.Actions(d.Find(d.Text)))[0]
	equal(t, action.Edit, nil)
	var resolved lsptest.Action
	equal(t, d.Call("codeAction/resolve", action, &resolved), nil)
	equal(t, d.Edited(resolved.Edits()) == strings.Repeat("a%20b", 30_000), true)
	d.Change(d.Find("a"), "c")
	equal(t, errorCode(d.Call("codeAction/resolve", action, nil)), -32801)
}

func TestQuickFixesAndFixAll(t *testing.T) {
	eachEditor(t, func(t *testing.T, e *editor) {
		const text = "# 😀\nA=postgres://app:de@mo@db/shop\nB=https://h/?l=C++\n"
		d := e.open(".env", text)
		actions := must(d.Actions(d.Before("@mo"), "quickfix"))
		equal(t, kinds(actions), "quickfix* quickfix")
		fixed := strings.Replace(text, "de@", "de%40", 1)
		equal(t, d.Edited(actions[0].Edits()), fixed)
		equal(t, d.Edited(actions[1].Edits()), strings.Replace(text, "A=", "# urlenc:ignore userinfo\nA=", 1))
		equal(t, applied(d, d.Before("#"), "source.fixAll"), fixed)
		equal(t, applied(d, d.Before("A="), "quickfix"), "none")
		contains(t, kinds(must(d.Actions(d.Before("@mo")))), "source.fixAll.urlenc")
	})
}

func TestQuickFixFarIntoAFormBody(t *testing.T) {
	d := start(t, "vscode").open("a.http", "POST https://h\n\na="+strings.Repeat("x", 20_000)+"&l=C++\n")
	contains(t, applied(d, d.Before("++"), "quickfix"), "&l=C%2B%2B")
}

func TestIgnoreCommentIsOfferedOnlyWhereItIsHarmless(t *testing.T) {
	e := start(t, "vscode")
	const url = "https://h/?l=C++"
	for _, c := range []struct{ file, text, want string }{
		{"a.md", "| [x](URL) |  \n", "| [x](URL) | <!-- urlenc:ignore plus -->  \n"},
		{"a.html", "<p>\n  <a\n    href=\"URL\">", "<p>\n  <!-- urlenc:ignore plus -->\n  <a\n    href=\"URL\">"},
		{"a.html", "<script>\nget('URL')", "<script>\n// urlenc:ignore plus\nget('URL')"},
		{"a.jsx", "  <a href=\"URL\">", "  <a href=\"URL\" /* urlenc:ignore plus */>"},
		{"a.sh", "curl \\\n  'URL'", "# urlenc:ignore plus\ncurl \\\n  'URL'"},
		{"a.json", `["URL"]`, ""},
		{"a.md", "{% set x = [\n  \"URL\",\n] %}\n", ""},
		{"a.md", "{{< figure\n  src=\"URL\"\n>}}\n", ""},
		{"a.py", "s = \"\"\"\nsee \"URL\"\n\"\"\"", "# urlenc:ignore plus\ns = \"\"\"\nsee \"URL\"\n\"\"\""},
		{"a.yaml", "text: |\n  see URL", "# urlenc:ignore plus\ntext: |\n  see URL"},
	} {
		d := e.open(c.file, strings.Replace(c.text, "URL", url, 1))
		got := ""
		if actions := must(d.Actions(d.Before("++"), "quickfix")); len(actions) > 1 {
			got = strings.Replace(d.Edited(actions[1].Edits()), url, "URL", 1)
		}
		equal(t, got, c.want)
	}
}

func TestPaletteRequests(t *testing.T) {
	d := start(t, "vscode").open("a.js", "f('a b', `https://h/?q=caf%C3%A9+${x}&n=`, \"c&d\")")
	edited := func(method string, pairs ...any) string {
		var edits []lsptest.TextEdit
		equal(t, d.Call(method, d.Params(pairs...), &edits), nil)
		return d.Edited(edits)
	}
	equal(t, edited("urlenc/transform", "kind", rewrite+"encode.form", "ranges", []lsptest.Range{d.Find("c&d"), d.Before("a b"), d.Before(" b")}),
		"f('a+b', `https://h/?q=caf%C3%A9+${x}&n=`, \"c%26d\")")
	value := []lsptest.Range{d.Before("caf")}
	contains(t, edited("urlenc/writeEncoded", "ranges", value, "text", "a&\n"), "?q=a%26caf")
	var choices []struct {
		Result        string
		Before, After int
	}
	equal(t, d.Call("urlenc/choices", d.Params("ranges", []lsptest.Range{d.Find("a b")}), &choices), nil)
	equal(t, len(choices), 5)
	equal(t, choices[0].Result, "a%20b")
	equal(t, choices[0].After, 5)
}

func TestDecodeTakesAllOfALongWord(t *testing.T) {
	word := strings.Repeat("ab%20", 200) + "z"
	d := start(t, "vscode").open("a.md", "See "+word+" end\n")
	equal(t, applied(d, d.Range(900, 900), rewrite+"decode.plain"), "See "+strings.ReplaceAll(word, "%20", " ")+" end\n")
}
