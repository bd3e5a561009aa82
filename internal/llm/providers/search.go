package providers

import (
	"context"
	"encoding/json"
	"slices"
	"strings"

	"github.com/tidwall/gjson"
	"google.golang.org/genai"

	"github.com/parley-chat/parley/internal/chat"
	"github.com/parley-chat/parley/internal/llm"
	"github.com/parley-chat/parley/internal/llm/anthropic"
)

const searchPrompt = "Search the web for the query below, and report briefly what the best pages say, citing each. Do not answer from memory.\n\nQuery: "

// Searches reports whether that kind of provider has a web search of its own.
func Searches(providerKind string) bool {
	return slices.Contains([]string{kindResponses, kindAnthropic, kindGemini, kindOpenRouter}, providerKind)
}

// findings are read loosely, since most of a provider's answer is of no use here.
type findings struct {
	pages   []chat.Source
	summary string
}

func (f *findings) add(page gjson.Result, urlKey, text string) {
	f.pages = append(f.pages, chat.Source{Title: page.Get("title").Str, URL: page.Get(urlKey).Str, Text: strings.TrimSpace(text)})
}

func (s services) Search(ctx context.Context, model, query string) ([]chat.Source, string, error) {
	var answer json.RawMessage
	var read func(gjson.Result) (findings, error)
	var err error
	messages := []object{{"role": "user", "content": searchPrompt + query}}
	switch s.kind {
	case kindAnthropic:
		tools := []object{{"type": "web_search_20250305", "name": "web_search", "max_uses": 2}}
		read, err = anthropicFindings, anthropic.Message(ctx, s.conn, object{"model": model, "max_tokens": 4096, "messages": messages, "tools": tools}, &answer)
	case kindGemini:
		body := object{"contents": genai.Text(searchPrompt + query), "tools": []genai.Tool{{GoogleSearch: &genai.GoogleSearch{}}}}
		read, err = geminiFindings, s.conn.JSON(ctx, geminiPath(model, "generateContent"), body, &answer)
	case kindOpenRouter:
		body := object{"model": model, "messages": messages, "tools": []object{{"type": "openrouter:web_search"}}}
		read, err = openRouterFindings, s.conn.JSON(ctx, "/chat/completions", body, &answer)
	default:
		body := object{"model": model, "input": messages, "store": false, "tools": []object{{"type": "web_search"}}, "tool_choice": "required"}
		read, err = responsesFindings, s.conn.JSON(ctx, "/responses", body, &answer)
	}
	var found findings
	if failure := gjson.GetBytes(answer, "error.message"); err == nil && failure.Exists() { // inside a 200
		err = &llm.Error{Message: failure.String()}
	} else if err == nil {
		found, err = read(gjson.ParseBytes(answer))
	}
	return found.pages, found.summary, s.conn.Explain(ctx, err)
}

func responsesFindings(answer gjson.Result) (f findings, _ error) {
	for _, content := range answer.Get(`output.#(type=="message")#.content|@flatten`).Array() {
		text := []rune(content.Get("text").Str)
		f.summary += string(text)
		// A citation marks a link that follows the words which it supports.
		from := 0
		for _, citation := range content.Get(`annotations.#(type=="url_citation")#`).Array() {
			to := min(max(int(citation.Get("start_index").Int()), from), len(text))
			said := strings.TrimSpace(string(text[from:to]))
			f.add(citation, "url", said[strings.LastIndexByte(said, '\n')+1:])
			from = min(max(int(citation.Get("end_index").Int()), to), len(text))
		}
	}
	return f, nil
}

func anthropicFindings(answer gjson.Result) (f findings, _ error) {
	for _, block := range answer.Get(`content.#(type=="text")#`).Array() {
		f.summary += block.Get("text").Str
		for _, citation := range block.Get("citations").Array() {
			f.add(citation, "url", citation.Get("cited_text").Str)
		}
	}
	var failure string
	for _, results := range answer.Get(`content.#(type=="web_search_tool_result")#.content`).Array() {
		if !results.IsArray() {
			failure = results.Get("error_code").Str
			continue
		}
		for _, page := range results.Array() {
			f.add(page, "url", "") // its text is encrypted
		}
	}
	if failure != "" && len(f.pages) == 0 {
		return f, &llm.Error{Message: "The provider's search failed: " + failure}
	}
	return f, nil
}

func geminiFindings(answer gjson.Result) (f findings, _ error) {
	candidate := answer.Get("candidates.0")
	for _, part := range candidate.Get("content.parts").Array() {
		if !part.Get("thought").Bool() {
			f.summary += part.Get("text").Str
		}
	}
	supported := map[int64]string{}
	for _, support := range candidate.Get("groundingMetadata.groundingSupports").Array() {
		for _, index := range support.Get("groundingChunkIndices").Array() {
			supported[index.Int()] += " " + support.Get("segment.text").Str
		}
	}
	for i, chunk := range candidate.Get("groundingMetadata.groundingChunks").Array() {
		f.add(chunk.Get("web"), "uri", supported[int64(i)])
	}
	return f, nil
}

func openRouterFindings(answer gjson.Result) (f findings, _ error) {
	message := answer.Get("choices.0.message")
	f.summary = message.Get("content").Str
	for _, citation := range message.Get("annotations.#.url_citation").Array() {
		f.add(citation, "url", citation.Get("content").Str)
	}
	return f, nil
}
