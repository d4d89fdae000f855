// Package e2e tests the product as it is installed: in real editors (build tag
// "editors") and from its packages (build tag "dist").
package e2e
