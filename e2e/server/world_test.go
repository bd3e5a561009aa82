package server

import (
	"context"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/parley-chat/parley/internal/app"
	"github.com/parley-chat/parley/internal/config"
	"github.com/parley-chat/parley/internal/llm/llmtest"
	"github.com/parley-chat/parley/internal/store/storetest"
	"github.com/parley-chat/parley/internal/tool/mcp/mcptest"
)

const proxySecret = "only-for-tests"

const proxyAuth = `
auth:
  admins: [admin@example.test]
  proxy: {header: X-Forwarded-Email, secret: ` + proxySecret + `}
`

// usual has an agent whose tools are lookup (read-only), post (pre-approved),
// and send and put (which ask).
const usual = proxyAuth + `
titles: first-message
providers:
  - {id: main, kind: openai-chat, base_url: $MODEL/v1, models: [{id: fake, context_window: 128000}]}
toolkits:
  - {id: crm, name: CRM, kind: mcp, url: $TOOLS}
agents:
  - {id: helper, model: main/fake, instructions: Be brief., toolkits: [crm], preapproved: [crm/post]}
`

// world is a server with everything around it.
type world struct {
	t        *testing.T
	model    *llmtest.Server
	tools    *mcptest.Server
	dir      string
	database string
	config   string

	setupToken string

	url  atomic.Pointer[string]
	stop func()
}

func newWorld(t *testing.T, database, conf string, model llmtest.Options) *world {
	w := &world{t: t, model: llmtest.Start(t, model), tools: mcptest.Start(t), dir: t.TempDir(), database: database}
	w.tools.Add("post", nil)
	w.config = strings.NewReplacer("$MODEL", w.model.URL, "$TOOLS", w.tools.URL).Replace(conf)
	return w
}

// start runs a server on SQLite with the given config file.
func start(t *testing.T, conf string) *world { return newWorld(t, "", conf, llmtest.Options{}).serve() }

// onBoth runs test against the usual server, on each kind of database.
func onBoth(t *testing.T, test func(t *testing.T, w *world, c *client)) {
	t.Parallel()
	storetest.Both(t, func(t *testing.T, url string) {
		w := newWorld(t, url, usual, llmtest.Options{}).serve()
		test(t, w, w.user("ann"))
	})
}

func (w *world) serve() *world {
	w.t.Helper()
	conf, err := config.Parse([]byte(w.config))
	check(w.t, err)
	parley, err := app.Start(w.t.Context(), w.dir, w.database, conf)
	check(w.t, err)
	server := httptest.NewServer(parley.Handler)
	w.url.Store(&server.URL)
	w.stop = sync.OnceFunc(func() {
		ctx, cancel := context.WithTimeout(context.Background(), 10*time.Second)
		defer cancel()
		parley.Drain(ctx)
		server.Close()
		check(w.t, parley.Close())
	})
	w.t.Cleanup(w.stop)
	if parley.SetupPath != "" {
		_, w.setupToken, _ = strings.Cut(parley.SetupPath, "=")
	}
	return w
}

// restart is a graceful one.
func (w *world) restart() {
	w.stop()
	w.serve()
}

// user is signed in by the proxy.
func (w *world) user(name string) *client {
	return &client{w, http.Header{"X-Forwarded-Email": {name + "@example.test"}, "X-Parley-Proxy-Secret": {proxySecret}}}
}

func (w *world) nobody() *client { return &client{w, http.Header{}} }

// lastRequest is the newest that the model got.
func (w *world) lastRequest() llmtest.Request {
	all := w.model.Requests()
	return all[len(all)-1]
}

type reply = llmtest.Reply

// calls is a reply that calls tools, given as name, arguments, name, arguments.
func calls(pairs ...string) (r reply) {
	for i := 0; i < len(pairs); i += 2 {
		r.Calls = append(r.Calls, llmtest.Call{Name: pairs[i], Arguments: pairs[i+1]})
	}
	return r
}

func key(k string) string { return `{"key":"` + k + `"}` }

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func equal[T comparable](t testing.TB, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Fatalf("%s: got %v, want %v", what, got, want)
	}
}

func contains(t testing.TB, what, got, want string) {
	t.Helper()
	if !strings.Contains(got, want) {
		t.Fatalf("%s: got %.2000q, want it to contain %q", what, got, want)
	}
}

func lacks(t testing.TB, what, got, unwanted string) {
	t.Helper()
	if strings.Contains(got, unwanted) {
		t.Fatalf("%s: got %.2000q, which must not contain %q", what, got, unwanted)
	}
}

// patience bounds every wait. It is no measure of speed.
const patience = time.Minute

func eventually(t testing.TB, what string, done func() bool) {
	t.Helper()
	for end := time.Now().Add(patience); !done(); time.Sleep(5 * time.Millisecond) {
		if time.Now().After(end) {
			t.Fatalf("still waiting until %s", what)
		}
	}
}
