// Package version holds the one version of the binary and the extension.
package version

// Number is the version. A test keeps the extension's manifest equal to it.
const Number = "0.1.0"
