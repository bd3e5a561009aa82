// Package oauthtest is a strict OAuth server in front of a service. It checks
// PKCE and the resource, and ends a grant whose refresh token is used twice.
package oauthtest

import (
	"crypto/rand"
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/url"
	"strings"
	"sync"
	"testing"
	"time"

	"golang.org/x/oauth2"
)

// The client that needs no registration.
const (
	ClientID     = "given-client"
	ClientSecret = "given-client-secret"
)

type object = map[string]any

// Server serves the protected service at URL + "/service", and its own endpoints beside it.
type Server struct {
	URL string

	mu        sync.Mutex
	lifetime  time.Duration
	secrets   map[string]string // by client
	codes     map[string]url.Values
	grants    []*grant
	refreshes int
	down      bool
}

type grant struct {
	asked           url.Values
	access, refresh string
	spent           map[string]bool
	expiry          time.Time
}

// Start serves on loopback until the test ends. The service finds the number of the sign-in in the header X-Grant.
func Start(t testing.TB, lifetime time.Duration, service http.Handler) *Server {
	s := &Server{lifetime: lifetime, secrets: map[string]string{ClientID: ClientSecret}, codes: map[string]url.Values{}}
	mux := http.NewServeMux()
	answer := func(pattern string, handle func(*http.Request) object) {
		mux.HandleFunc(pattern, func(w http.ResponseWriter, r *http.Request) {
			s.mu.Lock()
			defer s.mu.Unlock()
			if s.down {
				w.WriteHeader(http.StatusServiceUnavailable)
				return
			}
			body := handle(r)
			if w.Header().Set("Content-Type", "application/json"); body["error"] != nil {
				w.WriteHeader(http.StatusBadRequest)
			}
			_ = json.NewEncoder(w).Encode(body)
		})
	}
	answer("GET /about", func(*http.Request) object {
		return object{"resource": s.URL + "/service", "authorization_servers": []string{s.URL}, "scopes_supported": []string{"read"}}
	})
	answer("GET /.well-known/oauth-authorization-server", func(*http.Request) object {
		return object{
			"issuer": s.URL, "authorization_endpoint": s.URL + "/authorize", "token_endpoint": s.URL + "/token",
			"registration_endpoint": s.URL + "/register", "code_challenge_methods_supported": []string{"S256"},
		}
	})
	answer("POST /register", func(*http.Request) object {
		id := rand.Text()
		s.secrets[id] = rand.Text()
		return object{"client_id": id, "client_secret": s.secrets[id]}
	})
	answer("POST /token", s.token)
	mux.HandleFunc("GET /authorize", s.authorize)
	mux.Handle("/service", s.protect(service))
	mux.Handle("/service/", s.protect(service))
	server := httptest.NewServer(mux)
	s.URL = server.URL
	t.Cleanup(func() { _ = server.Config.Close() })
	return s
}

// authorize has the user agree at once.
func (s *Server) authorize(w http.ResponseWriter, r *http.Request) {
	s.mu.Lock()
	defer s.mu.Unlock()
	asked, code := r.URL.Query(), rand.Text()
	s.codes[code] = asked
	http.Redirect(w, r, asked.Get("redirect_uri")+"?"+url.Values{"code": {code}, "state": {asked.Get("state")}}.Encode(), http.StatusFound)
}

func (s *Server) token(r *http.Request) object {
	id, secret, _ := r.BasicAuth()
	if secret == "" || s.secrets[id] != secret {
		return object{"error": "invalid_client"}
	}
	var g *grant
	if asked, ok := s.codes[r.FormValue("code")]; ok {
		delete(s.codes, r.FormValue("code"))
		if asked.Get("code_challenge") == oauth2.S256ChallengeFromVerifier(r.FormValue("code_verifier")) && asked.Get("redirect_uri") == r.FormValue("redirect_uri") {
			g = &grant{asked: asked, spent: map[string]bool{}}
			s.grants = append(s.grants, g)
		}
	} else if given := r.FormValue("refresh_token"); given != "" {
		s.refreshes++
		for _, known := range s.grants {
			if known.spent[given] {
				known.access, known.refresh = "", ""
			} else if known.refresh == given {
				g, known.spent[given] = known, true
			}
		}
	}
	if g == nil || g.asked.Get("client_id") != id || g.asked.Get("resource") != r.FormValue("resource") {
		return object{"error": "invalid_grant"}
	}
	g.access, g.refresh, g.expiry = "access-"+rand.Text(), "refresh-"+rand.Text(), time.Now().Add(s.lifetime)
	return object{"access_token": g.access, "refresh_token": g.refresh, "token_type": "Bearer", "expires_in": int(s.lifetime.Seconds())}
}

func (s *Server) protect(service http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		r.Header.Del("X-Grant")
		s.mu.Lock()
		for i, g := range s.grants {
			if g.access != "" && g.access == strings.TrimPrefix(r.Header.Get("Authorization"), "Bearer ") && time.Now().Before(g.expiry) {
				r.Header.Set("X-Grant", fmt.Sprint(i+1))
			}
		}
		s.mu.Unlock()
		if r.Header.Get("X-Grant") == "" {
			w.Header().Set("WWW-Authenticate", `Bearer resource_metadata="`+s.URL+`/about"`)
			w.WriteHeader(http.StatusUnauthorized)
			return
		}
		service.ServeHTTP(w, r)
	})
}

// Counts words what has happened, as in "1 sign-ins, 2 refreshes".
func (s *Server) Counts() string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return fmt.Sprintf("%d sign-ins, %d refreshes", len(s.grants), s.refreshes)
}

// Expired reports whether the newest sign-in's access token has run out.
func (s *Server) Expired() bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return time.Now().After(s.grants[len(s.grants)-1].expiry)
}

// Revoke ends every access token before its time, and with refreshToo every grant.
func (s *Server) Revoke(refreshToo bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, g := range s.grants {
		if g.access = ""; refreshToo {
			g.refresh = ""
		}
	}
}

// SetDown has the server's own endpoints answer 503.
func (s *Server) SetDown(down bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.down = down
}

// Agree visits a sign-in address as a browser would, and gives where it is sent back to.
func Agree(address string) (*url.URL, error) {
	req, err := http.NewRequest(http.MethodGet, address, nil)
	if err != nil {
		return nil, err
	}
	resp, err := http.DefaultTransport.RoundTrip(req)
	if err != nil {
		return nil, err
	}
	defer resp.Body.Close()
	return resp.Location()
}
