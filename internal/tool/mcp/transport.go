package mcp

import (
	"errors"
	"log/slog"
	"maps"
	"net/http"
	"net/url"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"sync"
	"time"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/parley-chat/parley/internal/chat"
	"github.com/parley-chat/parley/internal/outbound"
)

// inherited is all that a command gets of the server's environment: what it
// needs to find programs and a place for its files.
var inherited = []string{"PATH", "HOME", "LANG", "TMPDIR", "SystemRoot", "PATHEXT", "TEMP", "USERPROFILE", "APPDATA", "LOCALAPPDATA"}

// transport also gives a function for the end of what a command wrote to stderr.
func (s Server) transport() (sdk.Transport, func() string) {
	stderr := &tail{}
	if s.URL != "" {
		client := *s.Client
		client.Transport = roundTripper{s.Client.Transport, s.Headers}
		return &sdk.StreamableClientTransport{Endpoint: s.URL, HTTPClient: &client, MaxRetries: 2}, stderr.String
	}
	cmd := exec.Command(s.Command[0], s.Command[1:]...)
	cmd.Env = []string{}
	for _, name := range inherited {
		if value, ok := os.LookupEnv(name); ok {
			cmd.Env = append(cmd.Env, name+"="+value)
		}
	}
	for name, value := range s.Env {
		cmd.Env = append(cmd.Env, name+"="+value)
	}
	cmd.Stderr, cmd.WaitDelay = stderr, time.Second
	detach(cmd)
	return &sdk.CommandTransport{Command: cmd, TerminateDuration: 2 * time.Second}, stderr.String
}

type roundTripper struct {
	next    http.RoundTripper
	headers map[string]string
}

func (rt roundTripper) RoundTrip(r *http.Request) (*http.Response, error) {
	r = r.Clone(r.Context())
	for name, value := range rt.headers {
		r.Header.Set(name, value)
	}
	resp, err := rt.next.RoundTrip(r)
	c, forCall := r.Context().Value(callerKey{}).(*caller)
	if forCall && !turnedAway(resp, err) {
		c.delivered.Store(true)
	}
	switch {
	case err != nil:
		return nil, err
	// The SDK would end the session over such a status, and with it other users'
	// calls. 400 and 404 are how servers say that it has ended.
	case forCall && resp.StatusCode > http.StatusBadRequest && resp.StatusCode != http.StatusNotFound:
		return nil, errors.Join(statusError(resp.Status), resp.Body.Close())
	case !strings.HasPrefix(strings.ToLower(resp.Header.Get("Content-Type")), "text/event-stream"):
		resp.Body = http.MaxBytesReader(nil, resp.Body, sdk.DefaultMaxEventSize)
	case forCall:
		resp.Body = markQuestions(resp.Body, c.mark)
	}
	return resp, nil
}

// statusError is an HTTP status that concerns one call.
type statusError string

func (e statusError) Error() string { return "it answered " + string(e) }

// turnedAway reports whether a request failed before any tool could see it:
// there was no connection, or the server refused the request as such.
func turnedAway(resp *http.Response, err error) bool {
	if err != nil {
		return outbound.IsUnsent(err)
	}
	return slices.Contains([]int{
		http.StatusBadRequest, http.StatusUnauthorized, http.StatusForbidden, http.StatusNotFound, http.StatusMethodNotAllowed,
		http.StatusRequestEntityTooLarge, http.StatusUnsupportedMediaType, http.StatusTooManyRequests,
	}, resp.StatusCode)
}

var framing = regexp.MustCompile(`(calling|sending) "[^"]+": |rejected by transport: |Post "[^"]+": `)

// explain words an error for the agent's users, who must not learn the
// toolkit's credentials from it, be they in a header or in its address.
func (s Server) explain(err error, stderr string) string {
	text := framing.ReplaceAllString(outbound.Explain(err, s.secrets()...), "")
	if stderr = strings.TrimSpace(stderr); stderr != "" { // it may hold anything that the command can read
		slog.Warn("an MCP server failed", "command", s.Command[0], "stderr", outbound.Explain(errors.New(stderr), s.secrets()...))
		text += "; the server's log has what it wrote"
	}
	return chat.Clip(text, 2*tailBytes)
}

// secrets lists what may be a credential, since a server may quote any of it back.
func (s Server) secrets() []string {
	list := slices.AppendSeq(slices.Collect(maps.Values(s.Headers)), maps.Values(s.Env))
	for _, arg := range s.Command[min(1, len(s.Command)):] {
		if _, value, ok := strings.Cut(arg, "="); ok {
			list = append(list, value)
		}
	}
	if u, err := url.Parse(s.URL); err == nil {
		password, _ := u.User.Password()
		list = append(list, u.RawQuery, u.User.Username(), password, strings.ReplaceAll(u.EscapedPath()+"/"+u.Path, "/", " "))
		for _, values := range u.Query() {
			list = append(list, values...)
		}
	}
	return list
}

const tailBytes = 600

// tail keeps the end of what is written to it.
type tail struct {
	mu   sync.Mutex
	data []byte
}

func (t *tail) Write(p []byte) (int, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.data = append(t.data, p...)
	t.data = t.data[max(0, len(t.data)-tailBytes):]
	return len(p), nil
}

func (t *tail) String() string {
	t.mu.Lock()
	defer t.mu.Unlock()
	return string(t.data)
}
