package main

import (
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/parley-chat/parley/internal/llm/llmtest"
)

func TestRoutes(t *testing.T) {
	handler := routes(llmtest.New(llmtest.Options{}))
	for _, c := range []struct{ method, path, body, want string }{
		{"POST", "/script", `{"replies":[{"txt":"typo"}]}`, "unknown field"},
		{"POST", "/script", `{"match":"Hi","replies":[{"text":"Scripted","delayMs":1}]}`, ""},
		{"POST", "/v1/chat/completions", `{"stream":true,"messages":[{"role":"user","content":"Hi"}]}`, "Scripted"},
		{"GET", "/requests", "", `"messages":[{"role":"user","text":"Hi"}]`},
		{"GET", "/active", "", "0"},
	} {
		res := httptest.NewRecorder()
		handler.ServeHTTP(res, httptest.NewRequest(c.method, c.path, strings.NewReader(c.body)))
		if !strings.Contains(res.Body.String(), c.want) {
			t.Errorf("%s: got %q, want %q", c.path, res.Body, c.want)
		}
	}
}
