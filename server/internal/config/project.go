package config

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"syscall"

	"github.com/pelletier/go-toml/v2"
	"github.com/pelletier/go-toml/v2/unstable"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// FileName is the name of a project's settings file.
const FileName = ".urlenc.toml"

// A Project is the settings file that governs a folder. The zero value is none.
type Project struct {
	Path    string
	Content string
	Layer   *Layer
	Err     error // names the file and the line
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
	switch content, err := os.ReadFile(path); {
	case err == nil:
		project.Path, project.Content = path, string(content)
		project.Layer, project.Err = parse(path, content)
	case !errors.Is(err, fs.ErrNotExist) && !errors.Is(err, syscall.ENOTDIR):
		project.Path, project.Err = path, err
	case filepath.Dir(folder) != folder:
		project = l.For(filepath.Dir(folder))
	}
	known, _ := l.byFolder.LoadOrStore(folder, project)
	return known.(*Project)
}

func parse(path string, content []byte) (*Layer, error) {
	content, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), content)
	var values map[string]any
	if err == nil {
		err = toml.Unmarshal(content, &values)
	}
	if located := new(toml.DecodeError); errors.As(err, &located) {
		line, _ := located.Position()
		return nil, fmt.Errorf("%s:%d: %w", path, line, err)
	} else if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	layer, fault := newLayer(values, filepath.Dir(path), "inlay-hints")
	if fault != nil {
		return nil, fmt.Errorf("%s:%d: %w", path, lineOf(content, fault.keys), fault.error)
	}
	return layer, nil
}

// lineOf returns the first line that sets the most of a path of keys.
func lineOf(content []byte, keys []string) int {
	var parser unstable.Parser
	var table []string
	line, best := 1, 0
	for parser.Reset(content); parser.NextExpression(); {
		node := parser.Expression()
		if node.Kind != unstable.KeyValue {
			table = nil
		}
		path := slices.Clone(table)
		for parts := node.Key(); parts.Next(); {
			path = append(path, string(parts.Node().Data))
			if len(path) > best && len(path) <= len(keys) && slices.Equal(path, keys[:len(path)]) {
				line, best = parser.Shape(parts.Node().Raw).Start.Line, len(path)
			}
		}
		if node.Kind != unstable.KeyValue {
			table = path
		}
	}
	return line
}
