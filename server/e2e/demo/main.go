// Command demo talks to the server named by its argument about a sample file, as an editor would.
package main

import (
	_ "embed"
	"errors"
	"fmt"
	"log"
	"os"
	"os/exec"

	"github.com/urlenc/urlenc/server/internal/lsptest"
)

//go:embed sample.http
var sample string

func main() {
	if err := demo(os.Args[1]); err != nil {
		log.Fatal(err)
	}
}

func demo(binary string) error {
	client, err := lsptest.Start(exec.Command(binary, "lsp"))
	if err != nil {
		return err
	}
	defer client.Close()
	encoding, err := client.Initialize(lsptest.Object{})
	if err != nil {
		return err
	}
	doc := client.Open("untitled:sample.http", sample, encoding)
	diagnostics, checkErr := doc.Diagnostics()
	hover, hoverErr := doc.Hover(doc.Find("café").Start)
	actions, actionErr := doc.Actions(doc.Find("café & thé"), "refactor.rewrite")
	if err := errors.Join(checkErr, hoverErr, actionErr); err != nil {
		return err
	}
	fmt.Printf("── sample.http\n\n%s\n── Diagnostics\n\n", sample)
	for _, d := range diagnostics {
		fmt.Printf("%d:%d %s [%s] %s\n", d.Range.Start.Line+1, d.Range.Start.Character+1,
			[]string{"", "error", "warning", "info", "hint"}[d.Severity], d.Code, d.Message)
	}
	fmt.Printf("\n── Hover on \"café\"\n\n%s\n\n── Actions on \"café & thé\"\n\n", hover)
	for _, action := range actions {
		fmt.Println(action.Title)
	}
	fmt.Printf("\n── After the first action\n\n%s", doc.Edited(actions[0].Edits()))
	return nil
}
