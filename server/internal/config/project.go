package config

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"sync"
	"syscall"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// FileName is the name of a project's settings file.
const FileName = ".urlenc.toml"

// MaxFileSize bounds a settings file, which the server reads every second.
const MaxFileSize = 1 << 20

// A Project is the settings file that governs a folder. The zero value is none.
type Project struct {
	Path    string
	Content string // in UTF-8, without a byte-order mark
	Layer   *Layer // nil if the file cannot be read as TOML
	Faults  []Fault
	Err     error // the first fault, with the file and the line
}

// A Loader finds projects, and reads each folder once. It is safe for concurrent use.
type Loader struct{ byFolder sync.Map }

// For returns the project of the nearest settings file in or above an absolute folder.
func (l *Loader) For(folder string) *Project {
	if known, found := l.byFolder.Load(folder); found {
		return known.(*Project)
	}
	project := &Project{}
	path := filepath.Join(folder, FileName)
	switch content, err := read(path); {
	case err == nil:
		project = Parse(path, content)
	case !isAbsent(err):
		project = unreadable(path, err)
	case filepath.Dir(folder) != folder:
		project = l.For(filepath.Dir(folder))
	}
	known, _ := l.byFolder.LoadOrStore(folder, project)
	return known.(*Project)
}

// read takes all but a regular file for absent: a FIFO or a device could block for ever.
func read(path string) (string, error) {
	if _, err := os.Lstat(path); err != nil {
		return "", err
	}
	switch info, err := os.Stat(path); {
	case isAbsent(err):
		return "", errors.New("a symbolic link to a file that does not exist")
	case err != nil:
		return "", err
	case !info.Mode().IsRegular():
		return "", fs.ErrNotExist
	case info.Size() > MaxFileSize:
		return "", fmt.Errorf("larger than %d MiB", MaxFileSize>>20)
	}
	content, err := os.ReadFile(path)
	if err == nil {
		content, _, err = transform.Bytes(unicode.BOMOverride(transform.Nop), content)
	}
	return string(content), err
}

func isAbsent(err error) bool {
	return errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR)
}

func unreadable(path string, err error) *Project {
	if withPath := new(fs.PathError); errors.As(err, &withPath) {
		err = withPath.Err
	}
	return &Project{Path: path, Faults: []Fault{{1, "cannot be read: " + err.Error()}}, Err: fmt.Errorf("%s: %w", path, err)}
}
