package server

import (
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/tliron/commonlog"
	"github.com/tliron/commonlog/simple"
)

// LogLevels lists the names that [SetUpLog] takes, quietest first.
var LogLevels = []string{"off", "error", "warning", "info", "debug"}

// SetUpLog sends the log to the file at path, or else to standard error.
func SetUpLog(level, path string) error {
	index := slices.Index(LogLevels, strings.ToLower(level))
	if index < 0 {
		return fmt.Errorf("unknown log level %q (choose from %s)", level, strings.Join(LogLevels, ", "))
	}
	backend := simple.NewBackend()
	backend.Buffered = false // or the last lines are lost at exit
	backend.Writer = os.Stderr
	backend.SetMaxLevel([]commonlog.Level{commonlog.None, commonlog.Error, commonlog.Warning, commonlog.Info, commonlog.Debug}[index])
	if path != "" {
		// commonlog would end the process on a path that cannot be opened.
		if file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o600); err == nil {
			backend.Writer = file
		} else {
			fmt.Fprintf(os.Stderr, "urlenc: logging to standard error instead: %v\n", err)
		}
	}
	commonlog.SetBackend(backend)
	return nil
}
