package find

import (
	"strings"
	"sync"

	"github.com/urlenc/urlenc/server/internal/text"
)

var syntaxByName = sync.OnceValue(func() map[string]*Syntax {
	byName := make(map[string]*Syntax, 256)
	for _, syntax := range syntaxes {
		for name := range strings.FieldsSeq(syntax.names) {
			byName[name] = syntax
		}
	}
	return byName
})

// HeadSize is how much of a file's start bears on its syntax.
const HeadSize = 160

// Detect returns the syntax of a file from its path, else from the #! line that
// starts content, else from the editor's name for its language. The rest is plain text.
func Detect(path, content, language string) *Syntax {
	if syntax := byFileName(strings.ToLower(path[strings.LastIndexAny(path, `/\`)+1:])); syntax != nil {
		return syntax
	}
	if script, found := strings.CutPrefix(strings.TrimPrefix(content, text.BOM), "#!"); found {
		script = script[:min(len(script), 128)]
		for word := range strings.FieldsSeq(script[:text.LineEnd(script, 0)]) {
			program := strings.TrimRight(word[strings.LastIndexByte(word, '/')+1:], "0123456789.")
			if syntax := syntaxByName()[program]; syntax != nil && program != "env" {
				return syntax
			}
		}
	}
	return byLanguage(language)
}

func byLanguage(name string) *Syntax {
	if syntax := syntaxByName()[strings.ToLower(name)]; syntax != nil {
		return syntax
	}
	return plainText
}

func byFileName(name string) *Syntax {
	byName := syntaxByName()
	if flavour, found := strings.CutPrefix(name, ".env."); found && !isOneOf(flavour, "json", "yaml", "yml", "toml", "js", "ts", "php", "sh") {
		return byName["env"]
	}
	dot := strings.LastIndexByte(name, '.')
	// Short names are extensions: a file called "go" or "c" says nothing.
	if syntax := byName[name]; syntax != nil && (dot > 0 || strings.HasSuffix(name, "file") || name == "crontab") {
		return syntax
	}
	if dot < 0 {
		return nil
	}
	stem, extension := name[:dot], name[dot+1:]
	switch extension {
	case "example", "sample", "dist", "template", "tmpl", "tpl", "j2", "jinja", "jinja2", "in", "local", "erb", "bak":
		if syntax := byFileName(stem); syntax != nil {
			return syntax
		}
	}
	if syntax := byName[extension]; syntax != nil || stem != "dockerfile" {
		return syntax
	}
	return byName[stem]
}
