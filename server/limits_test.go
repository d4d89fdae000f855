package server_test

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/urlenc/urlenc/server/internal/lsptest"
)

func TestURLAtAndPastTheLimit(t *testing.T) {
	const limit, head = 1 << 20, "https://h/?a=C++&pad="
	e := start(t, "vscode")
	request := func(size int) string {
		return "GET " + head + strings.Repeat("x", size-len(head)) + "\n\n###\nGET https://h/?b=C#&c=1\n"
	}

	d := e.open("a.http", request(limit))
	equal(t, codes(d), "plus hash")
	equal(t, applied(d, d.Before("C++"), "refactor.rewrite.url.encode.component"), strings.Replace(d.Text, "C++", "C%2B%2B", 1))

	d = e.open("b.http", request(limit+1))
	equal(t, codes(d), "hash")
	equal(t, kinds(must(d.Actions(d.Before("C++")))), "")
	contains(t, string(must(e.Await("window/showMessage")).Params), "longer than the limit of 1 MiB")
	equal(t, applied(d, d.Find("C++"), "refactor.rewrite.url.encode.component"), strings.Replace(d.Text, "C++", "C%2B%2B", 1))
}

// A long block is read once for a request, and a long line of code in several blocks. Neither may show.
func TestAnswersAreTheSameInALongBlock(t *testing.T) {
	e := start(t, "vscode")
	for _, c := range []struct{ file, open, filler, text, close string }{
		{"a.md", "", "[a](b.md) `c` ", "[x](https://h/my file.pdf?q=C#&n=1) ", "\n"},
		{"a.js", "f(", "'/a/' + b, ", "`https://h/s?q=${query}&t=10:00:00+02:00`, ", "0);\n"},
		{"a.go", "var a = []string{", `"https://h/", `, `"postgres://u:p@ss@db/x?a=%41", `, "}\n"},
		{"a.py", "f(", "'<b>', ", `'<a href="/a b?q=C%2B">', "https://h/?q=%s" % title, `, "0)\n"},
		{"a.txt", "", "https://h/?a=b ", "https://u:p@ss@h/?q=C++&n=%41 ", "\n"},
		{"a.sh", "curl ", "-H a:b ", "'https://h/?a[]=C++' -d 'b=C++' ", "\n"},
	} {
		var offsets []int
		for offset := 1; offset < len(c.text); offset += 5 {
			offsets = append(offsets, offset)
		}
		var results [2]string
		for i, fillers := range []int{200, 100 << 10 / len(c.filler)} {
			around := strings.Repeat(c.filler, fillers)
			d := e.open(c.file, c.open+around+c.text+around+c.close)
			for line := range strings.Lines(answers(d, len(c.open+around), c.text, offsets)) {
				// An ignore comment or an import goes before or after all the filler.
				var at int
				if _, err := fmt.Sscan(line, &at); err != nil || 0 <= at && at <= len(c.text) {
					results[i] += line
				}
			}
		}
		equal(t, results[1], results[0])
	}
}

// resolved returns the text after each action of a kind, by its title, and how many of them had to be resolved.
func resolved(t *testing.T, d *lsptest.Document, r lsptest.Range, kind string) (texts string, late int) {
	t.Helper()
	for _, action := range must(d.Actions(r, kind)) {
		if action.Edit == nil {
			late++
			equal(t, d.Call("codeAction/resolve", action, &action), nil)
		}
		texts += action.Title + "\n" + d.Edited(action.Edits()) + "\n"
	}
	return texts, late
}

func TestFixesInAHugeBlockWaitUntilTheyAreChosen(t *testing.T) {
	e := start(t, "vscode")
	for _, c := range []struct{ file, open, filler, rest, cursor, kind string }{
		{"a.sh", "curl ", "-H a:b ", "'https://h/?a=1?b=2'\n", "?b", "quickfix"},
		{"a.http", "GET https://h/?", "a=b&", "c=C++&d=C++\n", "++", "quickfix"},
		{"a.js", "f(", "'b', ", "`https://h/s?q=${query}`);\n", "query", "refactor.rewrite.url.encodeValue"},
	} {
		short := e.open(c.file, c.open+c.rest)
		want, late := resolved(t, short, short.Before(c.cursor), c.kind)
		equal(t, want != "" && late == 0, true)

		padding := strings.Repeat(c.filler, 300<<10/len(c.filler))
		long := e.open("long"+c.file, c.open+padding+c.rest)
		got, late := resolved(t, long, long.Before(c.cursor), c.kind)
		equal(t, strings.ReplaceAll(got, padding, ""), want)
		equal(t, late > 0, true)
	}
}

func TestAChosenFixThatFailsTheGateChangesNothing(t *testing.T) {
	e := start(t, "vscode")
	d := e.open("a.sh", "curl "+strings.Repeat("-H a:b ", 50_000)+"'https://h/?a=C++'\n")
	action := must(d.Actions(d.Before("++"), "quickfix"))[0]
	data := object{}
	equal(t, json.Unmarshal(must(json.Marshal(action.Data)), &data), nil)
	data["title"] = "A fix that is not admitted"
	equal(t, d.Call("codeAction/resolve", object{"title": action.Title, "data": data}, &action), nil)
	equal(t, d.Edited(action.Edits()) == d.Text, true)
	contains(t, string(must(e.Await("window/showMessage")).Params), "stays as it is")
}

// However long a construct is, it is read as the short one is, and so is all that follows it.
func TestLongConstructsAreReadAsShortOnes(t *testing.T) {
	const decode = "refactor.rewrite.url.decode.plain"
	e := start(t, "vscode")
	for _, c := range []struct{ file, text, filler, cursor, kind string }{
		{"a.js", "r = /[§`]/;\nm = `a\n`;\nget('https://h/?d=R&D');\n", "b", "&D", "quickfix"},
		{"a.env", "NOTE=\"\n§https://h/?d=R&D\nend\"\n", "some text\n", "&D", "quickfix"},
		{"a.md", "See <a title=\"§\" href=\"https://h/?q=%22x%22\">x</a>\n", "b", "%22", decode},
		{"a.md", "See <img\n  src=\"§\"\n  alt=\"https://h/?q=%22x%22\">\n", "b", "%22", decode},
		{"a.md", "See `§ https://h/?q=%60x%20y` here\n", "b", "%60", decode},
		{"a.md", "See <!-- § https://h/?q=a%2D%2Db%20c --> here\n", "b", "%2D", decode},
		{"a.md", "---\n§u: \"https://h/?d=R&D\"\n---\n", "k: v\n", "&D", "quickfix"},
		{"a.md", "+++\n§u = \"https://h/?q=%22x\"\n+++\n", "k = 1\n", "%22", decode},
		{"a.astro", "---\n§get('https://h/?d=R&D');\n---\n<p>\n", "f();\n", "&D", "quickfix"},
		{"a.html", "<p>\n{% set links = [\n§'https://h/?q=%27x%20y',\n] %}\n", "'<b>',\n", "%27", decode},
	} {
		var results [2]string
		for i, size := range []int{100, 80 << 10} {
			padding := strings.Repeat(c.filler, size/len(c.filler))
			d := e.open(fmt.Sprint(i, c.file), strings.Replace(c.text, "§", padding, 1))
			texts, _ := resolved(t, d, d.Before(c.cursor), c.kind)
			results[i] = codes(d) + "\n" + strings.ReplaceAll(texts, padding, "§")
		}
		contains(t, results[0], "§")
		equal(t, results[1], results[0])
	}
}

func TestAHugeBlockOffersWhatASmallOneDoes(t *testing.T) {
	e := start(t, "vscode")
	for _, c := range []struct{ file, text, cursor string }{
		{"a.py", "u = '§', f'https://h/s?id={n}'\n", "n}"},
		{"a.js", "f('§', 'https://h/s?c=caf%C3%A9');\n", "%C3"},
		{"a.js", "f('§', 'https://h/s?q=a%26b');\n", "%26"},
		{"a.html", "<a title='§' href='/sale?off=20%'>\n", "%'"},
		{"a.md", "§ [a](https://h/?q=caf%C3%A9%29&z=1)\n", "caf"},
		{"a.md", "§ [a](b c.pdf)\n", " c"},
	} {
		var menus [2]string
		for i, size := range []int{1, 300 << 10} {
			d := e.open(fmt.Sprint(i, c.file), strings.Replace(c.text, "§", strings.Repeat("x", size), 1))
			for _, action := range must(d.Actions(d.Before(c.cursor))) {
				menus[i] += fmt.Sprintln(action.Title, action.IsPreferred)
			}
		}
		equal(t, menus[1], menus[0])
	}
}
