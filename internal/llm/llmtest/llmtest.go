// Package llmtest is a fake model provider for tests. It speaks the real wire
// formats, answers from scripts, and rejects what real providers reject.
//
// The base URL is URL+"/v1" for the OpenAI formats, and URL for the others.
package llmtest

import (
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
)

// DefaultModel is listed by a server that was given no models.
const DefaultModel = "fake"

// Options say what kind of provider a Server plays.
type Options struct {
	Key           string   // if set, requests must carry it
	Models        []string // if set, any other model is not found
	ContextWindow int      // if set, in tokens of four bytes of text

	RefusesTemperature       bool
	RefusesMaxTokens         bool // wants max_completion_tokens
	RefusesStreamOptions     bool
	RequiresReasoningContent bool // on every assistant message
	ForbidsReasoningContent  bool
	// RequiresSignature signs each reply, and wants the signature back with
	// every step that called a tool since the last user message. Without it, the
	// chat format has no signatures, and the others follow their own rules.
	RequiresSignature bool
	NoTools           bool
	// NoVision names the models that must not be sent a picture.
	NoVision []string
}

// Server is a fake provider. It is safe for concurrent use.
type Server struct {
	URL string // set by Start

	opts   Options
	mux    *http.ServeMux
	active atomic.Int64

	mu         sync.Mutex
	models     []string
	scripts    []*script
	respond    func(Request) Reply
	served     map[turn]int
	requests   []Request
	side       []Request
	pages      []Page
	rejections []Rejection
}

// New gives a server that is not yet listening.
func New(opts Options) *Server {
	s := &Server{opts: opts, mux: http.NewServeMux(), models: slices.Clone(opts.Models), served: map[turn]int{}}
	if opts.Models == nil {
		s.models = []string{DefaultModel}
	}
	s.respond = func(Request) Reply { return Reply{Text: DefaultText} }
	s.routes()
	return s
}

// Start serves on loopback until the test ends. The test then fails if a
// request was malformed, unless it took the rejection with TakeRejections.
func Start(t testing.TB, opts Options) *Server {
	t.Helper()
	s := New(opts)
	listener := httptest.NewServer(s)
	s.URL = listener.URL
	t.Cleanup(func() {
		listener.CloseClientConnections()
		listener.Close()
		for _, r := range s.TakeRejections() {
			if r.Malformed {
				t.Errorf("llmtest: a request was malformed: %s", r.Message)
			}
		}
	})
	return s
}

func (s *Server) ServeHTTP(w http.ResponseWriter, r *http.Request) { s.mux.ServeHTTP(w, r) }

// Requests gives every model call so far, oldest first, the rejected ones included.
func (s *Server) Requests() []Request {
	s.mu.Lock()
	defer s.mu.Unlock()
	return append([]Request{}, s.requests...)
}

// TakeRejections gives the rejections since it was last called.
func (s *Server) TakeRejections() []Rejection {
	s.mu.Lock()
	defer s.mu.Unlock()
	taken := s.rejections
	s.rejections = nil
	return taken
}

// Active counts the replies that are being sent.
func (s *Server) Active() int { return int(s.active.Load()) }

// format is one provider's wire format.
type format interface {
	// decode fills in req from its body, and checks the rules that only this format has.
	decode(req *Request, opts Options) *Rejection
	// words gives this provider's version of a rejection that all have.
	words(fault fault, req Request) *Rejection
	errorBody(r Rejection) any
	// stream gives the content type of a reply, and its writer.
	stream(out *output, req Request, opts Options) (string, encoder)
}

// complete serves model calls in one format.
func (s *Server) complete(f format) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		body, err := io.ReadAll(r.Body)
		if err != nil {
			return // the client is gone
		}
		req := Request{Path: r.URL.Path, Body: body, Header: r.Header}
		rejection := s.check(f, &req)
		req.Rejected = rejection != nil
		s.mu.Lock()
		s.requests = append(s.requests, req)
		if req.Rejected {
			s.rejections = append(s.rejections, *rejection)
		}
		s.mu.Unlock()
		if req.Rejected {
			writeJSON(w, rejection.Status, f.errorBody(*rejection))
			return
		}
		s.active.Add(1)
		defer s.active.Add(-1)
		s.play(&output{w: w, ctx: r.Context()}, f, req, s.pick(req))
	}
}

// guarded serves another route of a format's API to callers with the right key.
func (s *Server) guarded(f format, next http.HandlerFunc) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		if !s.signedIn(r.Header) {
			rejection := f.words(wrongKey, Request{Header: r.Header})
			writeJSON(w, rejection.Status, f.errorBody(*rejection))
			return
		}
		next(w, r)
	}
}

func (s *Server) modelIDs() []string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.models)
}

func (s *Server) routes() {
	s.mux.Handle("POST /v1/chat/completions", s.orSearch(chatFormat{}, s.searchOpenRouter))
	s.mux.Handle("POST /v1/responses", s.orSearch(responsesFormat{}, s.searchResponses))
	s.mux.Handle("POST /v1/messages", s.orSearch(anthropicFormat{}, s.searchAnthropic))
	s.mux.HandleFunc("GET /v1/models", func(w http.ResponseWriter, r *http.Request) {
		if r.Header.Get("Anthropic-Version") != "" {
			s.guarded(anthropicFormat{}, s.listAnthropic)(w, r)
		} else {
			s.guarded(chatFormat{}, s.listOpenAI)(w, r)
		}
	})
	s.mux.Handle("POST /v1/embeddings", s.answer(chatFormat{}, embedOpenAI))
	s.mux.Handle("POST /v1/images/generations", s.answer(chatFormat{}, paintOpenAI))
	s.mux.Handle("POST /v1/images", s.answer(chatFormat{}, paintOpenRouter))
	s.mux.HandleFunc("POST /v1beta/models/{call}", func(w http.ResponseWriter, r *http.Request) {
		switch _, method, _ := strings.Cut(r.PathValue("call"), ":"); method {
		case "batchEmbedContents":
			s.answer(geminiFormat{}, embedGemini)(w, r)
		case "generateContent":
			s.answer(geminiFormat{}, s.generateGemini)(w, r)
		default:
			s.complete(geminiFormat{})(w, r)
		}
	})
	s.mux.Handle("POST /api/embed", s.answer(ollamaFormat{}, embedOllama))
	s.mux.Handle("GET /v1beta/models", s.guarded(geminiFormat{}, s.listGemini))
	s.mux.Handle("POST /api/chat", s.complete(ollamaFormat{}))
	s.mux.Handle("GET /api/tags", s.guarded(ollamaFormat{}, s.listOllama))
	s.mux.Handle("POST /api/show", s.guarded(ollamaFormat{}, s.showOllama))
	s.mux.Handle("POST /api/pull", s.guarded(ollamaFormat{}, s.pullOllama))
}
