package report

import (
	"bufio"
	"iter"
	"path/filepath"
	"strings"

	"github.com/owenrumney/go-sarif/v3/pkg/report/v210/sarif"

	"github.com/urlenc/urlenc/encoding"
	"github.com/urlenc/urlenc/server/internal/display"
	"github.com/urlenc/urlenc/server/internal/lint"
	"github.com/urlenc/urlenc/server/internal/version"
)

func sarifLevel(severity lint.Severity) string {
	if severity < lint.Warning {
		return "note"
	}
	return severity.String()
}

func (r Region) sarif() *sarif.Region {
	return sarif.NewRegion().WithStartLine(r.Line).WithStartColumn(r.Column).WithEndLine(r.EndLine).WithEndColumn(r.EndColumn)
}

func sarifLocation(path string) *sarif.ArtifactLocation {
	uri := strings.ReplaceAll(encoding.RFC3986.Encode(path), "%2F", "/")
	if filepath.IsAbs(path) {
		uri = "file:///" + strings.Replace(strings.TrimPrefix(uri, "/"), "%3A/", ":/", 1)
	}
	return sarif.NewArtifactLocation().WithURI(uri)
}

func writeSARIF(w *bufio.Writer, entries iter.Seq[Entry], _ bool) error {
	driver := sarif.NewToolComponent().WithName("urlenc").WithVersion(version.Number)
	indexOf := map[string]int{}
	for index, rule := range lint.Rules {
		indexOf[rule.Name] = index
		driver.AddRule(sarif.NewReportingDescriptor().WithID(rule.Name).
			WithShortDescription(sarif.NewMultiformatMessageString().WithText(rule.Summary)).
			WithFullDescription(sarif.NewMultiformatMessageString().WithText(rule.Why + " " + rule.Details)).
			WithDefaultConfiguration(sarif.NewReportingConfiguration().WithLevel(sarifLevel(rule.Severity))))
	}
	run := sarif.NewRun().WithTool(sarif.NewTool().WithDriver(driver)).WithColumnKind("unicodeCodePoints")
	for e := range entries {
		result := sarif.NewResult().WithRuleID(e.Rule).WithRuleIndex(indexOf[e.Rule]).WithKind("fail").WithLevel(sarifLevel(e.level)).
			WithMessage(sarif.NewMessage().WithText(display.Unlinked(e.Message))).
			AddLocation(sarif.NewLocation().WithPhysicalLocation(
				sarif.NewPhysicalLocation().WithArtifactLocation(sarifLocation(e.Path)).WithRegion(e.sarif())))
		for _, fix := range e.Fixes {
			change := sarif.NewArtifactChange().WithArtifactLocation(sarifLocation(e.Path))
			for _, edit := range fix.Edits {
				change.AddReplacement(sarif.NewReplacement().WithDeletedRegion(edit.sarif()).
					WithInsertedContent(sarif.NewArtifactContent().WithText(edit.NewText)))
			}
			if len(fix.Edits) > 0 {
				result.AddFixe(sarif.NewFix().WithDescription(sarif.NewMessage().WithText(fix.Title)).AddArtifactChange(change))
			}
		}
		run.AddResult(result)
	}
	log := sarif.NewReport()
	log.AddRun(run)
	if err := JSON(w, log, "  "); err != nil {
		return err
	}
	return w.WriteByte('\n')
}
