// Package batch checks and fixes many files in parallel.
package batch

import (
	"io"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/urlenc/urlenc/server/internal/config"
	"github.com/urlenc/urlenc/server/internal/files"
	"github.com/urlenc/urlenc/server/internal/lint"
	"github.com/urlenc/urlenc/server/internal/report"
)

// StdinPath is the path that stands for standard input.
const StdinPath = "-"

// A Job says what to do with each file.
type Job struct {
	Least     lint.Severity
	Fix       bool
	Diff      bool // wins over Fix
	Guesses   bool
	Stdin     io.Reader
	StdinName string

	folder   string // the working directory
	projects config.Loader
	progress atomic.Int64
}

// An Outcome is what came of one file, or of all.
type Outcome struct {
	Entries  []report.Entry // the findings that remain
	Output   string         // a patch, or the fixed standard input
	Failures []error
	Notes    []error

	files, urls, lesser          int
	fixed, changedFiles          int
	safe, guesses, excludedNamed int
}

type task struct {
	path  string
	named bool
	err   error
}

// Progress returns how many files are done. It may be called during Run.
func (j *Job) Progress() int { return int(j.progress.Load()) }

// Run checks the files at and below paths, and returns the outcome in the order of their names.
func (j *Job) Run(paths []string) Outcome {
	j.folder, _ = os.Getwd()
	tasks := collect(paths)
	outcomes := make([]Outcome, len(tasks))
	var next atomic.Int64
	var workers sync.WaitGroup
	for range min(runtime.GOMAXPROCS(0), len(tasks)) {
		workers.Go(func() {
			var reader files.Reader
			for i := int(next.Add(1)) - 1; i < len(tasks); i = int(next.Add(1)) - 1 {
				outcomes[i] = j.do(tasks[i], &reader)
				j.progress.Add(1)
			}
		})
	}
	workers.Wait()
	return merge(outcomes)
}

// collect lists each file once, sorted. A file that is named wins over the same one met in a walk.
func collect(paths []string) (tasks []task) {
	for _, path := range paths {
		if info, err := os.Stat(path); path != StdinPath && err == nil && info.IsDir() {
			files.Walk(path, func(path string, err error) { tasks = append(tasks, task{path: path, err: err}) })
		} else {
			tasks = append(tasks, task{path: filepath.Clean(path), named: true})
		}
	}
	slices.SortFunc(tasks, func(a, b task) int {
		if order := strings.Compare(a.path, b.path); order != 0 || a.named == b.named {
			return order
		} else if a.named {
			return -1
		}
		return 1
	})
	return slices.CompactFunc(tasks, func(a, b task) bool { return a.path == b.path })
}

func merge(outcomes []Outcome) (all Outcome) {
	var output strings.Builder
	// One bad settings file fails every file below it.
	said := map[string]bool{}
	for _, o := range outcomes {
		all.Entries, all.Notes = append(all.Entries, o.Entries...), append(all.Notes, o.Notes...)
		output.WriteString(o.Output)
		for _, failure := range o.Failures {
			if !said[failure.Error()] {
				all.Failures, said[failure.Error()] = append(all.Failures, failure), true
			}
		}
		all.files, all.urls, all.lesser = all.files+o.files, all.urls+o.urls, all.lesser+o.lesser
		all.fixed, all.changedFiles = all.fixed+o.fixed, all.changedFiles+o.changedFiles
		all.safe, all.guesses, all.excludedNamed = all.safe+o.safe, all.guesses+o.guesses, all.excludedNamed+o.excludedNamed
	}
	all.Output = output.String()
	return all
}
