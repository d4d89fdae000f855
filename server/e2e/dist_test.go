//go:build dist

package e2e

import (
	"archive/zip"
	"bytes"
	"crypto/sha256"
	"debug/buildinfo"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/urlenc/urlenc/server/internal/version"
)

var (
	checkout = must(filepath.Abs("../.."))
	targets  = map[string]string{
		"linux/amd64": "linux-x64", "linux/arm64": "linux-arm64", "darwin/amd64": "darwin-x64", "darwin/arm64": "darwin-arm64",
		"windows/amd64": "win32-x64", "windows/arm64": "win32-arm64",
	}
)

func built(target, extension string) string {
	return filepath.Join(checkout, "dist", "urlenc-"+version.Number+"-"+target+extension)
}

func (p place) doMainJob(binary string) {
	p.write("job/.env", "DB=postgres://app:de@mo@db/shop\n")
	p.run(binary, "check", "--fix", "job")
	p.expect(p.read("job/.env"), "DB=postgres://app:de%40mo@db/shop\n")
	p.expect(p.run(binary, "encode", "é &"), "%C3%A9%20%26\n")
}

func TestEachPackageHoldsItsPlatformsBinary(t *testing.T) {
	for platform, target := range targets {
		vsix := must(zip.OpenReader(built(target, ".vsix")))
		binaries := must(fs.Glob(vsix, "extension/bin/*"))
		info := must(buildinfo.Read(bytes.NewReader(must(fs.ReadFile(vsix, binaries[0]))))).String()
		system, arch, _ := strings.Cut(platform, "/")
		for _, c := range [][2]string{
			{info, "GOOS=" + system}, {info, "GOARCH=" + arch}, {must(fs.Stat(vsix, binaries[0])).Mode().String(), "rwx"},
			{string(must(fs.ReadFile(vsix, "extension.vsixmanifest"))), `TargetPlatform="` + target + `"`},
			{string(must(fs.ReadFile(vsix, "extension/THIRD_PARTY_NOTICES.txt"))), "vscode-languageclient"},
		} {
			if !strings.Contains(c[0], c[1]) || len(binaries) != 1 {
				t.Errorf("%s lacks %s, or has not one binary: %v", target, c[1], binaries)
			}
		}
	}
}

func TestChecksums(t *testing.T) {
	dist := place{T: t, folder: filepath.Join(checkout, "dist")}
	sums := strings.Fields(dist.read("SHA256SUMS"))
	dist.expect(fmt.Sprint(len(sums)/2), fmt.Sprint(2*len(targets)))
	for i := 0; i < len(sums); i += 2 {
		dist.expect(fmt.Sprintf("%x", sha256.Sum256([]byte(dist.read(sums[i+1])))), sums[i])
	}
}

func TestArchivedBinaryWorksOutsideTheCheckout(t *testing.T) {
	p := place{T: t, folder: t.TempDir()}
	p.run("tar", "-xzf", built(targets[runtime.GOOS+"/"+runtime.GOARCH], ".tar.gz"))
	p.doMainJob("./urlenc")
}

func TestInstallFromAFreshCloneAndImportTheLibrary(t *testing.T) {
	p := place{T: t, folder: t.TempDir()}
	// A stand-in, so that the test installs nothing into a real VS Code.
	p.write("stand-in/code", "#!/bin/sh\ntest -f \"$2\" && echo \"$1\" >\"$0.log\"\n")
	p.run("chmod", "+x", "stand-in/code")
	p.env = []string{"GOBIN=" + filepath.Join(p.folder, "bin"), "PATH=" + filepath.Join(p.folder, "stand-in") + ":" + os.Getenv("PATH")}
	p.run("git", "clone", "--quiet", "file://"+checkout, "clone")
	p.run("make", "-C", "clone", "install")
	p.doMainJob("bin/urlenc")
	p.expect(p.read("stand-in/code.log"), "--install-extension\n")

	p.write("app/go.mod", "module app\n\ngo 1.26.0\n\nrequire github.com/urlenc/urlenc v0.0.0\n\nreplace github.com/urlenc/urlenc => ../clone\n")
	p.write("app/main.go", `package main
import "github.com/urlenc/urlenc/encoding"
func main() { print(encoding.Form.Encode("a b")) }`)
	p.expect(p.run("go", "run", "-C", "app", "."), "a+b")
}
