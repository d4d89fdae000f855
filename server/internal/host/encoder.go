package host

import (
	"slices"
	"strings"

	"github.com/urlenc/urlenc/encoding"
	"github.com/urlenc/urlenc/server/internal/ascii"
	"github.com/urlenc/urlenc/server/internal/text"
)

// An Encoder is a function of a language that percent-encodes.
type Encoder struct {
	// Names is space-separated. A name also matches under a further qualifier.
	Names string
	// It leaves raw what Mode does, and Also.
	Mode        encoding.Mode
	Also        string
	SpaceAsPlus bool
}

// Keeps reports whether the encoder leaves b raw.
func (e *Encoder) Keeps(b byte) bool { return e.Mode.Keeps(b) || ascii.OneOf(b, e.Also) }

// An encoderSet is what a language has for putting values into URLs.
type encoderSet struct {
	known []Encoder
	// callSigns has a rare part of each encoder's name, which a project's own wrappers share.
	callSigns []string
	// unalias returns the usual name of a callee that the file imports under another.
	unalias func(f *File, callee string) string
	// identify corrects the encoder that a call's name suggests, from its arguments and the file.
	identify func(f *File, e *Encoder, call Call) *Encoder
	// wrap returns how to encode an expression for a part. isText is set where it is surely a string.
	wrap func(f Filler, part encoding.Part, isText bool) (wrapping, bool)
	// declarations tells which names are strings. It is nil where wrap need not know.
	declarations *declarations
	// hasConstants is set where a constant or an annotation cannot hold a call.
	hasConstants bool

	// wholeEncoder names the function that is called on a finished URL, if there is one.
	wholeEncoder string

	// encodeAgain reports whether a call, of which code is the start, encodes what it is given.
	encodeAgain func(f *File, callee, code string) bool
	// againSigns has what a file must hold one of for that.
	againSigns []string

	keepsSigil  bool // $ is part of a variable's name
	isAutomatic bool // the template encodes by itself
	isFilter    bool // encoders follow their argument, after a |
}

// A Call is the call of an encoder around an expression.
type Call struct {
	*Encoder
	Callee    string
	Argument  string
	arguments []text.Span // counted in the expression
}

// IsAutomatic reports whether the template encodes the hole by itself.
func (f Filler) IsAutomatic() bool { return f.encoders != nil && f.encoders.isAutomatic }

// HasEncoders reports whether the hole's language has an encoder that is known.
func (f Filler) HasEncoders() bool { return f.encoders != nil }

// Call returns the known encoder that the expression is a call of.
func (f Filler) Call() (Call, bool) { return f.encoders.callOf(f.value.file, f.Expression) }

func (set *encoderSet) callOf(file *File, expression string) (Call, bool) {
	if set == nil {
		return Call{}, false
	}
	call := Call{}
	open := strings.IndexByte(expression, '(')
	switch bar := strings.LastIndexByte(expression, '|'); {
	case set.isFilter && bar > 0:
		call.Argument, call.Callee = strings.TrimSpace(expression[:bar]), strings.TrimSpace(expression[bar+1:])
	case open > 0:
		for _, span := range splitArguments(expression[open+1:], ",") {
			call.arguments = append(call.arguments, span.Shift(open+1))
		}
		if call.arguments[len(call.arguments)-1].End != len(expression)-1 {
			return call, false
		}
		call.Callee, call.Argument = expression[:open], strings.TrimSpace(call.arguments[0].Of(expression))
	}
	name := call.Callee
	if set.unalias != nil && name != "" {
		name = set.unalias(file, name)
	}
	for i := range set.known {
		if set.known[i].isNamed(name) {
			call.Encoder = &set.known[i]
			if set.identify != nil {
				call.Encoder = set.identify(file, call.Encoder, call.withAllArguments(expression))
			}
			return call, call.Encoder != nil
		}
	}
	return call, false
}

// withAllArguments returns the call with all its arguments as Argument.
func (c Call) withAllArguments(expression string) Call {
	c.Argument = expression[c.arguments[0].Start : len(expression)-1]
	return c
}

func (e *Encoder) isNamed(callee string) bool {
	if !strings.Contains(e.Names, LastName(callee)) {
		return false
	}
	for name := range strings.FieldsSeq(e.Names) {
		qualifier, found := strings.CutSuffix(callee, name)
		if !found {
			continue
		}
		// url.QueryEscape matches under a further qualifier, but a bare escape does not.
		isFurtherQualified := qualifier != "" && strings.ContainsAny(name, ".:") && !ascii.Word[qualifier[len(qualifier)-1]]
		if qualifier == "" || isFurtherQualified {
			return true
		}
	}
	return false
}

// Encoders returns the rows of every language.
func Encoders() []Encoder {
	return slices.Concat(jsEncoders.known, pythonEncoders.known, goEncoders.known, phpEncoders.known, jvmEncoders,
		csharpEncoders.known, rubyEncoders.known, jinjaEncoders.known, twigEncoders.known)
}
