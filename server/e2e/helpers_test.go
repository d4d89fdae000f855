//go:build editors || dist

package e2e

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// A place is a folder to work in, and what its commands add to the environment.
type place struct {
	*testing.T
	folder string
	env    []string
}

func (p place) write(name, content string) {
	path := filepath.Join(p.folder, name)
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil || os.WriteFile(path, []byte(content), 0o644) != nil {
		p.Fatalf("cannot write %s", path)
	}
}

func (p place) read(name string) string {
	return string(must(os.ReadFile(filepath.Join(p.folder, name))))
}

func (p place) run(program string, args ...string) string {
	p.Helper()
	ctx, cancel := context.WithTimeout(context.Background(), 8*time.Minute)
	defer cancel()
	command := exec.CommandContext(ctx, program, args...)
	command.Dir, command.Env = p.folder, append(os.Environ(), p.env...)
	output, err := command.CombinedOutput()
	if err != nil {
		p.Fatalf("%s: %v\n%s", program, err, output)
	}
	return string(output)
}

func (p place) expect(got, want string) {
	p.Helper()
	if got != want {
		p.Errorf("got\n%s\nwant\n%s", got, want)
	}
}
