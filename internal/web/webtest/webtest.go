// Package webtest is a small web for tests: a site, and strict fakes of the
// search services, whose results are the site's pages.
package webtest

import (
	"encoding/json"
	"image"
	"image/png"
	"io"
	"net/http"
	"net/http/httptest"
	"strconv"
	"strings"
	"sync"
	"testing"
)

// Key is the API key that Brave and Tavily want.
const Key = "the-search-key"

// Tides is the page that every search finds first, at /tides.
const Tides = `<!doctype html><title>Tide tables</title><meta property="og:image" content="/wave.png">
<nav><a href="/about#team">About</a></nav>
<main><h1>Tides</h1><p>High water at the harbour is at noon. See <a href="moon">the moon</a>.</p></main>`

// Server is the site. The services are under URL+"/searxng", "/brave" and "/tavily".
type Server struct {
	URL, Host string
	*http.ServeMux

	mu   sync.Mutex
	seen []*http.Request
}

type object = map[string]any

// Start serves on loopback until the test ends.
func Start(t testing.TB) *Server {
	s := &Server{ServeMux: http.NewServeMux()}
	s.Serve("/tides", "text/html; charset=utf-8", Tides)
	s.HandleFunc("GET /wave.png", func(w http.ResponseWriter, _ *http.Request) {
		_ = png.Encode(w, image.NewGray(image.Rect(0, 0, 64, 48)))
	})
	s.HandleFunc("GET /searxng/search", s.searXNG)
	s.HandleFunc("GET /brave/res/v1/web/search", s.brave)
	s.HandleFunc("POST /tavily/search", s.tavily)
	listener := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		s.mu.Lock()
		s.seen = append(s.seen, r)
		s.mu.Unlock()
		s.ServeHTTP(w, r)
	}))
	t.Cleanup(listener.Close)
	s.URL, s.Host = listener.URL, strings.TrimPrefix(listener.URL, "http://")
	return s
}

// Serve adds a page to the site.
func (s *Server) Serve(path, contentType, body string) {
	s.HandleFunc("GET "+path, func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", contentType)
		_, _ = io.WriteString(w, body)
	})
}

// Requests gives the requests so far, without their bodies.
func (s *Server) Requests() []*http.Request {
	s.mu.Lock()
	defer s.mu.Unlock()
	return append([]*http.Request{}, s.seen...)
}

// results has one good page, and then what a search may also hold.
func (s *Server) results(textKey, text, imageKey string, image any) []object {
	good := object{"title": "Tide tables", "url": s.URL + "/tides", textKey: text, imageKey: image}
	return []object{good, good, {"title": "A script", "url": "javascript:alert(1)"}}
}

func send(w http.ResponseWriter, status int, body object) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(body)
}

func (s *Server) searXNG(w http.ResponseWriter, r *http.Request) {
	switch query := r.FormValue("q"); {
	case r.FormValue("format") != "json":
		_, _ = io.WriteString(w, "<!doctype html>")
	case query == "":
		send(w, http.StatusBadRequest, object{"error": "No query"})
	default:
		send(w, http.StatusOK, object{"query": query, "unresponsive_engines": [][]string{{"google", "timeout"}},
			"results": s.results("content", "Ebb & flow.", "thumbnail", s.URL+"/wave.png")})
	}
}

func (s *Server) brave(w http.ResponseWriter, r *http.Request) {
	refuse := func(code, detail string) {
		send(w, http.StatusUnprocessableEntity, object{"type": "ErrorResponse", "error": object{"status": 422, "code": code, "detail": detail}})
	}
	query, text := r.FormValue("q"), "<strong>Ebb</strong> &amp; flow."
	if r.FormValue("text_decorations") == "false" {
		text = "Ebb &amp; flow."
	}
	switch count, _ := strconv.Atoi(r.FormValue("count")); {
	case r.Header.Get("X-Subscription-Token") != Key:
		refuse("SUBSCRIPTION_TOKEN_INVALID", "The provided subscription token is invalid.")
	case r.Header.Get("Accept") != "application/json" || query == "" || len(query) > 400 || count > 20:
		refuse("VALIDATION", "Unable to validate request parameter(s)")
	default:
		results := s.results("description", text, "thumbnail", object{"src": s.URL + "/small.png", "original": s.URL + "/wave.png"})
		send(w, http.StatusOK, object{"type": "search", "query": object{"original": query}, "web": object{"results": results}})
	}
}

func (s *Server) tavily(w http.ResponseWriter, r *http.Request) {
	var asked struct {
		Query  string `json:"query"`
		Max    int    `json:"max_results"`
		Images bool   `json:"include_images"`
	}
	body := json.NewDecoder(r.Body)
	body.DisallowUnknownFields()
	switch err := body.Decode(&asked); {
	case r.Header.Get("Authorization") != "Bearer "+Key:
		send(w, http.StatusUnauthorized, object{"detail": object{"error": "Unauthorized: missing or invalid API key."}})
	case err != nil || r.Header.Get("Content-Type") != "application/json" || asked.Query == "" || len(asked.Query) > 400 || asked.Max > 20:
		send(w, http.StatusBadRequest, object{"detail": object{"error": "Invalid request."}})
	default:
		images := []string{}
		if asked.Images {
			images = append(images, s.URL+"/wave.png")
		}
		send(w, http.StatusOK, object{"query": asked.Query, "images": images, "results": s.results("content", "Ebb & flow.", "images", images)})
	}
}
