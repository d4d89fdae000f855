package version_test

import (
	"encoding/json"
	"os"
	"slices"
	"testing"

	"github.com/urlenc/urlenc/server/internal/lint"
	"github.com/urlenc/urlenc/server/internal/version"
)

func TestExtensionManifestMatchesTheServer(t *testing.T) {
	var manifest struct {
		Version     string
		Contributes struct {
			Configuration struct {
				Properties map[string]struct{ PropertyNames struct{ Enum []string } }
			}
		}
	}
	content, err := os.ReadFile("../../../extension-vscode/package.json")
	if err != nil || json.Unmarshal(content, &manifest) != nil || manifest.Version != version.Number {
		t.Fatalf("the manifest has version %q (%v)", manifest.Version, err)
	}
	listed := manifest.Contributes.Configuration.Properties["urlenc.rules"].PropertyNames.Enum
	if !slices.EqualFunc(listed, lint.Rules, func(name string, rule *lint.Rule) bool { return name == rule.Name }) {
		t.Errorf("the manifest lists the rules %v", listed)
	}
}
