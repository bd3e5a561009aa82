package mcp

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/parley-chat/parley/internal/outbound"
	"github.com/parley-chat/parley/internal/tool"
	"github.com/parley-chat/parley/internal/tool/mcp/mcptest"
)

// site serves mcptest behind a front that can restart it, or spoil a call.
type site struct {
	*httptest.Server
	stateless bool
	behind    atomic.Pointer[mcptest.Server]
	nextCall  atomic.Pointer[http.HandlerFunc]
	listings  atomic.Int32
}

func (s *site) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	body, _ := io.ReadAll(r.Body)
	r.Body = io.NopCloser(bytes.NewReader(body))
	if bytes.Contains(body, []byte(`"tools/list"`)) {
		s.listings.Add(1)
	}
	if bytes.Contains(body, []byte(`"tools/call"`)) {
		if handle := s.nextCall.Swap(nil); handle != nil {
			(*handle)(w, r)
			return
		}
	}
	s.behind.Load().ServeHTTP(w, r)
}

func (s *site) restart()                           { s.behind.Store(mcptest.New(s.stateless)) }
func (s *site) onNextCall(handle http.HandlerFunc) { s.nextCall.Store(&handle) }

func (s *site) wantCalls(t *testing.T, want map[string]int) {
	t.Helper()
	if got := s.behind.Load().Calls(); !maps.Equal(got, want) {
		t.Errorf("the server counts %v, want %v", got, want)
	}
}

func (s *site) stop() { _ = s.Config.Close() }

// sites runs test against both kinds of server, which speak different revisions of MCP.
func sites(t *testing.T, test func(*testing.T, *site)) {
	for name, stateless := range map[string]bool{"stateful": false, "stateless": true} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s := &site{stateless: stateless}
			s.restart()
			s.Server = httptest.NewServer(s)
			t.Cleanup(s.stop)
			test(t, s)
		})
	}
}

func TestTurnsAndCallsShareOneConnection(t *testing.T) {
	sites(t, func(t *testing.T, s *site) {
		k := connect(t, Server{URL: s.URL})
		var wg sync.WaitGroup
		for range 8 {
			wg.Go(func() {
				if _, err := k.Tools(t.Context()); err != nil {
					t.Error(err)
				}
			})
		}
		wg.Wait()
		wantCall(t, k.tool("send"), `{"key": "a"}`, "ok: send a done")
		wantCall(t, k.tool("send"), `{"key": "b", "fail": true}`, "failed: send b done")
		wantCall(t, k.tool("send"), `{"key": 1}`, "failed: ")
		wantCall(t, k.tool("lookup"), `{"key": "a"}`, "ok: lookup a done")
		if s.listings.Load() != 1 {
			t.Errorf("it connected %d times", s.listings.Load())
		}
	})
}

func TestHintsHaveTheProtocolsDefaults(t *testing.T) {
	sites(t, func(t *testing.T, s *site) {
		k := connect(t, Server{URL: s.URL})
		lookup, put, send := k.tool("lookup"), k.tool("put"), k.tool("send")
		if !lookup.ReadOnly || lookup.Destructive || !put.Idempotent || put.ReadOnly || !put.Destructive || send.Repeatable() || !send.Destructive {
			t.Errorf("got %+v, %+v and %+v", lookup, put, send)
		}
	})
}

func TestACallThatARestartedServerTurnsAwayIsSentAgain(t *testing.T) {
	sites(t, func(t *testing.T, s *site) {
		send := connect(t, Server{URL: s.URL}).tool("send")
		s.restart()
		wantCall(t, send, `{"key": "a"}`, "ok: send a done")
		s.wantCalls(t, map[string]int{"send a": 1})
	})
}

func TestACallToAServerThatIsDownIsKnownNotToHaveRun(t *testing.T) {
	sites(t, func(t *testing.T, s *site) {
		send := connect(t, Server{URL: s.URL}).tool("send")
		s.stop()
		wantCall(t, send, `{"key": "a"}`, "failed: The tool was not run")
	})
}

func TestACallThatMayHaveRunIsNeverRepeated(t *testing.T) {
	sites(t, func(t *testing.T, s *site) {
		send, want := connect(t, Server{URL: s.URL}).tool("send"), map[string]int{}
		for key, spoil := range map[string]func(http.ResponseWriter){
			"hung up":     func(http.ResponseWriter) { panic(http.ErrAbortHandler) },
			"bad gateway": func(w http.ResponseWriter) { w.WriteHeader(http.StatusBadGateway) },
			"cut short":   func(w http.ResponseWriter) { w.Header().Set("Content-Type", "text/event-stream") },
		} {
			s.onNextCall(func(w http.ResponseWriter, r *http.Request) {
				s.behind.Load().ServeHTTP(httptest.NewRecorder(), r)
				spoil(w)
			})
			wantCall(t, send, fmt.Sprintf(`{"key": %q}`, key), "unknown: ")
			want["send "+key] = 1
		}
		wantCall(t, send, `{"key": "later"}`, "ok: ")
		want["send later"] = 1
		s.wantCalls(t, want)
	})
}

func TestACallThatTimesOutIsUnknownAndIsNotRepeated(t *testing.T) {
	sites(t, func(t *testing.T, s *site) {
		send := connect(t, Server{URL: s.URL, Timeout: 2 * time.Second}).tool("send")
		wantCall(t, send, `{"key": "slow", "sleepMs": 600000}`, "unknown: no answer came within 2s")
		wantCall(t, send, `{"key": "quick"}`, "ok: ")
		s.wantCalls(t, map[string]int{"send slow": 1, "send quick": 1})
	})
}

func TestAStoppedCallIsCancelledAtTheServer(t *testing.T) {
	server := mcptest.Start(t)
	send := connect(t, Server{URL: server.URL}).tool("send")
	ctx, stop := context.WithCancel(t.Context())
	ended := make(chan error, 1)
	go func() {
		_, err := send.Call(ctx, tool.Input{Arguments: []byte(`{"key": "a", "sleepMs": 600000}`)})
		ended <- err
	}()
	eventually(t, "the tool runs", func() bool { return len(server.Calls()) == 1 })
	stop()
	if err := <-ended; !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
	eventually(t, "the tool is cancelled", func() bool { return server.Cancelled() == 1 })
}

func TestAChangedToolListIsNoticed(t *testing.T) {
	sites(t, func(t *testing.T, s *site) {
		k := connect(t, Server{URL: s.URL})
		send := k.tool("send")
		s.behind.Load().MCP.RemoveTools("send")
		s.behind.Load().Add("archive", nil)
		eventually(t, "the list has changed", func() bool {
			_, added := k.find("archive")
			_, kept := k.find("send")
			return added && !kept
		})
		wantCall(t, send, `{"key": "a"}`, "failed: ")
	})
}

func TestErrorsHoldNoCredential(t *testing.T) {
	sites(t, func(t *testing.T, s *site) {
		server := Server{
			URL:     strings.Replace(s.URL, "://", "://user:secret-password@", 1) + "/mcp/secret-in-path?key=secret-in-query",
			Headers: map[string]string{"X-Key": "Bearer secret-in-header"},
		}
		send := connect(t, server).tool("send")
		s.onNextCall(func(w http.ResponseWriter, r *http.Request) {
			_, password, _ := r.BasicAuth()
			w.Header().Set("Content-Type", "application/json")
			w.WriteHeader(http.StatusBadRequest)
			fmt.Fprintf(w, `{"jsonrpc": "2.0", "id": 1, "error": {"code": -32600, "message": "refused %s, %s, %s and %s"}}`,
				r.Header.Get("X-Key"), r.URL, r.URL.Query().Get("key"), password)
		})
		echoed := outcome(t, send, `{"key": "a"}`)
		s.stop()
		_, err := connect(t, server).Tools(t.Context())
		for _, text := range []string{echoed, outcome(t, send, `{"key": "a"}`), fmt.Sprint(err)} {
			if strings.Contains(text, "secret") || !strings.Contains(text, "refused") {
				t.Errorf("got %q", text)
			}
		}
	})
}

func TestAnUntrustedAddressOnLoopbackIsRefusedInPlainWords(t *testing.T) {
	_, err := connect(t, Server{URL: mcptest.Start(t).URL, Client: outbound.NewGuard().Client}).Tools(t.Context())
	if err == nil || err.Error() != outbound.ErrPrivate.Error() {
		t.Errorf("got %v", err)
	}
}
