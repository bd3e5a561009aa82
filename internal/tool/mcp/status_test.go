package mcp_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strconv"
	"strings"
	"testing"

	"github.com/parley-chat/parley/internal/outbound"
	"github.com/parley-chat/parley/internal/tool"
	"github.com/parley-chat/parley/internal/tool/mcp"
	"github.com/parley-chat/parley/internal/tool/mcp/mcptest"
)

func TestOneCallsFailureLeavesTheOthersAlone(t *testing.T) {
	server, arrived, release := mcptest.New(false), make(chan struct{}), make(chan struct{})
	front := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		var call struct {
			ID     int
			Params struct{ Arguments mcptest.Args }
		}
		_ = json.Unmarshal(body, &call)
		switch code, _ := strconv.Atoi(call.Params.Arguments.Key); {
		case code > 0:
			w.WriteHeader(code)
			return
		case code < 0:
			w.Header().Set("Content-Type", "application/json")
			_, _ = fmt.Fprintf(w, `{"jsonrpc":"2.0","id":%d,"error":{"code":%d,"message":"No such customer."}}`, call.ID, code)
			return
		case call.Params.Arguments.Key == "held":
			close(arrived)
			<-release
		}
		r.Body = io.NopCloser(bytes.NewReader(body))
		server.ServeHTTP(w, r)
	}))
	defer front.Close()
	kit := mcp.New(mcp.Server{URL: front.URL, Client: outbound.Trusted})
	defer kit.Close()
	tools, err := kit.Tools(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	call := func(key string) string {
		result, err := tools[0].Call(t.Context(), tool.Input{Arguments: json.RawMessage(`{"key":"` + key + `"}`)})
		if err != nil {
			return "unknown"
		}
		return result.Text
	}

	held := make(chan string)
	go func() { held <- call("held") }()
	<-arrived
	for key, want := range map[string]string{
		"401": "not run", "413": "not run", "429": "not run", "422": "unknown", "502": "unknown", "-32000": "No such customer.", "-32001": "unknown",
	} {
		if got := call(key); !strings.Contains(got, want) {
			t.Errorf("%s: got %q, want %q", key, got, want)
		}
	}
	close(release)
	if got := <-held; !strings.HasSuffix(got, "held done") {
		t.Errorf("the call that was under way: %s", got)
	}
}
