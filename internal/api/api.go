// Package api is Parley over HTTP: one file for each resource, the live socket
// and the web app. Handlers decode, call a service and encode; what is allowed
// is decided by the services.
package api

import (
	"context"
	"net/http"
	"net/url"
	"strings"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/adapters/humago"

	"github.com/parley-chat/parley/internal/auth"
	"github.com/parley-chat/parley/internal/catalog"
	"github.com/parley-chat/parley/internal/conversation"
	"github.com/parley-chat/parley/internal/fault"
	"github.com/parley-chat/parley/internal/file"
	"github.com/parley-chat/parley/internal/knowledge"
	"github.com/parley-chat/parley/internal/live"
	"github.com/parley-chat/parley/internal/memory"
	"github.com/parley-chat/parley/internal/prompt"
	"github.com/parley-chat/parley/internal/reading"
	"github.com/parley-chat/parley/internal/rule"
	"github.com/parley-chat/parley/internal/share"
	"github.com/parley-chat/parley/internal/skill"
	"github.com/parley-chat/parley/internal/task"
	"github.com/parley-chat/parley/internal/toolkit"
	"github.com/parley-chat/parley/internal/transfer"
	"github.com/parley-chat/parley/internal/web"
)

// Server holds what the handlers need.
type Server struct {
	Auth          *auth.Service
	Catalog       *catalog.Service
	Toolkits      *toolkit.Service
	Conversations *conversation.Service
	Files         *file.Service
	Shares        *share.Service
	Prompts       *prompt.Service
	Reading       *reading.Service
	Skills        *skill.Service
	Knowledge     *knowledge.Service
	Rules         *rule.Service
	Tasks         *task.Service
	Memories      *memory.Service
	Transfer      *transfer.Service
	Web           *web.Service
	Bus           live.Bus
	SetupToken    string
	PublicURL     url.URL         // zero if the operator gave none
	Closing       <-chan struct{} // closed when streams and sockets should end

	api huma.API
}

// Handler serves everything.
func (s *Server) Handler() http.Handler {
	routes := s.routes()
	origins := http.NewCrossOriginProtection()
	if u := s.PublicURL; u.Host != "" {
		_ = origins.AddTrustedOrigin(u.Scheme + "://" + u.Host) // the config file's check has passed it
	}
	app := newWebApp(s.prefix())

	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		r = withoutPrefix(r, s.prefix())
		w.Header().Set("X-Content-Type-Options", "nosniff")
		switch path := r.URL.Path; {
		case path == "/healthz":
			_, _ = w.Write([]byte("ok\n"))
		case !strings.HasPrefix(path, "/api/"):
			app.ServeHTTP(w, r)
		case origins.Check(r) != nil:
			writeProblem(w, huma.Error403Forbidden("This request came from another site. If Parley is behind a proxy, set public_url."))
		default:
			s.serveAPI(w, r, routes)
		}
	})
}

// serveAPI lets no request reach a route without an identity, but for the few that need none.
func (s *Server) serveAPI(w http.ResponseWriter, r *http.Request, routes http.Handler) {
	w.Header().Set("Cache-Control", "no-store")
	who, err := s.Auth.Identify(r.Context(), r.Header)
	if err != nil && (!public(r.URL.Path) || !fault.Is(err, fault.KindUnauthenticated)) {
		writeProblem(w, problem(r.Context(), err))
		return
	}
	routes.ServeHTTP(w, r.WithContext(context.WithValue(r.Context(), callerKey{}, caller{who, r})))
}

func public(path string) bool {
	return strings.HasPrefix(path, "/api/auth/") || strings.HasPrefix(path, "/api/public/") || path == "/api/openapi.json"
}

// prefix is the sub-path of public_url, such as /ai, or else empty.
func (s *Server) prefix() string { return strings.TrimSuffix(s.PublicURL.Path, "/") }

// withoutPrefix makes it the same whether or not a proxy strips the sub-path.
func withoutPrefix(r *http.Request, prefix string) *http.Request {
	rest, ok := strings.CutPrefix(r.URL.Path, prefix)
	if !ok || prefix == "" || rest != "" && rest[0] != '/' {
		return r
	}
	r = r.Clone(r.Context())
	r.URL.Path, r.URL.RawPath = "/"+strings.TrimPrefix(rest, "/"), strings.TrimPrefix(r.URL.RawPath, prefix)
	return r
}

func (s *Server) routes() http.Handler {
	mux := http.NewServeMux()
	config := huma.DefaultConfig("Parley", "1")
	config.OpenAPIPath, config.DocsPath, config.SchemasPath, config.CreateHooks = "/api/openapi", "", "", nil
	config.Components.SecuritySchemes = map[string]*huma.SecurityScheme{
		"token":  {Type: "http", Scheme: "bearer"},
		"cookie": {Type: "apiKey", In: "cookie", Name: auth.CookieName},
	}
	if s.PublicURL.Host != "" {
		config.Servers = []*huma.Server{{URL: strings.TrimSuffix(s.PublicURL.String(), "/")}}
	}
	s.api = humago.New(mux, config)

	s.signInRoutes()
	s.accountRoutes()
	s.userRoutes()
	s.providerRoutes()
	s.webRoutes()
	s.toolkitRoutes()
	s.agentRoutes()
	s.skillRoutes()
	s.knowledgeRoutes()
	s.controlRoutes()
	s.taskRoutes()
	s.memoryRoutes()
	s.conversationRoutes()
	s.messageRoutes()
	s.organizeRoutes()
	s.shareRoutes()
	s.promptRoutes()
	s.aguiRoutes()
	s.liveRoutes()
	s.fileRoutes()
	s.transferRoutes()
	mux.HandleFunc("/", func(w http.ResponseWriter, r *http.Request) {
		writeProblem(w, huma.Error404NotFound("There is no route for "+r.Method+" at this address. /api/openapi.json lists them all."))
	})
	return mux
}

// OpenAPI describes every route. It needs no running server.
func OpenAPI() *huma.OpenAPI {
	s := &Server{}
	s.routes()
	return s.api.OpenAPI()
}
