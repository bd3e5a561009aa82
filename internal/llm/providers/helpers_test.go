package providers_test

import (
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"net/http/httptest"
	"reflect"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/tidwall/gjson"

	"github.com/parley-chat/parley/internal/chat"
	"github.com/parley-chat/parley/internal/llm"
	"github.com/parley-chat/parley/internal/llm/llmtest"
	"github.com/parley-chat/parley/internal/llm/providers"
)

// wires has one kind for each wire format.
var wires = []string{"openai-chat", "openai-responses", "anthropic", "gemini", "ollama"}

func eachWire(t *testing.T, test func(t *testing.T, kind string)) {
	for _, kind := range wires {
		t.Run(kind, func(t *testing.T) { test(t, kind) })
	}
}

// lastSent gives a value from the body of the newest request.
func lastSent(fake *llmtest.Server, path string) gjson.Result {
	return gjson.GetBytes(lastRequest(fake).Body, path)
}

func lastRequest(fake *llmtest.Server) llmtest.Request {
	requests := fake.Requests()
	return requests[len(requests)-1]
}

func equal[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Errorf("%s:\ngot  %s\nwant %s", what, asJSON(got), asJSON(want))
	}
}

func contains(t *testing.T, err error, words string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), words) {
		t.Errorf("got the error %v, want one with %q", err, words)
	}
}

// transport answers in memory, so that a test can name any address and reach none.
type transport func(*http.Request) (*http.Response, error)

func (f transport) RoundTrip(req *http.Request) (*http.Response, error) { return f(req) }

func (f transport) client() *http.Client { return &http.Client{Transport: f} }

// serve gives a client whose every request goes to handler, in memory.
func serve(handler http.HandlerFunc) *http.Client {
	return transport(func(req *http.Request) (*http.Response, error) {
		recorder := httptest.NewRecorder()
		handler(recorder, req)
		return recorder.Result(), nil
	}).client()
}

func response(status int, contentType string, body io.Reader) *http.Response {
	return &http.Response{StatusCode: status, Header: http.Header{"Content-Type": {contentType}}, Body: io.NopCloser(body)}
}

type slicer struct {
	from io.Reader
	size int
}

func (s slicer) Read(p []byte) (int, error) { return s.from.Read(p[:min(len(p), s.size)]) }

// replay has the adapter of a kind read body, at most slice bytes at a time.
func replay(t *testing.T, kind string, body io.Reader, slice int) (llm.Reply, error) {
	t.Helper()
	client := transport(func(*http.Request) (*http.Response, error) {
		return response(http.StatusOK, "text/event-stream", slicer{body, slice}), nil
	}).client()
	return stream(t, open(t, llm.Config{Kind: kind, BaseURL: "http://model.test"}, client), ask("Hi"))
}

func open(t testing.TB, cfg llm.Config, client *http.Client) llm.Provider {
	t.Helper()
	p, err := providers.New(cfg, client)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func configFor(kind, url string) llm.Config {
	if strings.HasPrefix(kind, "open") {
		url += "/v1"
	}
	return llm.Config{Kind: kind, BaseURL: url}
}

func startFake(t *testing.T, kind string, opts llmtest.Options) (*llmtest.Server, llm.Provider) {
	t.Helper()
	fake := llmtest.Start(t, opts)
	cfg := configFor(kind, fake.URL)
	cfg.APIKey = opts.Key
	return fake, open(t, cfg, &http.Client{})
}

// stream makes a call, and checks that its deltas keep the promises of llm.Delta.
func stream(t *testing.T, p llm.Provider, req llm.Request) (llm.Reply, error) {
	t.Helper()
	var deltas []llm.Delta
	reply, err := p.Stream(t.Context(), req, func(d llm.Delta) { deltas = append(deltas, d) })
	texts, newest := map[int]*strings.Builder{}, -1
	for _, d := range deltas {
		part := reply.Parts[d.Index]
		if texts[d.Index] == nil {
			if d.Index < newest || d.Name != part.Call.Name {
				t.Errorf("a part starts with %+v, after part %d", d, newest)
			}
			texts[d.Index], newest = &strings.Builder{}, d.Index
		}
		if d.Type != part.Type || !utf8.ValidString(d.Text) {
			t.Errorf("the delta %+v does not suit its %s part", d, part.Type)
		}
		texts[d.Index].WriteString(d.Text)
	}
	for i, part := range reply.Parts {
		if text := texts[i]; text == nil || text.String() != part.Text {
			t.Errorf("the deltas of part %d join up to %q, not %q", i, text, part.Text)
		}
	}
	return reply, err
}

func mustStream(t *testing.T, p llm.Provider, req llm.Request) llm.Reply {
	t.Helper()
	reply, err := stream(t, p, req)
	if err != nil {
		t.Fatal(err)
	}
	return reply
}

func failure(t *testing.T, err error) llm.Error {
	t.Helper()
	e, ok := errors.AsType[*llm.Error](err)
	if !ok {
		t.Fatalf("got %v, want an *llm.Error", err)
	}
	return *e
}

func ask(question string) llm.Request {
	return llm.Request{
		Model:    llm.Model{ID: "fake", ContextWindow: 100_000, Tools: true},
		Messages: []llm.Message{says(chat.User, question)},
	}
}

func says(role chat.Role, text string) llm.Message {
	return llm.Message{Role: role, Parts: []llm.Part{{Type: chat.TextPart, Text: text}}}
}

func joined(reply llm.Reply, typ chat.PartType) string {
	var text strings.Builder
	for _, p := range reply.Parts {
		if p.Type == typ {
			text.WriteString(p.Text)
		}
	}
	return text.String()
}

func calls(reply llm.Reply) []llm.Part {
	return slices.DeleteFunc(slices.Clone(reply.Parts), func(p llm.Part) bool { return p.Type != chat.CallPart })
}

func asJSON(v any) string {
	data, _ := json.Marshal(v)
	return string(data)
}
