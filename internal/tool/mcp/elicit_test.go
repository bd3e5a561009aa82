package mcp

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http/httptest"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/iotest"
	"testing/synctest"
	"time"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"
	"pgregory.net/rapid"

	"github.com/parley-chat/parley/internal/chat"
	"github.com/parley-chat/parley/internal/tool"
	"github.com/parley-chat/parley/internal/tool/mcp/mcptest"
)

var form = json.RawMessage(`{"type":"object","properties":{"name":{"type":"string"},"seats":{"type":"integer","default":2}}}`)

// serveTool serves a tool named ask. A stateless server speaks the newest revision.
func serveTool(t *testing.T, stateless bool, handler sdk.ToolHandler) Server {
	s := mcptest.New(stateless)
	s.MCP.AddTool(&sdk.Tool{Name: "ask", InputSchema: map[string]any{"type": "object"}}, handler)
	server := httptest.NewServer(s)
	t.Cleanup(func() { _ = server.Config.Close() })
	return Server{URL: server.URL}
}

func saying(values ...any) (*sdk.CallToolResult, error) {
	data, err := json.Marshal(values)
	return &sdk.CallToolResult{Content: []sdk.Content{&sdk.TextContent{Text: string(data)}}}, err
}

func named(name string) chat.Answer {
	return chat.Answer{Approved: true, Values: fmt.Appendf(nil, `{"name":%q}`, name)}
}

// resume calls the tool on a new connection, as after a restart.
func resume(t *testing.T, server Server, pause *chat.Pause, answer chat.Answer) tool.Result {
	t.Helper()
	in := tool.Input{Arguments: []byte("{}")}
	if pause != nil {
		in.State, in.Answer = pause.State, &answer
	}
	result, err := connect(t, server).tool("ask").Call(t.Context(), in)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func TestTheNewestRevisionsQuestionsOutliveTheConnection(t *testing.T) {
	var calls atomic.Int32
	server := serveTool(t, true, func(_ context.Context, req *sdk.CallToolRequest) (*sdk.CallToolResult, error) {
		if calls.Add(1); req.Params.RequestState != "" {
			return saying(req.Params.RequestState, req.Params.InputResponses)
		}
		return &sdk.CallToolResult{RequestState: "kept", InputRequests: sdk.InputRequestMap{
			"a": &sdk.ElicitParams{Message: "Who?", RequestedSchema: form},
			"b": &sdk.ElicitParams{Mode: "url", Message: "Pay", URL: "https://pay.example.test/1"},
			"c": &sdk.ElicitParams{Message: "Who else?", RequestedSchema: form},
		}}, nil
	})
	first := resume(t, server, nil, chat.Answer{}).Pause
	second := resume(t, server, first, named("Ada")).Pause
	if first.Kind != chat.Form || first.Message != "Who?" || !strings.Contains(string(first.Schema), "seats") || second.URL != "https://pay.example.test/1" {
		t.Fatalf("got %+v and %+v", first, second)
	}
	got := resume(t, server, resume(t, server, second, chat.Answer{Approved: true}).Pause, chat.Answer{}).Text
	want := `["kept",{"a":{"action":"accept","content":{"name":"Ada","seats":2}},"b":{"action":"accept"},"c":{"action":"decline"}}]`
	if got != want || calls.Load() != 2 {
		t.Errorf("got %s after %d calls", got, calls.Load())
	}
}

func TestACallThatNeedsAVisitFirstIsMadeAgainAfterIt(t *testing.T) {
	var page atomic.Value
	server := serveTool(t, false, func(context.Context, *sdk.CallToolRequest) (*sdk.CallToolResult, error) {
		if page.Load() == "" {
			return saying("done")
		}
		return nil, sdk.URLElicitationRequiredError([]*sdk.ElicitParams{{Mode: "url", URL: page.Load().(string), ElicitationID: "1"}})
	})
	page.Store("javascript:alert(1)")
	if got := resume(t, server, nil, chat.Answer{}); !got.IsError {
		t.Errorf("a script as a page gave %+v", got)
	}
	page.Store("https://example.test/consent")
	pause := resume(t, server, nil, chat.Answer{}).Pause
	page.Store("")
	if declined, visited := resume(t, server, pause, chat.Answer{}), resume(t, server, pause, chat.Answer{Approved: true}); !declined.IsError || visited.Text != `["done"]` {
		t.Errorf("got %+v and %+v", declined, visited)
	}
}

// askAll makes calls at once. Each one's user gives their own number as a name.
func askAll(t *testing.T, ask tool.Tool, n int, beforeAnswer func()) []string {
	results := make([]string, n)
	var all sync.WaitGroup
	for i := range n {
		all.Go(func() {
			result, err := ask.Call(t.Context(), tool.Input{Arguments: []byte("{}"), Hold: func(context.Context, chat.Pause) (chat.Answer, error) {
				beforeAnswer()
				return named(fmt.Sprint(i)), nil
			}})
			results[i] = fmt.Sprint(result.Text, " ", err)
		})
	}
	all.Wait()
	return results
}

// meeting gives a function that returns once n have called it.
func meeting(n int) func() {
	var arrived sync.WaitGroup
	arrived.Add(n)
	return func() { arrived.Done(); arrived.Wait() }
}

func TestAnOlderServersQuestionReachesOnlyTheCallWhoseStreamItCameOn(t *testing.T) {
	server := serveTool(t, false, func(ctx context.Context, req *sdk.CallToolRequest) (*sdk.CallToolResult, error) {
		reply, err := req.Session.Elicit(ctx, &sdk.ElicitParams{Message: "Who?", RequestedSchema: form})
		if err != nil {
			return nil, err
		}
		return saying(reply.Content)
	})
	ask := connect(t, server).tool("ask")
	for i, got := range askAll(t, ask, 8, meeting(8)) {
		if want := fmt.Sprintf(`[{"name":"%d","seats":2}] <nil>`, i); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
	_, err := ask.Call(t.Context(), tool.Input{Arguments: []byte("{}"), Hold: func(context.Context, chat.Pause) (chat.Answer, error) {
		return chat.Answer{}, errors.New("it expired")
	}})
	if err == nil || !strings.Contains(err.Error(), "it expired") {
		t.Errorf("a question that expired gave %v, and not an unknown outcome", err)
	}
}

func TestAQuestionOnTheSharedStreamIsDeclinedUnlessOneCallAloneCanOwnIt(t *testing.T) {
	var meet atomic.Pointer[[2]func()]
	server := serveTool(t, false, func(_ context.Context, req *sdk.CallToolRequest) (*sdk.CallToolResult, error) {
		at := meet.Load()
		at[0]()
		reply, err := req.Session.Elicit(t.Context(), &sdk.ElicitParams{Message: "Who?", RequestedSchema: form})
		if at[1](); err != nil {
			return nil, err
		}
		return saying(reply.Action)
	})
	k := connect(t, server)
	expect := func(n int, want string) {
		t.Helper()
		meet.Store(&[2]func(){meeting(n), meeting(n)})
		for _, got := range askAll(t, k.tool("ask"), n, func() {}) {
			if !strings.HasPrefix(got, want) {
				t.Errorf("with %d calls, got %s, want %s", n, got, want)
			}
		}
	}
	const declined = "[\"decline\"]\n[The server asked a question"
	expect(2, declined)
	expect(1, `["accept"]`)

	// The server may still be working on a call that was stopped.
	ctx, stop := context.WithCancel(t.Context())
	meet.Store(&[2]func(){func() {}, func() {}})
	_, _ = k.tool("ask").Call(ctx, tool.Input{Arguments: []byte("{}"), Hold: func(context.Context, chat.Pause) (chat.Answer, error) {
		stop()
		return chat.Answer{}, ctx.Err()
	}})
	expect(1, declined)
	expect(1, `["accept"]`)
}

func TestTheTimeoutDoesNotRunWhileAPersonIsAsked(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c := newCaller(t.Context(), func(ctx context.Context, _ chat.Pause) (chat.Answer, error) {
			time.Sleep(9 * time.Minute)
			return chat.Answer{}, ctx.Err()
		}, time.Minute)
		defer c.end()
		if _, err := c.ask(t.Context(), chat.Pause{}); err != nil {
			t.Fatal(err)
		}
		if <-c.ctx.Done(); !errors.Is(context.Cause(c.ctx), context.DeadlineExceeded) {
			t.Errorf("it ended with %v", context.Cause(c.ctx))
		}
	})
}

func TestServerEverythingAsksOverStdio(t *testing.T) {
	t.Parallel()
	k := connectNode(t, Server{}, official(t, "server-everything"), "stdio")
	if got := askAll(t, k.tool("trigger-elicitation-request"), 1, func() {})[0]; !strings.Contains(got, "Name: 0") {
		t.Errorf("got %s", got)
	}
}

func TestMarkingChangesOnlyQuestionsHoweverEventsAreFramed(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var sent, want strings.Builder
		end := rapid.SampledFrom([]string{"\n", "\r\n"}).Draw(t, "line end")
		for i, method := range rapid.SliceOf(rapid.SampledFrom([]string{"elicitation/create", "ping"})).Draw(t, "methods") {
			words, _ := json.Marshal("elicitation " + rapid.String().Draw(t, "words"))
			split, mark := rapid.SampledFrom([]string{"", end + "data:"}).Draw(t, "split"), ""
			if method != "ping" {
				mark = `"_meta":{"parley/call":"mine"},`
			}
			fmt.Fprintf(&sent, `id: %d%sdata:{"method":%q,%s"params":{"message":%s}}%[2]s%[2]s`, i, end, method, split, words)
			fmt.Fprintf(&want, "id: %d\ndata:{\"method\":%q,\"params\":{%s\"message\":%s}}\n\n", i, method, mark, words)
		}
		got, err := io.ReadAll(markQuestions(io.NopCloser(iotest.OneByteReader(strings.NewReader(sent.String()))), "mine"))
		if err != nil || string(got) != want.String() {
			t.Fatalf("got %q, %v; want %q", got, err, want.String())
		}
	})
}

func TestWhatIsNotTextBecomesFilesUpToTheLimit(t *testing.T) {
	content := []sdk.Content{
		&sdk.AudioContent{MIMEType: "audio/wav", Data: []byte("sound")},
		&sdk.EmbeddedResource{Resource: &sdk.ResourceContents{URI: "file:///a/report.pdf?v=1", MIMEType: "application/pdf", Blob: []byte("pages")}},
		&sdk.EmbeddedResource{Resource: &sdk.ResourceContents{URI: "file:///a/notes", Text: "plain words"}},
		&sdk.ImageContent{MIMEType: "image/png", Data: make([]byte, 10<<20+1)},
	}
	for range 9 {
		content = append(content, &sdk.ImageContent{MIMEType: "image/png", Data: []byte("pixels")})
	}
	got := resume(t, serveTool(t, true, func(context.Context, *sdk.CallToolRequest) (*sdk.CallToolResult, error) {
		return &sdk.CallToolResult{Content: content}, nil
	}), nil, chat.Answer{})
	if len(got.Files) != 10 || got.Files[0].Name != "ask-1.wav" || got.Files[1] != (chat.Attachment{ID: "id of pages", Name: "report.pdf", MediaType: "application/pdf", Size: 5}) ||
		strings.Count(got.Text, "was left out") != 2 || !strings.Contains(got.Text, "report.pdf") || !strings.Contains(got.Text, "plain words") {
		t.Errorf("got %+v", got)
	}
}
