// Command release builds into dist/, from the repository's top: with "all", the
// extension and an archive of the binary for every platform, and their checksums;
// with a file's name, the extension for this machine under that name.
package main

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"cmp"
	"compress/gzip"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"testing/fstest"
	"time"

	"github.com/urlenc/urlenc/server/internal/version"
)

const (
	extension   = "extension-vscode"
	mainPackage = "./server/cmd/urlenc"
	noticesName = "THIRD_PARTY_NOTICES.txt"
)

type platform struct{ os, arch string }

// target returns VS Code's name for the platform.
func (p platform) target() string {
	names := map[string]string{"windows": "win32", "amd64": "x64"}
	return cmp.Or(names[p.os], p.os) + "-" + cmp.Or(names[p.arch], p.arch)
}

func (p platform) binary() string {
	if p.os == "windows" {
		return "urlenc.exe"
	}
	return "urlenc"
}

func (p platform) goCommand(args ...string) *exec.Cmd {
	command := exec.Command("go", args...)
	command.Env = append(os.Environ(), "CGO_ENABLED=0", "GOOS="+p.os, "GOARCH="+p.arch)
	return command
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

func must[T any](value T, err error) T {
	check(err)
	return value
}

func output(command *exec.Cmd) string {
	command.Stderr = os.Stderr
	return string(must(command.Output()))
}

func main() {
	check(os.MkdirAll("dist", 0o755))
	if os.Args[1] != "all" {
		packageExtension(platform{runtime.GOOS, runtime.GOARCH}, os.Args[1])
		return
	}
	sums := ""
	for _, system := range []string{"linux", "darwin", "windows"} {
		for _, arch := range []string{"amd64", "arm64"} {
			p := platform{system, arch}
			name := "urlenc-" + version.Number + "-" + p.target()
			files := packageExtension(p, name+".vsix")
			for _, built := range []string{name + ".vsix", writeArchive(p, name, files)} {
				sums += fmt.Sprintf("%x  %s\n", sha256.Sum256(must(os.ReadFile(filepath.Join("dist", built)))), built)
				fmt.Println("dist/" + built)
			}
		}
	}
	check(os.WriteFile("dist/SHA256SUMS", []byte(sums), 0o644))
}

// packageExtension builds dist/name, and returns the files of the binary's own archive.
func packageExtension(p platform, name string) fstest.MapFS {
	binary, licence, notices := filepath.Join(extension, "bin", p.binary()), must(os.ReadFile("LICENSE")), goNotices(p)
	check(os.RemoveAll(filepath.Dir(binary)))
	output(p.goCommand("build", "-trimpath", "-ldflags=-s -w", "-o", binary, mainPackage))
	check(os.WriteFile(filepath.Join(extension, "LICENSE"), licence, 0o644))
	check(os.WriteFile(filepath.Join(extension, noticesName), []byte(notices+npmNotices()), 0o644))
	vsce := exec.Command("npx", "--no", "vsce", "package", "--target", p.target(), "--no-dependencies", "--allow-missing-repository", "-o", "../dist/"+name)
	vsce.Dir = extension
	output(vsce)
	now := time.Now()
	return fstest.MapFS{
		p.binary():  {Data: must(os.ReadFile(binary)), Mode: 0o755, ModTime: now},
		"LICENSE":   {Data: licence, Mode: 0o644, ModTime: now},
		noticesName: {Data: []byte(notices), Mode: 0o644, ModTime: now},
	}
}

// writeArchive returns the archive's file name.
func writeArchive(p platform, name string, files fs.FS) string {
	var archive bytes.Buffer
	if p.os == "windows" {
		writer := zip.NewWriter(&archive)
		check(errors.Join(writer.AddFS(files), writer.Close()))
		name += ".zip"
	} else {
		compressor := gzip.NewWriter(&archive)
		writer := tar.NewWriter(compressor)
		check(errors.Join(writer.AddFS(files), writer.Close(), compressor.Close()))
		name += ".tar.gz"
	}
	check(os.WriteFile(filepath.Join("dist", name), archive.Bytes(), 0o644))
	return name
}
