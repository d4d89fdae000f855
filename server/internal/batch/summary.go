package batch

import (
	"fmt"
	"strings"

	"github.com/urlenc/urlenc/server/internal/display"
	"github.com/urlenc/urlenc/server/internal/lint"
)

// Summary says what the job found, and what can be done about it.
func (j *Job) Summary(o Outcome) string {
	var lines []string
	say := func(applies bool, format string, args ...any) {
		if applies {
			lines = append(lines, fmt.Sprintf(format, args...))
		}
	}
	found, count := "no findings", 0
	for _, file := range o.Files {
		count += len(file.Findings)
	}
	if count > 0 {
		found = display.Count(count, "finding")
	}
	verb := "Fixed"
	if j.Diff {
		verb = "The patch fixes"
	} else if o.fixed > 0 {
		found += " left"
	}
	say(o.fixed > 0, "%s %s in %s.", verb, display.Count(o.fixed, "finding"), display.Count(o.changedFiles, "file"))
	say(true, "Checked %s in %s: %s.", display.Count(o.urls, "URL"), display.Count(o.files, "file"), found)
	say(o.safe > 0 && !j.Fix && !j.Diff, "%s can be fixed safely with --fix.", display.Number(o.safe))
	say(o.guesses > 0 && (!j.Guesses || !j.Fix && !j.Diff), "%s can be fixed by a guess with --fix --unsafe-fixes (preview it with --diff).",
		display.Number(o.guesses))
	say(o.lesser > 0, "%s below %s left out; --severity %s shows all.", display.Count(o.lesser, "lesser finding"), j.Least, lint.Hint)
	say(o.excludedNamed > 0, "%s skipped, as .urlenc.toml excludes.", display.Count(o.excludedNamed, "named file"))
	return strings.Join(lines, "\n")
}
