package mcp

import (
	"context"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/parley-chat/parley/internal/chat"
	"github.com/parley-chat/parley/internal/tool"
)

// kit is a toolkit under test.
type kit struct {
	*Toolkit
	t *testing.T
}

func connect(t *testing.T, server Server) kit {
	if server.URL != "" && server.Client == nil {
		// With a connection for each request, none is written to one that has just been closed.
		server.Client = &http.Client{Transport: &http.Transport{DisableKeepAlives: true}}
	}
	server.Files = func(_ context.Context, _ tool.Input, _ chat.Attachment, data []byte) (string, error) {
		return "id of " + string(data), nil
	}
	k := kit{New(server), t}
	t.Cleanup(k.Close)
	return k
}

func (k kit) find(name string) (tool.Tool, bool) {
	k.t.Helper()
	tools, err := k.Tools(k.t.Context())
	if err != nil {
		k.t.Fatal(err)
	}
	if i := slices.IndexFunc(tools, func(t tool.Tool) bool { return t.Name == name }); i >= 0 {
		return tools[i], true
	}
	return tool.Tool{}, false
}

func (k kit) tool(name string) tool.Tool {
	k.t.Helper()
	found, ok := k.find(name)
	if !ok {
		k.t.Fatalf("there is no tool %s", name)
	}
	return found
}

// awaitLoss waits until the toolkit has noticed that its connection is gone.
func (k kit) awaitLoss() {
	k.t.Helper()
	eventually(k.t, "the connection is lost", func() bool {
		k.mu.Lock()
		defer k.mu.Unlock()
		return k.link.lost.Err() != nil
	})
}

// outcome words a call's result as "ok: ...", "failed: ..." or "unknown: ...".
func outcome(t *testing.T, called tool.Tool, arguments string) string {
	result, err := called.Call(t.Context(), tool.Input{Arguments: []byte(arguments)})
	switch {
	case err != nil:
		return "unknown: " + err.Error()
	case result.IsError:
		return "failed: " + result.Text
	}
	return "ok: " + result.Text
}

func wantCall(t *testing.T, called tool.Tool, arguments, start string) {
	t.Helper()
	if got := outcome(t, called, arguments); !strings.HasPrefix(got, start) {
		t.Fatalf("%s %s gave %q, want %q", called.Name, arguments, got, start)
	}
}

func eventually(t *testing.T, what string, holds func() bool) {
	t.Helper()
	for end := time.Now().Add(30 * time.Second); !holds(); time.Sleep(5 * time.Millisecond) {
		if time.Now().After(end) {
			t.Fatal("waited in vain until", what)
		}
	}
}
