package host

import (
	"slices"
	"strings"

	"github.com/urlenc/urlenc/encoding"
	"github.com/urlenc/urlenc/server/internal/ascii"
	"github.com/urlenc/urlenc/server/internal/text"
)

var (
	javaQuoted = stringForm{quoting: escaped(`\"'nrtbf`, hexRunes|octal|utf16Units|rejectsUnknown).with("", `\s`, " ")}

	// A text block loses the spaces at the ends of its lines.
	javaTextBlock = func() stringForm {
		form := stringForm{quoting: javaQuoted.quoting.with("", continuations(`\`)...), dedents: true}.between(`"""`)
		form.quoting.refuses = atEdge
		return form
	}()

	// MessageFormat takes ' for a quote of its own.
	messageFormat = &dialect{quoting: newQuoting(quoting{
		escapes: []string{"''", "'"}, reserved: "'{}", other: braceField, otherStarts: "{",
	})}

	jvmFormats = []formatCall{
		{dialect: messageFormat, callees: "MessageFormat.format MessageFormat"},
		{dialect: printf, callees: "String.format out.format err.format printf", postfix: ".format"},
	}
)

var _ = register(&language{
	names: "java", comment: slashComment, encoders: javaEncoders,
	grammar: &grammar{
		lineComments: []string{"//"}, blockComments: cComments,
		strings: []stringForm{javaTextBlock, javaQuoted.between(`"`), javaQuoted.between("'")},
		concat:  "+", formats: jvmFormats, presumed: []*dialect{printf, braces},
		bridges: []bridge{{opener: `"""`}, joinedOperand},
	},
})

var jvmEncoders = []Encoder{
	{Names: "URLEncoder.encode", Mode: encoding.Form, SpaceAsPlus: true},
	{Names: "Uri.encode", Mode: encoding.Component},
}

var jvmCallSigns = []string{"URLEncoder.encode", "Uri.encode"}

var javaEncoders = &encoderSet{known: jvmEncoders, callSigns: jvmCallSigns, hasConstants: true, wrap: wrapInJava}

func wrapInJava(f Filler, part encoding.Part, isText bool) (wrapping, bool) {
	encoder, importEncoder := jvmImport(f, "java.net.URLEncoder", ";")
	charsets, importCharsets := jvmImport(f, "java.nio.charset.StandardCharsets", ";")
	// Any String may be null. valueOf would take the result of a generic method for a char[].
	convert := delimiters{"String.valueOf(", ")"}
	if strings.Contains(f.Expression, "(") {
		convert = f.grouped(`"" + `, "")
	}
	w := callAround(encoder+".encode", ", "+charsets+".UTF_8", isText, convert)
	w.imports = slices.Concat(importEncoder, importCharsets)
	return withoutPlus(w, part), !mayBeJavaConstant(f)
}

var (
	javaCall = use(`\w\s*\(|\[`)
	// javaConstantPlace matches the start of a final variable, of a case label and of an annotation's default.
	javaConstantPlace = use(`(?s)\bfinal\b.*=|\bcase\b[^:>]*$|\)\s*default\b`)
	javaDeclaration   = use(`[\w>\]]\s+§\s*[,;:)=]|,\s*§\s*=[^=]`)
	javaStatement     = use(`\b(return|case|yield|throw|assert|else)\s+§`)
	javaInitialized   = use(`§\s*=`)
	javaComputed      = use(`§\s*=[^";,]*\w\(`)
	javaAssignedLocal = use(`^\s*\w+ §\s*=`)
)

// mayBeJavaConstant reports whether the value may be a constant that a case label or an annotation needs, in any file.
func mayBeJavaConstant(f Filler) bool {
	v, file := f.value, f.value.file
	isArgument := v.Callee != "" && !ascii.Among(v.Callee, "case default")
	if !f.isOperand || isArgument {
		return false
	}
	// The fields of an interface are final without the word.
	hasInterface := file.hasUse("interface", anyUse)
	lead := file.statementBefore(v.rim.Start)
	mayBeField := hasInterface && strings.Contains(lead, "String") && strings.Contains(lead, "=")
	if !mayBeField && !javaConstantPlace().MatchString(lead) {
		return false
	}
	operands := v.Fillers(text.Span{End: len(v.Text)})
	return !slices.ContainsFunc(operands[:min(len(operands), maxVerbs)], func(operand Filler) bool {
		return isJavaVariable(file, operand.Expression, hasInterface)
	})
}

// isJavaVariable reports whether an expression is surely no constant.
func isJavaVariable(file *File, expression string, hasInterface bool) bool {
	if ascii.Word.Skip(expression, 0) < len(expression) {
		return javaCall().MatchString(expression) && !strings.Contains(expression, `"`)
	}
	harmless := []usePattern{javaComputed}
	if !hasInterface {
		harmless = append(harmless, javaAssignedLocal)
	}
	return file.hasUse(expression, javaDeclaration, javaStatement) && !file.hasUse(expression, javaInitialized, harmless...)
}

const plusToSpace = `.replace("+", "%20")`

// withoutPlus mends a form encoder's + where that is no space.
func withoutPlus(w wrapping, part encoding.Part) wrapping {
	if part != encoding.Value && part != encoding.Key {
		w.after += plusToSpace
	}
	return w
}

var jvmTypeDeclaration = use(`\b(class|interface|enum|record|object|typealias) §`)

// jvmImport returns what the file can call a class, and the import that this needs.
func jvmImport(f Filler, class, terminator string) (string, []text.Edit) {
	file, name := f.value.file, LastName(class)
	if file.hasUse(name, jvmTypeDeclaration) {
		return class, nil
	}
	at := file.restartBefore(0)
	isOnOwnLines := true
	if strings.HasPrefix(file.Text[at:], "#!") {
		at = text.NextLine(file.Text, at)
	}
	for _, statement := range file.statements(f.hole.Start, "package ", "import ", "@file:") {
		code := withoutComment(statement.Of(file.Text))
		switch words := strings.Fields(strings.TrimSuffix(code, ";")); {
		case len(words) == 2 && words[1] == class:
			return name, nil
		case len(words) == 4 && words[1] == class && words[2] == "as":
			return words[3], nil
		}
		at = text.NextLine(file.Text, statement.End)
		isOnOwnLines = strings.HasSuffix(code, terminator) && !strings.ContainsAny(code, "{/")
	}
	// The first line of all is no place if a package is declared in some other way.
	hasOtherPackage := f.afterStatements(-1, "package ") < 0 && file.hasUse("package", anyUse)
	hasPlace := f.isInOwnFile() && isOnOwnLines && !hasOtherPackage
	importsNamesake := strings.Contains(file.Text, "."+name+terminator) && !strings.Contains(file.Text, class)
	if !hasPlace || importsNamesake || file.hasName(name) {
		return class, nil
	}
	return name, []text.Edit{file.lineInsertion(at, "import "+class+terminator)}
}
