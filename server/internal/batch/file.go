package batch

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path/filepath"
	"strings"

	"github.com/urlenc/urlenc/server/internal/config"
	"github.com/urlenc/urlenc/server/internal/display"
	"github.com/urlenc/urlenc/server/internal/files"
	"github.com/urlenc/urlenc/server/internal/find"
	"github.com/urlenc/urlenc/server/internal/host"
	"github.com/urlenc/urlenc/server/internal/lint"
	"github.com/urlenc/urlenc/server/internal/report"
	"github.com/urlenc/urlenc/server/internal/text"
)

func (o *Outcome) fail(name string, err error) {
	if withPath := new(fs.PathError); errors.As(err, &withPath) {
		err = withPath.Err
	}
	o.Failures = append(o.Failures, fmt.Errorf("%s: %w", name, err))
}

// passOn makes the input the output, since a filter passes on even what it leaves alone.
func (o *Outcome) passOn(consumed []byte, rest io.Reader, readErr error) {
	o.Output = consumed
	if errors.Is(readErr, files.ErrTooLarge) {
		o.Unread = rest
	}
}

// filter lets every file that is named outright through.
func (t task) filter(scope find.Scope) files.Filter {
	if t.named {
		return nil
	}
	return func(content []byte) bool {
		return find.MayHoldURL(t.path, content, scope)
	}
}

// guarded keeps a panic in one file from ending the run. The panic's value could quote the file, so only its type is told.
func (j *Job) guarded(t task, reader *files.Reader) (o Outcome) {
	defer func() {
		if cause := recover(); cause != nil {
			o.fail(t.path, fmt.Errorf("not checked, because of a fault in urlenc (%T)", cause))
		}
	}()
	j.do(&o, t, reader)
	return o
}

func (j *Job) do(o *Outcome, t task, reader *files.Reader) {
	name, piped := t.path, t.piped
	var content files.File
	err := t.err
	if piped {
		name = cmp.Or(j.StdinName, StdinPath)
		if content, err = reader.Read(j.Stdin, nil); j.Fix && !j.Diff {
			o.passOn(reader.Consumed(), j.Stdin, err)
		}
	}
	absolute := name
	if !filepath.IsAbs(name) {
		absolute = filepath.Join(j.folder, name)
	}
	project := j.projects.For(filepath.Dir(absolute))
	if project.Err != nil {
		o.Failures = []error{project.Err}
		return
	}
	settings := config.Merge(project.Layer)
	if settings.Excludes(absolute) {
		if t.named {
			o.excludedNamed = 1
		}
		return
	}
	options := lint.Options{Severities: settings.Severities, Least: j.Least}
	if !j.Fix && !j.Diff {
		options.Limit = MaxFindings
	}
	if err == nil && !piped {
		content, err = reader.ReadFile(name, t.filter(options.Scope()))
	}
	if err != nil {
		if !errors.Is(err, files.ErrBinary) {
			o.fail(name, err)
		}
		return
	}
	if t.named && strings.Contains(content.Text, "\x00") {
		o.Notes = []error{fmt.Errorf("%s: holds NUL bytes and was read as bytes; if it is UTF-16, save it with a byte-order mark", name)}
	}
	if content.Text == "" {
		o.files = 1
		return
	}
	options.Path = j.inProject(t, absolute)
	options.Environment, options.IsMkDocs = config.EnvironmentOf(absolute), config.MkDocsOf(absolute)
	j.check(o, t, name, content, options)
}

// inProject returns a file's path from the working folder on, or else from the folder that was named.
func (j *Job) inProject(t task, absolute string) string {
	if relative, err := filepath.Rel(j.folder, absolute); err == nil && filepath.IsLocal(relative) {
		return relative
	}
	if relative, err := filepath.Rel(t.root, t.path); err == nil && t.root != "" {
		return relative
	}
	return filepath.Base(absolute)
}

func (j *Job) check(o *Outcome, t task, name string, content files.File, options lint.Options) {
	ctx, file := context.Background(), host.Open(name, content.Text, "")
	result := lint.Check(ctx, file, file.All(), options)
	if safe, guesses := countFixable(result.Findings); (j.Fix || j.Diff) && (safe > 0 || j.Guesses && guesses > 0) {
		fixed := text.Apply(file.Text, lint.FixAll(ctx, file, options, j.Guesses))
		if err := j.deliver(o, t, name, content, fixed); err != nil {
			o.fail(name, err)
		} else if o.fixed, o.changedFiles = safe, 1; j.Guesses {
			o.fixed += guesses
		}
		if o.fixed > 0 && !j.Diff {
			file = file.With(fixed)
			result = lint.Check(ctx, file, file.All(), options)
		}
	}
	o.files, o.urls, o.lesser = 1, result.URLs, result.Lesser
	if result.Excess > 0 {
		o.Notes = append(o.Notes, fmt.Errorf("%s: %s past the limit of %s not shown", name, display.Count(result.Excess, "more finding"), display.Number(MaxFindings)))
	}
	for _, span := range result.TooLong {
		line := text.LineNumber(file.Text, span.Start)
		o.Notes = append(o.Notes, fmt.Errorf("%s:%d: a URL is longer than the limit of %d MiB, so not checked", name, line, find.MaxURL>>20))
	}
	o.safe, o.guesses = countFixable(result.Findings)
	if len(result.Findings) > 0 {
		o.Files = []report.File{{Path: name, Content: file.Text, Findings: result.Findings}}
	}
}

// deliver puts the fixed text where the job wants it.
func (j *Job) deliver(o *Outcome, t task, name string, content files.File, fixed string) error {
	changed, err := content.WithText(fixed)
	switch {
	case err != nil:
	case j.Diff:
		// git apply takes no absolute path.
		if relative, err := filepath.Rel(j.folder, name); err == nil {
			name = relative
		}
		var patch string
		patch, err = report.Diff(name, content.Bytes, changed.Bytes)
		o.Output = []byte(patch)
	case t.piped:
		o.Output = []byte(changed.Bytes)
	default:
		err = files.Replace(t.path, content, changed)
	}
	return err
}

func countFixable(findings []lint.Finding) (safe, guesses int) {
	for i := range findings {
		if fix, found := findings[i].Automatic(true); found && fix.Safe {
			safe++
		} else if found {
			guesses++
		}
	}
	return safe, guesses
}
