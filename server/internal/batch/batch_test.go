package batch_test

import (
	"os"
	"strings"
	"testing"

	"github.com/urlenc/urlenc/server/internal/batch"
	"github.com/urlenc/urlenc/server/internal/lint"
)

const (
	faulty = "[x](https://a.example/a b.pdf)\n"
	fixed  = "[x](https://a.example/a%20b.pdf)\n"
)

func TestOnlyFixWrites(t *testing.T) {
	for _, c := range []struct {
		name      string
		fix, diff bool
		onDisk    string
	}{
		{"check", false, false, faulty},
		{"fix", true, false, fixed},
		{"diff wins over fix", true, true, faulty},
	} {
		t.Run(c.name, func(t *testing.T) {
			t.Chdir(t.TempDir())
			if err := os.WriteFile("a.md", []byte(faulty), 0o644); err != nil {
				t.Fatal(err)
			}
			job := batch.Job{Least: lint.Hint, Fix: c.fix, Diff: c.diff}
			outcome := job.Run([]string{"missing.md", "a.md"})
			if got, err := os.ReadFile("a.md"); string(got) != c.onDisk {
				t.Errorf("the file holds %q, %v", got, err)
			}
			if strings.Contains(string(outcome.Output), "+"+fixed) != c.diff {
				t.Errorf("the output is %q", outcome.Output)
			}
			if !c.diff && (len(outcome.Files) == 0) != c.fix {
				t.Errorf("findings remain in %d files", len(outcome.Files))
			}
			if len(outcome.Failures) != 1 {
				t.Errorf("want a failure for the missing file, got %v", outcome.Failures)
			}
		})
	}
}

func TestFixPassesStandardInputOn(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, input := range []string{faulty, fixed} {
		job := batch.Job{Least: lint.Hint, Fix: true, Stdin: strings.NewReader(input), StdinName: "a.md"}
		if got := job.Run([]string{batch.StdinPath}).Output; string(got) != fixed {
			t.Errorf("%q gives %q", input, got)
		}
	}
}

type panickingReader struct{}

func (panickingReader) Read([]byte) (int, error) { panic("hunter2") }

func TestAPanicCostsOneFile(t *testing.T) {
	t.Chdir(t.TempDir())
	if err := os.WriteFile("a.md", []byte(faulty), 0o644); err != nil {
		t.Fatal(err)
	}
	job := batch.Job{Least: lint.Hint, Stdin: panickingReader{}}
	outcome := job.Run([]string{batch.StdinPath, "a.md"})
	if len(outcome.Files) != 1 || len(outcome.Failures) != 1 || strings.Contains(outcome.Failures[0].Error(), "hunter2") {
		t.Errorf("%d files with findings, and the failures %q", len(outcome.Files), outcome.Failures)
	}
}
