package config

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"
	"github.com/pelletier/go-toml/v2/unstable"

	"github.com/urlenc/urlenc/server/internal/text"
)

const hintsKeyInFile = "inlay-hints"

// maxFaults bounds the work on a file that is no settings file at all.
const maxFaults = 50

// A Fault is a mistake in a settings file.
type Fault struct {
	Line    int // counted from 1
	Message string
}

// Parse returns the project that a settings file at path would make.
func Parse(path, content string) *Project {
	project := &Project{Path: path, Content: content}
	content = strings.TrimPrefix(content, text.BOM) // an editor may leave it in the buffer
	values, fault := decode(content)
	if fault != nil {
		project.Faults = []Fault{*fault}
	} else {
		project.Layer = newLayer(values, filepath.Dir(path), hintsKeyInFile)
		project.Faults = locate(project.Layer.refused, content)
	}
	if len(project.Faults) > 0 {
		project.Err = fmt.Errorf("%s:%d: %s", path, project.Faults[0].Line, project.Faults[0].Message)
	}
	return project
}

func decode(content string) (values map[string]any, fault *Fault) {
	err := toml.Unmarshal([]byte(content), &values)
	if err == nil {
		return values, nil
	}
	fault = &Fault{1, "not valid TOML: " + strings.TrimPrefix(err.Error(), "toml: ")}
	if located := new(toml.DecodeError); errors.As(err, &located) {
		line, column := located.Position()
		fault.Line = line
		if advice := adviseOnBareWord(content, line, column); advice != "" {
			fault.Message = advice
		}
	}
	return nil, fault
}

// adviseOnBareWord explains a syntax error that quotes would mend, as in `plus = off` or `exclude = [testdata]`.
func adviseOnBareWord(content string, line, column int) string {
	const delimiters = " \t\r\n=,[]{}#\"'"
	lines := strings.SplitAfter(content, "\n")
	written := lines[min(line, len(lines))-1]
	at := min(column-1, len(written))
	start := strings.LastIndexAny(written[:at], delimiters) + 1
	end := at + strings.IndexAny(written[at:]+"\n", delimiters)
	if start == end {
		return ""
	}
	quoted := fmt.Sprintf("%q", written[start:end])
	mended := strings.Join(lines[:line-1], "") + written[:start] + quoted + written[end:] + strings.Join(lines[line:], "")
	if located := new(toml.DecodeError); errors.As(toml.Unmarshal([]byte(mended), new(map[string]any)), &located) {
		// Quotes are the cure only if what fails next is on a later line, or a later item of a list.
		nextLine, nextColumn := located.Position()
		inLaterItem := strings.HasPrefix(strings.TrimSpace(written[end:]), ",") && nextColumn > start+len(quoted)
		if nextLine <= line && !inLaterItem {
			return ""
		}
	}
	if strings.HasPrefix(strings.TrimSpace(written), hintsKeyInFile) {
		return hintsKeyInFile + " must be true or false"
	}
	return "text needs quotes in TOML: write " + quoted
}

// locate gives each fault its line, and puts them in that order.
func locate(refused []keyError, content string) (faults []Fault) {
	for _, fault := range refused[:min(len(refused), maxFaults)] {
		faults = append(faults, Fault{lineOf([]byte(content), fault.keys), fault.Error()})
	}
	slices.SortStableFunc(faults, func(a, b Fault) int { return a.Line - b.Line })
	return faults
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
