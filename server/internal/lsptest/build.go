package lsptest

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
)

// WithBinary builds urlenc into a temporary folder for the length of run, and returns run's exit status.
func WithBinary(run func(binary string) int, buildFlags ...string) int {
	folder, err := os.MkdirTemp("", "urlenc")
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		return 1
	}
	defer func() { _ = os.RemoveAll(folder) }()
	// Given a folder, go build picks the platform's name for the program.
	args := append(append([]string{"build", "-o", folder + string(filepath.Separator)}, buildFlags...), "github.com/urlenc/urlenc/server/cmd/urlenc")
	if output, err := exec.Command("go", args...).CombinedOutput(); err != nil {
		fmt.Fprintf(os.Stderr, "%v\n%s", err, output)
		return 1
	}
	return run(filepath.Join(folder, "urlenc"))
}
