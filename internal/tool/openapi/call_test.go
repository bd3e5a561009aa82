package openapi

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"net/url"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/parley-chat/parley/internal/chat"
	"github.com/parley-chat/parley/internal/outbound"
	"github.com/parley-chat/parley/internal/tool"
)

// outcome words a call's result as "ok: ...", "failed: ..." or "unknown: ...".
func outcome(t *testing.T, s Service, o Operation, arguments string) string {
	result, err := s.Tools([]Operation{o})[0].Call(t.Context(), tool.Input{Arguments: []byte(arguments)})
	switch {
	case err != nil:
		return "unknown: " + err.Error()
	case result.IsError:
		return "failed: " + result.Text
	}
	return "ok: " + result.Text
}

func serve(t *testing.T, handler http.HandlerFunc) Service {
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	return Service{URL: server.URL + "/v1/", Client: outbound.Trusted, Timeout: time.Minute, Headers: map[string]string{"X-Key": "ours"},
		Files: func(context.Context, tool.Input, chat.Attachment, []byte) (string, error) { return "id", nil }}
}

func TestValuesAreWrittenInTheirStyle(t *testing.T) {
	s := serve(t, func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		fmt.Fprint(w, strings.Join(strings.Fields(strings.Join([]string{r.RequestURI, r.Header.Get("C"), string(body)}, " ")), " "))
	})
	const list, fields = `["a b","c"]`, `{"G":2,"R":1}`
	for _, c := range [][3]string{
		{"in: path", `12345678901234567890`, "/12345678901234567890"},
		{"in: path", `"a/b?c#d"`, "/a%2Fb%3Fc%23d"},
		{"in: path", fields, "/G,2,R,1"},
		{"in: path, explode: true", fields, "/G=2,R=1"},
		{"in: path, style: label, explode: true", list, "/.a%20b.c"},
		{"in: path, style: matrix", list, "/;c=a%20b,c"},
		{"in: path, style: matrix, explode: true", list, "/;c=a%20b;c=c"},
		{"in: query", `"a&b=c"`, "/?c=a%26b%3Dc"},
		{"in: query", list, "/?c=a%20b&c=c"},
		{"in: query", fields, "/?G=2&R=1"},
		{"in: query", "null", "/"},
		{"in: query, explode: false", list, "/?c=a%20b,c"},
		{"in: query, style: pipeDelimited", list, "/?c=a%20b%7Cc"},
		{"in: query, style: deepObject, explode: true", fields, "/?c%5BG%5D=2&c%5BR%5D=1"},
		{"in: query, content: {application/json: {}}", `[true]`, "/?c=%5Btrue%5D"},
		{"in: header", list, "/ a b,c"},
	} {
		path := map[bool]string{true: "/{c}", false: "/"}[strings.Contains(c[0], "path")]
		o := pick(t, head+fmt.Sprintf("paths: {'%s': {get: {parameters: [{name: c, %s}]}}}", path, c[0]))[0]
		if got := outcome(t, s, o, `{"c":`+c[1]+`}`); got != "ok: HTTP 200 OK\n\n/v1"+c[2] {
			t.Errorf("%s with %s gave %q", c[0], c[1], got)
		}
	}
	for content, want := range map[string]string{
		"application/vnd.api+json: {}": `{"m":{"k":1},"t":["a","b"]}`,
		formType + ": {}":              "m=%7B%22k%22%3A1%7D&t=a&t=b",
		formType + ": {encoding: {m: {style: deepObject}, t: {explode: false}}}": "m%5Bk%5D=1&t=a,b",
	} {
		o := pick(t, head+"paths: {/: {post: {requestBody: {content: {"+content+"}}}}}")[0]
		if got := outcome(t, s, o, `{"body":{"m":{"k":1},"t":["a","b"]}}`); !strings.HasSuffix(got, "/v1/ "+want) {
			t.Errorf("%s gave %q", content, got)
		}
	}
}

func TestAModelsValuesStayValues(t *testing.T) {
	o := pick(t, head+"paths: {'/a/{p}/z': {get: {parameters: [{name: p, in: path}, {name: q, in: query}, {name: h, in: header}]}}}")[0]
	pieces := rapid.SliceOfN(rapid.SampledFrom([]string{".", "..", "/", `\`, "%2e", "%", "?", "#", "&", "=", "@", ":", "{p}", "x", " ", "\r\n", "é"}), 0, 5)
	rapid.Check(t, func(t *rapid.T) {
		p, q, h := strings.Join(pieces.Draw(t, "p"), ""), strings.Join(pieces.Draw(t, "q"), ""), strings.Join(pieces.Draw(t, "h"), "")
		arguments, _ := json.Marshal(object{"p": p, "q": q, "h": h})
		req, err := o.request(context.Background(), "https://example.test/v1?key=1", arguments)
		if err != nil {
			if strings.Contains(p, "x") && !strings.ContainsAny(p, ".%") && !strings.Contains(h, "\n") {
				t.Fatalf("harmless values gave %v", err)
			}
			return
		}
		sent, _ := url.Parse(req.URL.String())
		parts := strings.Split(sent.EscapedPath(), "/")
		if sent.Host != "example.test" || len(parts) != 5 || sent.Path != "/v1/a/"+p+"/z" || strings.Contains(sent.Path, "/../") ||
			len(sent.Query()) != 2 || sent.Query().Get("q") != q || strings.Contains(req.Header.Get("h"), "\n") {
			t.Fatalf("got %s with %v", sent, req.Header)
		}
	})
}

func TestAnErrorMeansThatNobodyKnowsTheOutcome(t *testing.T) {
	s := serve(t, func(w http.ResponseWriter, r *http.Request) {
		switch what := strings.TrimPrefix(r.URL.Path, "/v1/"); what {
		case "cut":
			panic(http.ErrAbortHandler)
		case "hang":
			<-r.Context().Done()
		case "half":
			w.Header().Set("Content-Length", "10")
		case "long":
			fmt.Fprint(w, strings.Repeat("x", 2<<20))
		case "picture":
			fmt.Fprint(w, "\x89PNG\r\n\x1a\n\x00")
		default:
			w.WriteHeader(map[string]int{"refuse": 422, "gateway": 504}[what])
			fmt.Fprint(w, r.Header.Get("X-Key"))
		}
	})
	o := pick(t, head+"paths: {'/{what}': {post: {operationId: do, parameters: [{name: what, in: path}, {name: x-key, in: header}]}}}")[0]
	expect := func(s Service, what, start, end string) {
		t.Helper()
		if got := outcome(t, s, o, `{"what":"`+what+`","x-key":"theirs"}`); !strings.HasPrefix(got, start) || !strings.HasSuffix(got, end) {
			t.Errorf("%s gave %.200q", what, got)
		}
	}
	expect(s, "refuse", "failed: HTTP 422", "ours")
	expect(s, "..", "failed: The request was not sent", "")
	expect(s, "cut", "unknown: the connection was lost", "")
	expect(s, "gateway", "unknown: it answered 504", "")
	expect(s, "half", "ok: HTTP 200 OK\n\n[The rest of the response was lost", "")
	expect(s, "long", "ok: ", "[The response was cut at 1 MiB. Ask for less.]")
	expect(s, "picture", "ok: HTTP 200 OK\n\n[The user was given the file do.png", "")
	s.Timeout = 50 * time.Millisecond
	expect(s, "hang", "unknown: no answer came within 50ms", "")
	s.Client, s.Timeout = outbound.NewGuard().Client, time.Minute
	expect(s, "refuse", "failed: The request was not sent", "")
}
