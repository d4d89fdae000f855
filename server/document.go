package server

import (
	"context"
	"strings"
	"sync"
	"sync/atomic"

	protocol "github.com/tliron/glsp/protocol_3_16"

	"github.com/urlenc/urlenc/server/internal/config"
	"github.com/urlenc/urlenc/server/internal/host"
	"github.com/urlenc/urlenc/server/internal/text"
)

// A state is a document at one moment. Work may go on with a copy while the document changes.
type state struct {
	uri      protocol.DocumentUri
	path     string // of the file, or of a cell's notebook; otherwise empty
	version  protocol.Integer
	text     *text.Document
	settings config.Settings
	inFolder string // its path from the workspace's folder on
	// file is the one analysis of this version, made when first needed.
	file func() *host.File
}

// A document is guarded by the server's mutex.
type document struct {
	state
	language    string
	project     *config.Project
	cancelCheck context.CancelFunc
	refused     bool // the user has been told that it is too large

	analysed atomic.Pointer[host.File] // the latest version that was; it needs no mutex
}

func (d *document) stopCheck() {
	if d.cancelCheck != nil {
		d.cancelCheck()
	}
}

// analyse has the document's present text read when it is first needed.
func (d *document) analyse() {
	name, content, language := d.uri, d.text, d.language
	// A cell bears its notebook's name, and is in a language of its own.
	if strings.HasPrefix(name, "vscode-notebook-cell:") {
		name = ""
	}
	if end := strings.IndexAny(name, "?#"); end >= 0 {
		name = name[:end]
	}
	name = unescaped(name[strings.IndexByte(name, ':')+1:])
	d.file = sync.OnceValue(func() *host.File {
		file := host.Open(name, content.String(), language)
		if earlier := d.analysed.Load(); earlier != nil {
			file.Inherit(earlier)
		}
		d.analysed.Store(file)
		return file
	})
}
