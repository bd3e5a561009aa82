package llmtest

import (
	"cmp"
	"io"
	"net/http"
	"slices"
	"strings"
)

// SideRequests gives every request for embeddings, a picture or a search so
// far, oldest first. Its texts, prompt or query are its Messages.
func (s *Server) SideRequests() []Request {
	s.mu.Lock()
	defer s.mu.Unlock()
	return append([]Request{}, s.side...)
}

// answer serves a route whose answer is one JSON document.
func (s *Server) answer(f format, serve func(*Request) (object, *Rejection)) http.HandlerFunc {
	return s.guarded(f, func(w http.ResponseWriter, r *http.Request) {
		body, err := io.ReadAll(r.Body)
		if err != nil {
			return // the client is gone
		}
		req := Request{Path: r.URL.Path, Body: body, Header: r.Header}
		inPath, _, _ := strings.Cut(r.PathValue("call"), ":")
		req.Model = cmp.Or(inPath, req.get("model").Str)
		answer, rejection := serve(&req)
		if s.opts.Models != nil && !slices.Contains(s.modelIDs(), req.Model) {
			rejection = f.words(unknownModel, req)
		}
		req.Rejected = rejection != nil
		s.mu.Lock()
		s.side = append(s.side, req)
		if req.Rejected {
			s.rejections = append(s.rejections, *rejection)
		}
		s.mu.Unlock()
		if req.Rejected {
			writeJSON(w, rejection.Status, f.errorBody(*rejection))
			return
		}
		writeJSON(w, http.StatusOK, answer)
	})
}
