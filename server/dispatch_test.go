package server

import (
	"context"
	"errors"
	"io"
	"testing"

	"github.com/tliron/commonlog"
	"go.lsp.dev/jsonrpc2"
)

// No message makes the real binary panic, so this one test reaches inside.
func TestPanicBecomesAnInternalError(t *testing.T) {
	serverIn, clientOut := io.Pipe()
	clientIn, serverOut := io.Pipe()
	s := newServer(serverIn, serverOut)
	s.log = commonlog.MOCK_LOGGER
	s.stage = serving
	s.methods["fail"] = func([]byte) (any, error) { panic("fault") }
	s.methods["work"] = func([]byte) (any, error) { return 7, nil }
	ctx, client := context.Background(), jsonrpc2.NewConn(jsonrpc2.NewHeaderStream(pipes{clientIn, clientOut}))
	s.conn.Go(ctx, s.handle)
	client.Go(ctx, jsonrpc2.MethodNotFoundHandler)

	var failure *jsonrpc2.Error
	if _, err := client.Call(ctx, "fail", nil, nil); !errors.As(err, &failure) || failure.Code != jsonrpc2.InternalError {
		t.Errorf("got %v", err)
	}
	var result int
	if _, err := client.Call(ctx, "work", nil, &result); err != nil || result != 7 {
		t.Errorf("then got %d, %v", result, err)
	}
}
