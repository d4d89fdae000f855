package host

import (
	"cmp"
	"regexp"
	"strings"
	"sync"

	"github.com/urlenc/urlenc/encoding"
	"github.com/urlenc/urlenc/server/internal/ascii"
	"github.com/urlenc/urlenc/server/internal/text"
)

var goQuoted = stringForm{quoting: escaped(`\"'nrtabfv`, hexBytes|octal|unicode4|rejectsUnknown)}

var _ = register(&language{
	names: "go golang", comment: slashComment, encoders: goEncoders,
	grammar: &grammar{
		lineComments: []string{"//"}, blockComments: cComments,
		strings: []stringForm{goQuoted.between(`"`), goQuoted.between("'"), stringForm{quoting: rawLines, multiline: true}.between("`")},
		concat:  "+", bridges: []bridge{{opener: "`"}, joinedOperand},
		formats: []formatCall{
			{dialect: printf, callees: "Sprintf Printf Errorf Fatalf Panicf Logf Skipf Infof Debugf Warnf Warningf Tracef Msgf"},
			{dialect: printf, callees: "Fprintf Appendf Wrapf Sscanf", argument: 1},
		},
		presumed: []*dialect{printf},
	},
})

var goEncoders = &encoderSet{
	callSigns: []string{"PathEscape", "pathEscape", "QueryEscape"},
	known: []Encoder{
		{Names: "url.QueryEscape neturl.QueryEscape", Mode: encoding.RFC3986, SpaceAsPlus: true},
		{Names: "url.PathEscape neturl.PathEscape", Mode: encoding.RFC3986, Also: "$&+=:@"},
	},
	unalias: func(f *File, callee string) string {
		if name, function, _ := strings.Cut(callee, "."); strings.HasSuffix(function, "Escape") && f.hasImportText(name+` "net/url"`) {
			return "url." + function
		}
		return callee
	},
	wrap: wrapInGo, hasConstants: true,
	declarations: goDeclarations,

	againSigns: []string{"QueryEscape("},
	encodeAgain: func(f *File, callee, _ string) bool {
		return ascii.Among(LastName(callee), "Set Add") && f.isSetFrom(callee, "url.Values", ".Query()")
	},
}

// goStringCall matches the usual calls of the standard library that return a plain string.
const goStringCall = `(string|fmt\.Sprint\w*|os\.Getenv|strconv\.(Itoa|Format\w+)|strings\.(Join|Replace\w*|To\w+|Trim\w*)|\w+\.(Query|Path)Escape|` +
	`.+\.(String|FormValue|PathValue|(Query\(\)|Header)\.Get))\(([^()]|\([^()]*\))*\)`

var (
	goURLImport  = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`[\r\n(;](?:import\b)?[ \t]*(\w*)[ \t]*"net/url"`) })
	goPackageUse = use(`§(\.|\s+"net/url")`)

	goDeclarations = &declarations{
		all:  use(`§(, \w+)*(\s*:=|\s+[\w\[*.])|\b(var|const) §`),
		text: use(`§(, \w+)*\s+string\b|((^|[{;]|\bif)\s*§\s*:|\bvar §\s*)=\s*("[^"]*"|` + goStringCall + `)\s*($|;|//)`),
	}
	goStringResult = use(`^` + goStringCall + `$`)
	goTypedName    = use(`§(, \w+)*\s+[A-Za-z]`)
	goStringType   = use(`\btype\s+\w+\s+§|~§`)
)

// goURLPackage returns what the file can call net/url, or "", and the import that this needs.
func goURLPackage(f Filler) (string, []text.Edit) {
	file := f.value.file
	for _, match := range goURLImport().FindAllStringSubmatch(file.Text[:min(len(file.Text), importReach)], -1) {
		name := cmp.Or(match[1], "url")
		if name == "_" {
			continue
		}
		// A variable of that name hides the package, unless the expression shows that it does not.
		callsPackage := strings.HasPrefix(f.Expression, name+".") && strings.Contains(f.Expression, "Escape(")
		if callsPackage || !file.hasUse(name, anyUse, goPackageUse) {
			return name, nil
		}
	}
	switch {
	case !f.isInOwnFile() || f.afterStatements(-1, "package ") < 0:
	case !file.hasUse("url", anyUse) && !strings.Contains(file.Text, `/url"`):
		return "url", []text.Edit{goImport(f, `"net/url"`)}
	case !file.hasName("neturl"):
		return "neturl", []text.Edit{goImport(f, `neturl "net/url"`)}
	}
	return "", nil
}

// isGoString reports whether an expression surely has the type string, and not one that is defined from it.
func isGoString(file *File, expression string) bool {
	return goStringResult().MatchString(expression) || goDeclarations.isText(file, LastName(expression), false)
}

// goOperandType reports whether a joined operand is surely a plain string, and if not, whether it can be converted to one.
// All operands and their sum have one type, so a conversion changes that of the sum, and must be the only one.
func goOperandType(f Filler) (isString, isConvertible bool) {
	v, file := f.value, f.value.file
	operands := 0
	for _, other := range v.Fillers(text.Span{End: len(v.Text)}) {
		if !other.isOperand {
			continue
		}
		operands++
		if operands <= maxVerbs && isGoString(file, other.Expression) {
			return true, false
		}
	}
	definesStrings := file.hasUse("string", goStringType) || strings.Contains(file.Text, "type (")
	hasOtherType := file.hasUse(LastName(f.Expression), goTypedName)
	return false, operands == 1 && !definesStrings && !hasOtherType
}

func wrapInGo(f Filler, part encoding.Part, isText bool) (wrapping, bool) {
	file := f.value.file
	imported, imports := goURLPackage(f)
	// Only fmt can be relied on to make a string of an argument, and only %s prints bytes as text.
	convert := delimiters{"fmt.Sprint(", ")"}
	isConvertible := strings.Contains(file.Text, `"fmt"`) && strings.Contains(file.Text, "fmt.") && !file.hasUse("fmt", anyUse, goPackageUse)
	switch {
	case f.isOperand && !isText:
		convert.open = "string("
		isText, isConvertible = goOperandType(f)
	case strings.HasSuffix(f.verb, "s"):
		convert.open = `fmt.Sprintf("%s", `
	}
	w := callAround(imported+".QueryEscape", "", isText, convert)
	switch part {
	case encoding.Segment, encoding.Fragment:
		w = callAround(imported+".PathEscape", "", isText, convert)
	case encoding.User, encoding.Password:
		w = callAround(imported+".User", "", isText, convert)
		w.after += ".String()"
	}
	w.imports = imports
	return w, imported != "" && (isText || isConvertible)
}

// goImport adds a line to the first block of imports, in order, or else an import of its own.
func goImport(f Filler, line string) text.Edit {
	file := f.value.file
	for _, block := range file.statements(f.hole.Start, "import ("+file.LineEnding()) {
		for at := text.NextLine(file.Text, block.Start); ; at = text.NextLine(file.Text, at) {
			end := text.LineEnd(file.Text, at)
			_, path, isImport := strings.Cut(file.Text[at:end], `"`)
			isThirdParty := strings.Contains(path[:ascii.Index(path, 0, "/")], ".")
			comesLater := path > "net/url" || isThirdParty
			if !isImport || end >= block.End || comesLater {
				return file.lineInsertion(at, "\t"+line)
			}
		}
	}
	return file.lineInsertion(f.afterStatements(0, "package ", "import "), "import "+line)
}
