package explain

import (
	"strings"
	"unicode/utf8"

	"golang.org/x/net/idna"

	"github.com/urlenc/urlenc/encoding"
	"github.com/urlenc/urlenc/server/internal/charset"
	"github.com/urlenc/urlenc/server/internal/display"
	"github.com/urlenc/urlenc/server/internal/find"
	"github.com/urlenc/urlenc/server/internal/secret"
	"github.com/urlenc/urlenc/server/internal/text"
)

const (
	parameterRows = 20
	urlTableRows  = 8
)

// wholeURL lists a URL's parts and its decoded parameters.
func wholeURL(u *find.URL, secrets []text.Span, cs *charset.Charset) View {
	read := func(span text.Span, decoding encoding.Decoding) string {
		span.End = span.Start + len(display.Head(span.Of(u.Text), 2048))
		return cs.DecodeText(secret.MaskWithin(u.Text, span, secrets), decoding)
	}
	queryDecoding := encoding.DecodeForm
	if u.Kind == find.Mail {
		queryDecoding = encoding.DecodePlain
	}
	var parts, parameters []field
	var path text.Span
	var data strings.Builder
	count, keyed := 0, false
	for _, piece := range u.Pieces() {
		span := find.SpanOf(piece)
		switch piece.Part {
		case encoding.Delimiter:
			keyed = keyed && span.Of(u.Masked) == "="
			continue
		case encoding.Scheme, encoding.Host, encoding.Port:
			parts = append(parts, field{piece.Part.String(), read(span, encoding.DecodePlain), 2})
			if piece.Part == encoding.Host {
				parts = append(parts, otherHostForm(read(span, encoding.DecodePlain))...)
			}
			continue
		case encoding.Segment:
			if path.Len() == 0 {
				path.Start, parts = len(strings.TrimSuffix(u.Masked[:span.Start], "/")), append(parts, field{label: "path", lines: 2})
			}
			path.End = len(u.Masked) - len(strings.TrimPrefix(u.Masked[span.End:], "/"))
		case encoding.Key, encoding.Value:
			if !keyed {
				if count++; count <= parameterRows {
					parameters = append(parameters, field{lines: 3})
				}
			}
			if keyed = piece.Part == encoding.Key; count <= parameterRows && keyed {
				parameters[count-1].label = read(span, queryDecoding)
			} else if count <= parameterRows {
				parameters[count-1].value = read(span, queryDecoding)
			}
		default:
			parts = append(parts, field{piece.Part.String(), read(span, encoding.DecodePlain), 2})
		}
		data.WriteString(subjectIn(u, span, secrets, cs).literal())
	}
	for i := range parts {
		if parts[i].label == "path" {
			parts[i].value = read(path, encoding.DecodePlain)
		}
	}
	heading := "URL"
	if len(secrets) == 0 {
		heading += ": " + display.Count(utf8.RuneCountInString(u.Text), "character") + ", " + display.Count(len(u.Text), "byte")
	}
	// No empty line here: VS Code shows only some thirteen lines without scrolling.
	view := append(View{heading}, layOut(parts)...)
	if count > 0 {
		view = append(view.then([]string{display.Count(count, "parameter") + ", decoded"}), layOut(parameters)...)
	}
	if count > parameterRows {
		view = append(view, "… and "+display.Number(count-parameterRows)+" more")
	}
	return view.then(escapeTable(subject{charset: cs}.decoded(data.String()), "", tableModes, urlTableRows))
}

// otherHostForm gives the ASCII form of an international host, or the reverse.
func otherHostForm(host string) []field {
	label, convert := "in ASCII", idna.Lookup.ToASCII
	if !strings.ContainsFunc(host, func(r rune) bool { return r >= utf8.RuneSelf }) {
		if !strings.Contains(strings.ToLower(host), "xn--") {
			return nil
		}
		label, convert = "in Unicode", idna.Lookup.ToUnicode
	}
	if other, err := convert(host); err == nil {
		return []field{{label, other, 2}}
	}
	return nil
}
