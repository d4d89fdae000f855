package files_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/urlenc/urlenc/server/internal/files"
)

func TestAFileThatChangedMeanwhileIsLeftAlone(t *testing.T) {
	path := filepath.Join(t.TempDir(), "a.md")
	if err := os.WriteFile(path, []byte("newer"), 0o600); err != nil {
		t.Fatal(err)
	}
	err := files.Replace(path, files.File{Bytes: "older"}, files.File{Bytes: "fixed"})
	if content, _ := os.ReadFile(path); err == nil || string(content) != "newer" {
		t.Errorf("got %q, %v", content, err)
	}
}
