module github.com/urlenc/urlenc

go 1.26.0

ignore ./extension-vscode

require (
	github.com/rivo/uniseg v0.4.7
	golang.org/x/text v0.45.0
	pgregory.net/rapid v1.3.0
)
