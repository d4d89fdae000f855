package host

import (
	"github.com/urlenc/urlenc/encoding/placeholder"
	"github.com/urlenc/urlenc/encoding/urlchar"
	"github.com/urlenc/urlenc/server/internal/ascii"
	"github.com/urlenc/urlenc/server/internal/text"
)

// systemd fills in %i and its kind in most values. In a command, cron ends it at a %.
var (
	systemdText = newQuoting(quoting{
		escapes: []string{"%%", "%", "\\\r\n", " ", "\\\n", " "}, reserved: `%\`, percentOwner: "systemd",
		refuses: atEdge, otherStarts: "%",
		other: func(s string, i int) reading {
			if !ascii.Letter[ascii.At(s, i+1)] || urlchar.EscapeAt(s, i) {
				return reading{}
			}
			return holeOf(2)
		},
	})
	cronText = newQuoting(quoting{escapes: []string{`\%`, "%"}, reserved: "%", percentOwner: "cron"})
)

var (
	_ = register(&language{
		names: "service timer socket mount target path systemd", read: readUnit, addressSigns: withCommands, comment: hashComment,
	})
	_ = register(&language{names: "crontab cron", read: readCrontab, addressSigns: withCommands, comment: hashComment})
	// An RPM spec has macros of its own after %.
	_ = register(&language{names: "spec", guessed: true, placeholders: placeholder.Template{Specifiers: ascii.Letters},
		read: prose{quoting: notUnderstood.with("%", "%%", "%")}.read})
)

func readUnit(r *reader, from int) {
	r.eachLine(from, func(line text.Span) int {
		start := ascii.Blank.Skip(r.src, line.Start)
		if ascii.OneOf(ascii.At(r.src, start), "#;") {
			return r.lineComment(start, 1)
		}
		key, value := keyAt(r.src[:line.End], start, "=")
		end := r.continuedEnd(start)
		if value > 0 {
			if v := r.bare(Embedded, value, end, systemdText); v != nil {
				v.Key = key
				r.embed(v, embedding{language: named("words"), direct: key == "Environment"})
			}
		}
		return end
	})
}

func readCrontab(r *reader, from int) {
	r.eachLine(from, func(line text.Span) int {
		start := ascii.Blank.Skip(r.src, line.Start)
		if ascii.At(r.src, start) == '#' {
			return r.lineComment(start, 1)
		}
		if key, value := keyAt(r.src[:line.End], start, "="); value > 0 {
			if v, _ := dotenvValue(r, value, line.End, line.End); v != nil {
				v.Key = key
				r.deliver(v)
			}
			return line.End
		}
		schedule := 5
		if ascii.At(r.src, start) == '@' {
			schedule = 1
		}
		for range schedule {
			start = ascii.Blank.Skip(r.src, ascii.Blank.Find(r.src[:line.End], start))
		}
		r.embed(r.bare(Embedded, start, line.End, cronText), commandLine())
		return line.End
	})
}
