package report_test

import (
	"flag"
	"os"
	"testing"

	"github.com/urlenc/urlenc/server/internal/report"
)

var update = flag.Bool("update", false, "rewrite docs/rules.md")

func TestRulesPageIsCurrent(t *testing.T) {
	const path = "../../../docs/rules.md"
	if *update {
		if err := os.WriteFile(path, []byte(report.RulesPage()), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	if page, err := os.ReadFile(path); string(page) != report.RulesPage() {
		t.Errorf(`docs/rules.md is stale; run "make docs" (%v)`, err)
	}
}
