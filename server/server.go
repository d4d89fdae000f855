// Package server is the language server. It alone knows the protocol: its
// handlers translate to and from byte offsets, and leave the rest to the packages below.
package server

import (
	"context"
	"errors"
	"io"
	"os"
	"sync"
	"sync/atomic"
	"syscall"
	"time"

	"github.com/tliron/commonlog"
	protocol "github.com/tliron/glsp/protocol_3_16"
	"go.lsp.dev/jsonrpc2"

	"github.com/urlenc/urlenc/server/internal/config"
	"github.com/urlenc/urlenc/server/internal/display"
)

// ErrNoShutdown says that the client left without the shutdown request, which the protocol counts as a failure.
var ErrNoShutdown = errors.New("the client left without a shutdown request")

type server struct {
	conn     jsonrpc2.Conn
	log      commonlog.Logger
	handler  protocol.Handler
	methods  map[string]method // those that glsp lacks, or would parse slowly or too strictly
	exit     chan struct{}
	exitOnce sync.Once

	// Set by initialize, and constant from then on.
	client client

	// Only the read loop touches this.
	current *request

	// publishing keeps a stale check from overtaking a newer one on the wire.
	publishing sync.Mutex
	reloading  sync.Mutex
	fetches    atomic.Int64 // of the editor's settings, so that only the latest counts

	mu           sync.Mutex
	stage        stage
	documents    map[protocol.DocumentUri]*document
	running      map[jsonrpc2.ID]context.CancelFunc
	editor       *config.Layer
	projects     map[string]*config.Project // by path: as last read, but with the last good layer
	editorSource string                     // what the editor last sent, good or bad
}

// Serve speaks the Language Server Protocol until the client exits, closes in or dies.
func Serve(in io.Reader, out io.Writer) error {
	s := newServer(in, out)
	s.conn.Go(context.Background(), s.handle)
	ticker := time.NewTicker(time.Second)
	defer ticker.Stop()
	// Watching has its own goroutine, as it may block on a client that has stopped reading.
	go func() {
		for range ticker.C {
			s.guarded("watch", s.watch)
		}
	}()
	select {
	case <-s.exit:
	case <-s.conn.Done():
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.stage != shutDown {
		return ErrNoShutdown
	}
	return nil
}

func newServer(in io.Reader, out io.Writer) *server {
	s := &server{
		log:       commonlog.GetLogger("urlenc"),
		exit:      make(chan struct{}),
		documents: map[protocol.DocumentUri]*document{},
		running:   map[jsonrpc2.ID]context.CancelFunc{},
		projects:  map[string]*config.Project{},
	}
	s.handler = protocol.Handler{
		Initialized:                     s.initialized,
		Shutdown:                        s.shutdown,
		TextDocumentDidClose:            s.didClose,
		TextDocumentDidSave:             s.didSave,
		TextDocumentHover:               s.hover,
		WorkspaceDidChangeConfiguration: s.didChangeConfiguration,
		WorkspaceDidChangeWatchedFiles:  s.didChangeWatchedFiles,
	}
	s.methods = map[string]method{
		protocol.MethodInitialize:             typed(s.initialize),
		protocol.MethodCancelRequest:          typed(s.cancel),
		protocol.MethodTextDocumentDidOpen:    typed(s.didOpen),
		protocol.MethodTextDocumentDidChange:  typed(s.didChange),
		protocol.MethodTextDocumentCodeAction: typed(s.codeAction),
		protocol.MethodCodeActionResolve:      typed(s.resolve),
		"textDocument/inlayHint":              typed(s.inlayHint),
		"urlenc/choices":                      typed(s.choices),
		"urlenc/transform":                    typed(s.transform),
		"urlenc/escapes":                      typed(s.escapes),
		"urlenc/decodedValue":                 typed(s.decodedValue),
		"urlenc/writeEncoded":                 typed(s.writeEncoded),
	}
	s.conn = jsonrpc2.NewConn(newStream(in, out, s.log), jsonrpc2.WithCodec(codec{}))
	return s
}

// watch notices what no client reports reliably: a changed settings file, and its own death.
func (s *server) watch() {
	s.mu.Lock()
	parent := s.client.process
	s.mu.Unlock()
	if parent != 0 && !isAlive(parent) {
		s.log.Notice("the editor has gone")
		s.stop()
	}
	s.reloadProjects()
}

func (s *server) stop() { s.exitOnce.Do(func() { close(s.exit) }) }

func isAlive(pid int) bool {
	process, err := os.FindProcess(pid)
	if err != nil {
		return false
	}
	defer func() { _ = process.Release() }()
	return !errors.Is(process.Signal(syscall.Signal(0)), os.ErrProcessDone)
}

func (s *server) notify(method string, params any) {
	if err := s.conn.Notify(context.Background(), method, params); err != nil {
		s.log.Debugf("%s was not sent", method)
	}
}

func (s *server) showWarning(message string) {
	message = display.Unlinked(display.Safe(message))
	s.notify(protocol.ServerWindowShowMessage, protocol.ShowMessageParams{Type: protocol.MessageTypeWarning, Message: "urlenc: " + message})
}
