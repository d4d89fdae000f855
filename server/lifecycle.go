package server

import (
	"slices"

	"github.com/tliron/glsp"
	protocol "github.com/tliron/glsp/protocol_3_16"

	"github.com/urlenc/urlenc/server/internal/assist"
	"github.com/urlenc/urlenc/server/internal/text"
	"github.com/urlenc/urlenc/server/internal/version"
)

type stage uint8

const (
	starting stage = iota
	serving
	shutDown
)

// admit refuses a method that the lifecycle does not allow now.
func (s *server) admit(name string) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	switch first := name == protocol.MethodInitialize; {
	case s.stage == shutDown:
		return errShutDown
	case s.stage == starting && !first:
		return errNotInitialized
	case s.stage == serving && first:
		return errInitializedOnce
	}
	return nil
}

// A client is what the editor can do.
type client struct {
	unit             text.Unit
	markdown         bool
	versionedEdits   bool
	resolvesEdits    bool
	hasSettings      bool
	registersChanges bool
	refreshesHints   bool
	root             string
	process          int
	options          map[string]any // the settings given at the start
}

// A jsonValue is decoded JSON. Reading only the members in use keeps an oddly typed one from failing all.
type jsonValue struct{ value any }

func (j jsonValue) get(path ...string) jsonValue {
	for _, key := range path {
		object, _ := j.value.(map[string]any)
		j.value = object[key]
	}
	return j
}

func (j jsonValue) isTrue() bool { return j.value == true }

func (j jsonValue) list() []any {
	list, _ := j.value.([]any)
	return list
}

func (j jsonValue) text() string {
	s, _ := j.value.(string)
	return s
}

var unitsByName = map[string]text.Unit{"utf-8": text.UTF8, "utf-16": text.UTF16, "utf-32": text.UTF32}

type capabilities struct {
	protocol.ServerCapabilities
	PositionEncoding  string `json:"positionEncoding"`
	InlayHintProvider bool   `json:"inlayHintProvider"`
}

type initializeResult struct {
	Capabilities capabilities                        `json:"capabilities"`
	ServerInfo   protocol.InitializeResultServerInfo `json:"serverInfo"`
}

func (s *server) initialize(raw *map[string]any) (any, error) {
	params := jsonValue{*raw}
	can, encodingName := params.get("capabilities"), "utf-16"
	for _, offered := range can.get("general", "positionEncodings").list() {
		name := jsonValue{offered}.text()
		if _, known := unitsByName[name]; known {
			encodingName = name
			break
		}
	}
	actions, formats := can.get("textDocument", "codeAction"), can.get("textDocument", "hover", "contentFormat").list()
	c := client{
		unit:             unitsByName[encodingName],
		markdown:         len(formats) > 0 && formats[0] == string(protocol.MarkupKindMarkdown),
		versionedEdits:   can.get("workspace", "workspaceEdit", "documentChanges").isTrue(),
		resolvesEdits:    slices.Contains(actions.get("resolveSupport", "properties").list(), any("edit")),
		hasSettings:      can.get("workspace", "configuration").isTrue(),
		registersChanges: can.get("workspace", "didChangeConfiguration", "dynamicRegistration").isTrue(),
		refreshesHints:   can.get("workspace", "inlayHint", "refreshSupport").isTrue(),
		options:          sectionOf(params.get("initializationOptions")),
		root:             pathOf(params.get("rootUri").text()),
	}
	if folders := params.get("workspaceFolders").list(); c.root == "" && len(folders) > 0 {
		c.root = pathOf(jsonValue{folders[0]}.get("uri").text())
	}
	// In a container the editor's process is out of sight from the start.
	if pid, _ := params.get("processId").value.(float64); pid > 0 && isAlive(int(pid)) {
		c.process = int(pid)
	}
	s.mu.Lock()
	s.client, s.stage = c, serving
	s.mu.Unlock()
	s.handler.SetInitialized(true)
	s.setEditorSettings(params.get("initializationOptions"))
	s.log.Infof("version %s, positions in %s", version.Number, encodingName)

	kinds := []protocol.CodeActionKind{protocol.CodeActionKindQuickFix, kindFixAll, protocol.CodeActionKindRefactorRewrite}
	for _, transform := range assist.Transforms {
		kinds = append(kinds, transform.Kind)
	}
	return initializeResult{
		Capabilities: capabilities{PositionEncoding: encodingName, InlayHintProvider: true, ServerCapabilities: protocol.ServerCapabilities{
			TextDocumentSync:   protocol.TextDocumentSyncOptions{OpenClose: new(true), Change: new(protocol.TextDocumentSyncKindIncremental), Save: true},
			HoverProvider:      true,
			CodeActionProvider: protocol.CodeActionOptions{CodeActionKinds: kinds, ResolveProvider: new(true)},
		}},
		ServerInfo: protocol.InitializeResultServerInfo{Name: "urlenc", Version: new(version.Number)},
	}, nil
}

func (s *server) initialized(*glsp.Context, *protocol.InitializedParams) error {
	s.subscribeToSettings()
	s.fetchEditorSettings()
	return nil
}

func (s *server) shutdown(*glsp.Context) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.stage = shutDown
	for _, d := range s.documents {
		d.stopCheck()
	}
	clear(s.documents)
	return nil
}
