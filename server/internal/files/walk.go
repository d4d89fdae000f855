// Package files finds the files to check, reads them, and replaces them safely.
package files

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/go-git/go-git/v5/plumbing/format/gitignore"
)

// Walk calls visit for each file below the folder root that is worth checking,
// and for each folder that cannot be read. It skips .git, node_modules, symbolic
// links and what git ignores, apart from .env files.
func Walk(root string, visit func(path string, err error)) {
	segments, patterns := inheritedIgnores(root)
	walk(root, segments, patterns, visit)
}

// walk has the folder's path from the top of its repository in segments.
func walk(folder string, segments []string, patterns []gitignore.Pattern, visit func(string, error)) {
	entries, err := os.ReadDir(folder)
	if err != nil {
		visit(folder, err)
	}
	has := func(name string) bool {
		return slices.ContainsFunc(entries, func(entry os.DirEntry) bool { return entry.Name() == name })
	}
	if has(".git") {
		segments, patterns = nil, repositoryIgnores(folder)
	}
	if has(".gitignore") {
		patterns = append(slices.Clip(patterns), readIgnores(filepath.Join(folder, ".gitignore"), segments)...)
	}
	ignores := gitignore.NewMatcher(patterns)
	own := append(slices.Clip(segments), "")
	prefix := strings.TrimSuffix(filepath.Join(folder, "x"), "x") // cleaned once for all entries
	for _, entry := range entries {
		name := entry.Name()
		own[len(own)-1] = name
		switch {
		case name == ".git" || name == "node_modules":
		case entry.IsDir() && !ignores.Match(own, true):
			walk(prefix+name, slices.Clone(own), patterns, visit)
		case entry.Type().IsRegular() && (strings.HasPrefix(name, ".env") || !ignores.Match(own, false)):
			visit(prefix+name, nil)
		}
	}
}

// inheritedIgnores returns the patterns that reach folder from above it.
func inheritedIgnores(folder string) (segments []string, patterns []gitignore.Pattern) {
	top, err := filepath.Abs(folder)
	for ; err == nil; top = filepath.Dir(top) {
		if _, missing := os.Lstat(filepath.Join(top, ".git")); missing == nil {
			break
		}
		if filepath.Dir(top) == top {
			return nil, nil
		}
		segments = slices.Insert(segments, 0, filepath.Base(top))
	}
	patterns = repositoryIgnores(top)
	for depth := range segments {
		above := filepath.Join(top, filepath.Join(segments[:depth]...), ".gitignore")
		patterns = append(patterns, readIgnores(above, segments[:depth])...)
	}
	// An ignored folder that is named outright is checked.
	if len(segments) > 0 && gitignore.NewMatcher(patterns).Match(segments, true) {
		return nil, nil
	}
	return segments, patterns
}

// repositoryIgnores returns the user's patterns and those of the repository at top.
func repositoryIgnores(top string) []gitignore.Pattern {
	settings := os.Getenv("XDG_CONFIG_HOME")
	if home, err := os.UserHomeDir(); settings == "" && err == nil {
		settings = filepath.Join(home, ".config")
	}
	return append(readIgnores(filepath.Join(settings, "git", "ignore"), nil), readIgnores(filepath.Join(top, ".git", "info", "exclude"), nil)...)
}

func readIgnores(path string, segments []string) (patterns []gitignore.Pattern) {
	file, err := new(Reader).ReadFile(path, nil)
	if err != nil {
		return nil // as git does
	}
	for line := range strings.Lines(file.Text) {
		if line = strings.TrimRight(line, "\r\n"); strings.TrimSpace(line) != "" && line[0] != '#' {
			patterns = append(patterns, gitignore.ParsePattern(line, segments))
		}
	}
	return patterns
}
