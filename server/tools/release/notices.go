package main

import (
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

// notice returns the licence files in a dependency's folder, under its name.
func notice(name, folder string) string {
	text := ""
	for _, entry := range must(os.ReadDir(folder)) {
		if upper := strings.ToUpper(entry.Name()); !entry.IsDir() && slices.ContainsFunc([]string{"LICEN", "NOTICE", "COPYING", "UNLICEN"},
			func(prefix string) bool { return strings.HasPrefix(upper, prefix) }) {
			text += string(must(os.ReadFile(filepath.Join(folder, entry.Name())))) + "\n"
		}
	}
	if text == "" {
		log.Fatalf("%s has no licence file", name)
	}
	return "==== " + name + " ====\n\n" + text
}

func goNotices(p platform) string {
	listed := output(p.goCommand("list", "-deps", "-f", "{{with .Module}}{{if not .Main}}{{.Path}} {{.Version}}\t{{.Dir}}{{end}}{{end}}", mainPackage))
	notices := notice("Go", strings.TrimSpace(output(p.goCommand("env", "GOROOT"))))
	for _, line := range slices.Compact(slices.Sorted(strings.Lines(listed))) {
		name, folder, _ := strings.Cut(strings.TrimSpace(line), "\t")
		notices += notice(name, folder)
	}
	return notices
}

func npmNotices() (notices string) {
	list := exec.Command("npm", "ls", "--omit=dev", "--all", "--parseable")
	list.Dir = extension
	for folder := range strings.Lines(output(list)) {
		if folder = strings.TrimSpace(folder); strings.Contains(folder, "node_modules") {
			notices += notice(filepath.Base(folder), folder)
		}
	}
	return notices
}
