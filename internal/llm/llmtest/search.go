package llmtest

import (
	"bytes"
	"io"
	"net/http"
	"strings"
	"unicode/utf8"

	"github.com/tidwall/gjson"
)

// Page is a result of the provider's own web search.
type Page struct{ Title, URL, Text string }

// Find sets the pages that every search finds.
func (s *Server) Find(pages ...Page) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.pages = pages
}

// orSearch serves a model call, or a search if the request has one of the provider's search tools.
func (s *Server) orSearch(f format, search func(*Request) (object, *Rejection)) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		body, err := io.ReadAll(r.Body)
		if err != nil {
			return // the client is gone
		}
		r.Body = io.NopCloser(bytes.NewReader(body))
		if strings.Contains(gjson.GetBytes(body, "tools.0.type").Str, "web_search") {
			s.answer(f, search)(w, r)
		} else {
			s.complete(f)(w, r)
		}
	}
}

// search checks that the request has a query and names the tool as its format does.
func (s *Server) search(req *Request, queryPath, toolType string) ([]Page, *Rejection) {
	req.Messages = []Message{{Role: user, Text: textOf(req.get(queryPath))}}
	switch got := req.get("tools.0.type").Str; {
	case got != toolType:
		return nil, malformed("Invalid value: '%s' is not a type of tool.", got)
	case blank(req.Question()):
		return nil, malformed("Invalid 'messages': a message must have content.")
	case req.get("stream").Bool():
		return nil, malformed("This server does not stream a search.")
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.pages, nil
}

func (s *Server) searchResponses(req *Request) (object, *Rejection) {
	pages, rejection := s.search(req, "input.0.content", "web_search")
	text, citations := "", []object{}
	for _, p := range pages {
		text += p.Text + " "
		start := utf8.RuneCountInString(text)
		text += "([link](" + p.URL + "))"
		citations = append(citations, object{"type": "url_citation", "url": p.URL, "title": p.Title, "start_index": start, "end_index": utf8.RuneCountInString(text)})
		text += "\n\n"
	}
	return object{"status": "completed", "error": nil, "output": []object{
		{"type": "web_search_call", "status": "completed", "action": object{"type": "search"}},
		{"type": "message", "role": assistant, "content": []object{{"type": "output_text", "text": text, "annotations": citations}}},
	}}, rejection
}

func (s *Server) searchAnthropic(req *Request) (object, *Rejection) {
	pages, rejection := s.search(req, "messages.0.content", "web_search_20250305")
	if req.Header.Get("Anthropic-Version") == "" || req.get("max_tokens").Int() < 1 || req.get("tools.0.name").Str != "web_search" {
		return nil, malformed("anthropic-version, max_tokens and tools.0.name: Field required")
	}
	results, said := []object{}, []object{}
	for _, p := range pages {
		results = append(results, object{"type": "web_search_result", "url": p.URL, "title": p.Title, "encrypted_content": "c2VhbGVk"})
		citation := object{"type": "web_search_result_location", "url": p.URL, "title": p.Title, "cited_text": p.Text}
		said = append(said, object{"type": "text", "text": p.Text, "citations": []object{citation}})
	}
	used := []object{{"type": "server_tool_use", "name": "web_search"}, {"type": "web_search_tool_result", "content": results}}
	return object{"type": "message", "stop_reason": "end_turn", "content": append(used, said...)}, rejection
}

func (s *Server) searchOpenRouter(req *Request) (object, *Rejection) {
	pages, rejection := s.search(req, "messages.0.content", "openrouter:web_search")
	text, citations := "", []object{}
	for _, p := range pages {
		text = paragraphs(text, p.Text)
		citations = append(citations, object{"type": "url_citation", "url_citation": object{"url": p.URL, "title": p.Title, "content": p.Text}})
	}
	return object{"choices": []object{{"finish_reason": "stop", "message": object{"role": assistant, "content": text, "annotations": citations}}}}, rejection
}

// generateGemini serves a call that is not streamed, which is a search or a picture.
func (s *Server) generateGemini(req *Request) (object, *Rejection) {
	if !req.get("tools.0.googleSearch").IsObject() {
		return paintGemini(req)
	}
	pages, rejection := s.search(req, "contents.0.parts", "")
	var parts, chunks, supports []object
	for i, p := range pages {
		parts, chunks = append(parts, object{"text": p.Text}), append(chunks, object{"web": object{"uri": p.URL, "title": p.Title}})
		supports = append(supports, object{"segment": object{"text": p.Text}, "groundingChunkIndices": []int{i}})
	}
	return object{"candidates": []object{{"finishReason": "STOP", "content": object{"role": "model", "parts": parts},
		"groundingMetadata": object{"groundingChunks": chunks, "groundingSupports": supports}}}}, rejection
}
