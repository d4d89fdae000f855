// Package config reads .urlenc.toml and the editor's settings, through one set of checks.
package config

import (
	"fmt"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/urlenc/urlenc/server/internal/charset"
	"github.com/urlenc/urlenc/server/internal/lint"
)

// The values of the hover setting.
const (
	HoverURLs       = "urls"
	HoverEverywhere = "everywhere"
	HoverOff        = "off"
)

// Settings govern one file.
type Settings struct {
	Hover      string
	InlayHints bool
	Charset    *charset.Charset
	Severities map[*lint.Rule]lint.Severity

	root    string // what exclude is relative to
	exclude []string
}

// A Layer is the settings that one source states. A nil one states none.
type Layer struct{ changes []func(*Settings) }

// Merge returns the defaults under the layers; a later layer wins.
func Merge(layers ...*Layer) Settings {
	settings := Settings{Hover: HoverURLs, InlayHints: true}
	for _, layer := range layers {
		if layer != nil {
			for _, change := range layer.changes {
				change(&settings)
			}
		}
	}
	return settings
}

// Excludes reports whether the file at an absolute path is left unchecked. As
// in .gitignore, a pattern without a slash matches at any depth, and one that
// matches a folder covers all in it.
func (s Settings) Excludes(file string) bool {
	if len(s.exclude) == 0 {
		return false
	}
	relative, err := filepath.Rel(s.root, file)
	if err != nil || !filepath.IsLocal(relative) {
		return false
	}
	for name := filepath.ToSlash(relative); name != "."; name = path.Dir(name) {
		if slices.ContainsFunc(s.exclude, func(pattern string) bool { return doublestar.MatchUnvalidated(pattern, name) }) {
			return true
		}
	}
	return false
}

// A keyError is a fault in the value at a path of keys.
type keyError struct {
	keys []string
	error
}

// newLayer checks decoded settings. hintsKey is how their source spells that key.
func newLayer(values map[string]any, root, hintsKey string) (*Layer, *keyError) {
	layer := &Layer{}
	for _, key := range slices.Sorted(maps.Keys(values)) {
		var err error
		switch value := values[key]; {
		case value == nil:
		case strings.EqualFold(key, "exclude"):
			err = layer.setExclude(value, root)
		case strings.EqualFold(key, "hover"):
			err = layer.setHover(value)
		case strings.EqualFold(key, hintsKey):
			enabled, isBool := value.(bool)
			if !isBool {
				err = fmt.Errorf("%s must be true or false", key)
			}
			layer.add(func(s *Settings) { s.InlayHints = enabled })
		case strings.EqualFold(key, "charset"):
			var found *charset.Charset
			found, err = charset.Lookup(fmt.Sprint(value))
			layer.add(func(s *Settings) { s.Charset = found })
		case strings.EqualFold(key, "rules"):
			if name, err := layer.setRules(value); err != nil {
				return nil, &keyError{[]string{key, name}, err}
			}
		default:
			err = fmt.Errorf("unknown key %q (choose from exclude, hover, %s, charset, rules)", key, hintsKey)
		}
		if err != nil {
			return nil, &keyError{[]string{key}, err}
		}
	}
	return layer, nil
}

func (l *Layer) add(change func(*Settings)) { l.changes = append(l.changes, change) }

func (l *Layer) setHover(value any) error {
	choices := []string{HoverURLs, HoverEverywhere, HoverOff}
	choice := strings.ToLower(fmt.Sprint(value))
	if !slices.Contains(choices, choice) {
		return fmt.Errorf("unknown value %q for hover (choose from %s)", fmt.Sprint(value), strings.Join(choices, ", "))
	}
	l.add(func(s *Settings) { s.Hover = choice })
	return nil
}

func (l *Layer) setExclude(value any, root string) error {
	items, valid := value.([]any)
	var patterns []string
	for _, item := range items {
		pattern, isString := item.(string)
		if valid = valid && isString; !doublestar.ValidatePattern(pattern) {
			return fmt.Errorf("%q in exclude is not a valid pattern", pattern)
		}
		if pattern = strings.TrimSuffix(pattern, "/"); !strings.Contains(pattern, "/") {
			pattern = "**/" + pattern
		}
		patterns = append(patterns, strings.TrimPrefix(strings.TrimPrefix(pattern, "./"), "/"))
	}
	if !valid {
		return fmt.Errorf(`exclude must be a list of patterns, such as ["testdata/**"]`)
	}
	l.add(func(s *Settings) { s.root, s.exclude = root, patterns })
	return nil
}

// setRules returns the name of the rule at fault with its error.
func (l *Layer) setRules(value any) (string, error) {
	if list, isList := value.([]any); isList && len(list) == 0 {
		return "", nil // Lua and Lisp cannot tell an empty table from an empty list
	}
	table, isTable := value.(map[string]any)
	if !isTable {
		return "", fmt.Errorf(`rules must be a table, such as reserved = "off" under [rules]`)
	}
	for _, name := range slices.Sorted(maps.Keys(table)) {
		rule, err := lint.RuleNamed(name)
		if err != nil {
			return name, err
		}
		severity, err := lint.ParseSeverity(fmt.Sprint(table[name]), lint.Off)
		if err != nil {
			return name, err
		}
		l.add(func(s *Settings) {
			if s.Severities == nil {
				s.Severities = map[*lint.Rule]lint.Severity{}
			}
			s.Severities[rule] = severity
		})
	}
	return "", nil
}

// FromEditor checks the editor's section "urlenc". Its patterns are relative to root.
func FromEditor(values map[string]any, root string) (*Layer, error) {
	values = maps.Clone(values)
	// These belong to the editor's own side.
	delete(values, "path")
	delete(values, "trace")
	layer, fault := newLayer(values, root, "inlayHints")
	if fault != nil {
		return nil, fmt.Errorf("editor settings: %w", fault.error)
	}
	return layer, nil
}
