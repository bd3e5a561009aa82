package providers_test

import (
	"context"
	"errors"
	"io"
	"net/http"
	"net/http/httptest"
	"net/http/httptrace"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/parley-chat/parley/internal/chat"
	"github.com/parley-chat/parley/internal/llm"
	"github.com/parley-chat/parley/internal/llm/llmtest"
	"github.com/parley-chat/parley/internal/llm/wire"
)

// S4
func TestCancellingClosesTheUpstream(t *testing.T) {
	eachWire(t, func(t *testing.T, kind string) {
		fake, p := startFake(t, kind, llmtest.Options{})
		fake.Script("", llmtest.Reply{Text: "On", Endless: true})
		ctx, cancel := context.WithCancel(t.Context())
		defer cancel()
		reply, err := p.Stream(ctx, ask("Hi"), func(llm.Delta) { cancel() })
		if !errors.Is(err, context.Canceled) || !strings.HasPrefix(joined(reply, chat.TextPart), "On") {
			t.Errorf("got %+v and %v", reply, err)
		}
		for deadline := time.Now().Add(time.Second); fake.Active() > 0; time.Sleep(time.Millisecond) {
			if time.Now().After(deadline) {
				t.Fatal("the stream is still open")
			}
		}
	})
}

func TestTheConnectionIsReused(t *testing.T) {
	eachWire(t, func(t *testing.T, kind string) {
		fake := llmtest.New(llmtest.Options{})
		server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			fake.ServeHTTP(w, r)
			time.Sleep(5 * time.Millisecond) // so that the body ends after the finish marker has been read
		}))
		defer server.Close()
		var reused []bool
		ctx := httptrace.WithClientTrace(t.Context(), &httptrace.ClientTrace{GotConn: func(c httptrace.GotConnInfo) { reused = append(reused, c.Reused) }})
		p := open(t, configFor(kind, server.URL), server.Client())
		for range 2 {
			if _, err := p.Stream(ctx, ask("Hi"), nil); err != nil {
				t.Fatal(err)
			}
		}
		equal(t, "reused", reused, []bool{false, true})
	})
}

// stalling sends each piece nine minutes after the last, and then holds the connection open.
func stalling(pieces ...string) *http.Client {
	return transport(func(req *http.Request) (*http.Response, error) {
		if len(pieces) == 0 {
			<-req.Context().Done()
			return nil, req.Context().Err()
		}
		body, w := io.Pipe()
		go func() {
			for _, piece := range pieces {
				time.Sleep(9 * time.Minute)
				_, _ = io.WriteString(w, piece)
			}
			<-req.Context().Done()
			_ = w.CloseWithError(req.Context().Err())
		}()
		return response(http.StatusOK, "text/event-stream", body), nil
	}).client()
}

func TestSilence(t *testing.T) {
	for name, c := range map[string]struct {
		pieces  []string
		minutes int
		fails   bool
	}{
		"before the headers":      {nil, 10, true},
		"in the stream":           {[]string{deltas(`"content":"Hi"`), ": still here\n\n"}, 28, true},
		"after the finish marker": {[]string{deltas(`"content":"Hi"`, stop, done)}, 9, false},
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				start := time.Now()
				_, err := stream(t, open(t, configFor("openai-chat", "http://model.test"), stalling(c.pieces...)), ask("Hi"))
				equal(t, "minutes", int(time.Since(start).Minutes()), c.minutes)
				if c.fails {
					equal(t, "error", failure(t, err), llm.Error{Message: "The provider sent nothing for 10 minutes.", Retry: true})
				} else if err != nil {
					t.Error(err)
				}
			})
		})
	}
}

func TestAReplyHasALimit(t *testing.T) {
	chunk := deltas(`"content":"` + strings.Repeat("x", 1<<20) + `"`)
	reply, err := replay(t, "openai-chat", strings.NewReader(strings.Repeat(chunk, 9)+deltas(stop, done)), 1<<20)
	contains(t, err, "limit of 8 MiB")
	if size := len(joined(reply, chat.TextPart)); size == 0 || size > wire.MaxReplyBytes || failure(t, err).Retry {
		t.Errorf("got %d bytes and %+v", size, err)
	}
}

func TestARedirectIsNotFollowed(t *testing.T) {
	eachWire(t, func(t *testing.T, kind string) {
		requests := 0
		client := serve(func(w http.ResponseWriter, r *http.Request) {
			requests++
			http.Redirect(w, r, "http://elsewhere.test/", http.StatusTemporaryRedirect)
		})
		_, err := stream(t, open(t, configFor(kind, "http://model.test"), client), ask("Hi"))
		contains(t, err, "redirects to http://elsewhere.test/")
		equal(t, "requests", requests, 1)
	})
}

func TestAWebPageIsNamed(t *testing.T) {
	eachWire(t, func(t *testing.T, kind string) {
		client := serve(func(w http.ResponseWriter, _ *http.Request) {
			_, _ = io.WriteString(w, "<!doctype html>\n<title>Log in</title>")
		})
		_, err := stream(t, open(t, configFor(kind, "http://model.test"), client), ask("Hi"))
		contains(t, err, "web page")
	})
}

func BenchmarkChat(b *testing.B) {
	const chunk = `{"id":"chatcmpl-1","object":"chat.completion.chunk","created":1,"model":"m","choices":[{"index":0,"delta":{"content":"word "},"finish_reason":null}]}`
	body := strings.Repeat(events(chunk), 200) + events(stop, done)
	p := open(b, configFor("openai-chat", "http://model.test"), transport(func(*http.Request) (*http.Response, error) {
		return response(http.StatusOK, "text/event-stream", strings.NewReader(body)), nil
	}).client())
	b.ReportAllocs()
	for b.Loop() {
		if _, err := p.Stream(b.Context(), askWithTools(), nil); err != nil {
			b.Fatal(err)
		}
	}
}
