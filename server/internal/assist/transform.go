// Package assist says what can be done to the text at a selection or a cursor.
package assist

import (
	"fmt"

	"github.com/urlenc/urlenc/encoding"
)

// An Operation is a family of transforms.
type Operation uint8

// The operations.
const (
	Encode Operation = iota
	EncodeLines
	Decode
	Repair
)

// KindPrefix starts the kind of every transform.
const KindPrefix = "refactor.rewrite.url."

// A Transform is one way to rewrite text.
type Transform struct {
	Operation Operation
	Kind      string // of its code action
	Label     string
	Mode      encoding.Mode
	Decoding  encoding.Decoding
}

// Transforms lists them all, in the order in which they are offered.
var Transforms = func() (all []Transform) {
	for _, mode := range encoding.Modes() {
		all = append(all, Transform{Encode, KindPrefix + "encode." + mode.String(), "URL-encode (" + mode.String() + ")", mode, 0})
	}
	for _, mode := range encoding.Modes() {
		all = append(all, Transform{EncodeLines, KindPrefix + "encodeLines." + mode.String(), "URL-encode each line (" + mode.String() + ")", mode, 0})
	}
	for _, decoding := range encoding.Decodings() {
		all = append(all, Transform{Decode, KindPrefix + "decode." + decoding.String(), "URL-decode (" + decoding.String() + ")", 0, decoding})
	}
	return append(all, Transform{Operation: Repair, Kind: KindPrefix + "repair", Label: "Repair URL"})
}()

// TransformOfKind returns the transform with a code action's kind.
func TransformOfKind(kind string) (Transform, error) {
	for _, transform := range Transforms {
		if transform.Kind == kind {
			return transform, nil
		}
	}
	return Transform{}, fmt.Errorf("unknown kind %q", kind)
}
