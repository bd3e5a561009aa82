// Package mcptest is a real MCP server whose tools count their effects.
package mcptest

import (
	"context"
	"maps"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"testing"
	"time"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"
)

// Args are the arguments of every tool.
type Args struct {
	Key     string `json:"key" jsonschema:"what to act on"`
	SleepMs int    `json:"sleepMs,omitempty" jsonschema:"how long to take after the effect"`
	Bytes   int    `json:"bytes,omitempty" jsonschema:"how much to pad the result"`
	Fail    bool   `json:"fail,omitempty" jsonschema:"report a failure"`
}

// Server has the tools lookup (read-only), put (idempotent) and send (neither).
type Server struct {
	http.Handler
	MCP *sdk.Server
	URL string

	mu        sync.Mutex
	calls     map[string]int
	cancelled int
}

// New makes a server. A stateless one speaks the newest revision of the protocol.
func New(stateless bool) *Server {
	s := &Server{calls: map[string]int{}, MCP: sdk.NewServer(&sdk.Implementation{Name: "mcptest", Version: "1"}, nil)}
	s.Add("lookup", &sdk.ToolAnnotations{ReadOnlyHint: true})
	s.Add("put", &sdk.ToolAnnotations{IdempotentHint: true})
	s.Add("send", nil)
	s.Handler = sdk.NewStreamableHTTPHandler(func(*http.Request) *sdk.Server { return s.MCP }, &sdk.StreamableHTTPOptions{Stateless: stateless})
	return s
}

// Start serves on loopback until the test ends.
func Start(t testing.TB) *Server {
	s := New(false)
	server := httptest.NewServer(s)
	s.URL = server.URL
	t.Cleanup(func() {
		server.CloseClientConnections()
		_ = server.Config.Close()
	})
	return s
}

// Add adds a tool, which answers "<name> <key> done".
func (s *Server) Add(name string, hints *sdk.ToolAnnotations) {
	described := &sdk.Tool{Name: name, Description: "The tool " + name + ".", Annotations: hints}
	sdk.AddTool(s.MCP, described, func(ctx context.Context, _ *sdk.CallToolRequest, args Args) (*sdk.CallToolResult, any, error) {
		s.mu.Lock()
		s.calls[name+" "+args.Key]++
		s.mu.Unlock()
		select {
		case <-time.After(time.Duration(args.SleepMs) * time.Millisecond):
		case <-ctx.Done():
			s.mu.Lock()
			s.cancelled++
			s.mu.Unlock()
		}
		text := name + " " + args.Key + " done"
		if args.Bytes > 0 {
			text += strings.Repeat(" pad", args.Bytes/4) + " the end"
		}
		return &sdk.CallToolResult{Content: []sdk.Content{&sdk.TextContent{Text: text}}, IsError: args.Fail}, nil, nil
	})
}

// Calls counts the calls so far, by "<name> <key>".
func (s *Server) Calls() map[string]int {
	s.mu.Lock()
	defer s.mu.Unlock()
	return maps.Clone(s.calls)
}

// Cancelled counts the calls that a client gave up on.
func (s *Server) Cancelled() int {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.cancelled
}
