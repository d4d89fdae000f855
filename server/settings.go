package server

import (
	"context"
	"fmt"
	"maps"
	"path/filepath"
	"slices"

	"github.com/tliron/glsp"
	protocol "github.com/tliron/glsp/protocol_3_16"

	"github.com/urlenc/urlenc/server/internal/config"
)

const section = "urlenc"

// configure gives a document its settings, and checks it. The caller holds the mutex.
func (s *server) configure(d *document) {
	d.settings = config.Merge(s.editor, d.project.Layer)
	s.scheduleCheck(d, 0)
}

// projectOf returns the project that governs a path, with its last good settings if its file is bad.
func (s *server) projectOf(path string, loader *config.Loader) *config.Project {
	folder := s.client.root // for a buffer that is no file
	if path != "" {
		folder = filepath.Dir(path)
	}
	read := &config.Project{}
	if folder != "" {
		read = loader.For(folder)
	}
	s.mu.Lock()
	known := s.projects[read.Path]
	if known != nil && known.Content == read.Content && (known.Err == nil) == (read.Err == nil) {
		s.mu.Unlock()
		return known
	}
	project := *read
	if project.Err != nil && known != nil {
		project.Layer = known.Layer
	}
	s.projects[project.Path] = &project
	s.mu.Unlock()
	if project.Err != nil {
		s.showWarning(project.Err.Error())
	}
	return &project
}

func (s *server) reloadProjects() {
	s.reloading.Lock()
	defer s.reloading.Unlock()
	s.mu.Lock()
	documents := slices.Collect(maps.Values(s.documents))
	s.mu.Unlock()
	loader, changed := &config.Loader{}, false
	for _, d := range documents {
		project := s.projectOf(d.path, loader)
		s.mu.Lock()
		if project != d.project && s.documents[d.uri] == d {
			d.project, changed = project, true
			s.configure(d)
		}
		s.mu.Unlock()
	}
	if changed {
		s.refreshHints()
	}
}

func (s *server) didChangeWatchedFiles(*glsp.Context, *protocol.DidChangeWatchedFilesParams) error {
	s.reloadProjects()
	return nil
}

// sectionOf takes the section itself, or an object that holds it.
func sectionOf(settings jsonValue) map[string]any {
	if inner := settings.get(section); inner.value != nil {
		settings = inner
	}
	values, _ := settings.value.(map[string]any)
	return values
}

// setEditorSettings replaces them all. An empty section leaves those given at the start.
func (s *server) setEditorSettings(settings jsonValue) {
	values := sectionOf(settings)
	if values == nil {
		return
	}
	if len(values) == 0 {
		values = s.client.options
	}
	layer, err := config.FromEditor(values, s.client.root)
	s.mu.Lock()
	// Editors send the same settings in up to three ways.
	repeated := s.editorSource == fmt.Sprint(values)
	s.editorSource = fmt.Sprint(values)
	open := len(s.documents)
	if err == nil && !repeated {
		s.editor = layer
		for _, d := range s.documents {
			s.configure(d)
		}
	}
	s.mu.Unlock()
	switch {
	case repeated:
	case err != nil:
		s.showWarning(err.Error())
	case open > 0:
		s.refreshHints()
	}
}

func (s *server) didChangeConfiguration(_ *glsp.Context, params *protocol.DidChangeConfigurationParams) error {
	pushed := jsonValue{params.Settings}
	// Without the section's name, the object may hold the settings of other servers.
	isOurs := slices.ContainsFunc([]string{section, "rules", "hover", "inlayHints", "charset", "exclude"}, func(key string) bool {
		return pushed.get(key).value != nil
	})
	if !isOurs {
		s.fetchEditorSettings()
		return nil
	}
	s.fetches.Add(1)
	s.setEditorSettings(pushed)
	return nil
}

func (s *server) fetchEditorSettings() {
	if !s.client.hasSettings {
		return
	}
	fetch := s.fetches.Add(1)
	var reply []any
	params := protocol.ConfigurationParams{Items: []protocol.ConfigurationItem{{Section: new(section)}}}
	s.call(protocol.ServerWorkspaceConfiguration, params, &reply, func() {
		if len(reply) > 0 && s.fetches.Load() == fetch {
			s.setEditorSettings(jsonValue{reply[0]})
		}
	})
}

func (s *server) subscribeToSettings() {
	if s.client.registersChanges {
		s.call(protocol.ServerClientRegisterCapability, protocol.RegistrationParams{Registrations: []protocol.Registration{{
			ID: section, Method: protocol.MethodWorkspaceDidChangeConfiguration, RegisterOptions: map[string]string{"section": section},
		}}}, nil, func() {})
	}
}

func (s *server) refreshHints() {
	if s.client.refreshesHints {
		s.call("workspace/inlayHint/refresh", nil, nil, func() {})
	}
}

// call asks the client beside the read loop, which must stay free to read the reply.
func (s *server) call(method string, params, reply any, then func()) {
	go s.guarded(method, func() {
		if _, err := s.conn.Call(context.Background(), method, params, reply); err != nil {
			s.log.Infof("%s got no answer", method)
			return
		}
		then()
	})
}
