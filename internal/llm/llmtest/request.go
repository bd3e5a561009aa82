package llmtest

import (
	"encoding/json"
	"net/http"
	"slices"
	"strings"

	"github.com/tidwall/gjson"
)

const user, assistant = "user", "assistant"

// Request is a model call, decoded from whichever format it came in.
type Request struct {
	Model    string          `json:"model"`
	System   string          `json:"system"`
	Messages []Message       `json:"messages"`
	Tools    []Tool          `json:"tools"`
	Path     string          `json:"path"`
	Body     json.RawMessage `json:"body"`
	Header   http.Header     `json:"header"`
	Rejected bool            `json:"rejected"`

	temperature bool // it sets one
	window      int  // what it asks for, where a request can
	truncates   bool // it lets the server drop what does not fit, without a word
}

// Message is a turn of the "user", or a step of the "assistant" with the results of its calls.
type Message struct {
	Role      string     `json:"role"`
	Text      string     `json:"text"`
	Reasoning string     `json:"reasoning,omitempty"`
	Signed    bool       `json:"signed,omitempty"` // it brought back a good signature
	Images    []Image    `json:"images,omitempty"`
	Calls     []PastCall `json:"calls,omitempty"`
}

// PastCall is a tool call in a request's history.
type PastCall struct {
	ID        string `json:"id"`
	Name      string `json:"name"`
	Arguments string `json:"arguments"`
	Result    string `json:"result"`
	IsError   bool   `json:"isError,omitempty"` // only some formats can say

	answered bool
}

// Tool is a tool that a request offers.
type Tool struct {
	Name        string          `json:"name"`
	Description string          `json:"description"`
	Schema      json.RawMessage `json:"schema"`
}

// Question gives the text of the last user message.
func (r Request) Question() string {
	if i := r.lastUser(); i >= 0 {
		return r.Messages[i].Text
	}
	return ""
}

// Step counts the assistant messages after the question.
func (r Request) Step() int { return len(r.turn()) }

// LastResult gives the newest tool result in the history.
func (r Request) LastResult() string {
	for _, m := range slices.Backward(r.Messages) {
		if len(m.Calls) > 0 {
			return m.Calls[len(m.Calls)-1].Result
		}
	}
	return ""
}

// Tokens counts the request's text at four bytes to a token.
func (r Request) Tokens() int {
	size := len(r.System)
	for _, m := range r.Messages {
		size += len(m.Text) + len(m.Reasoning)
		for _, c := range m.Calls {
			size += len(c.Name) + len(c.Arguments) + len(c.Result)
		}
	}
	for _, t := range r.Tools {
		size += len(t.Name) + len(t.Description) + len(t.Schema)
	}
	return size / 4
}

func (r Request) turn() []Message { return r.Messages[r.lastUser()+1:] }

func (r Request) lastUser() int {
	for i, m := range slices.Backward(r.Messages) {
		if m.Role == user {
			return i
		}
	}
	return -1
}

func (r Request) get(path string) gjson.Result { return gjson.GetBytes(r.Body, path) }

// answer gives a result to the first open call of the last message that has
// this id, or this name in a format without ids. It reports whether there was one.
func (r *Request) answer(key, result string, isError bool) bool {
	if len(r.Messages) == 0 {
		return false
	}
	calls := r.Messages[len(r.Messages)-1].Calls
	i := slices.IndexFunc(calls, func(c PastCall) bool { return !c.answered && (c.ID == key || c.ID == "" && c.Name == key) })
	if i >= 0 {
		calls[i].Result, calls[i].IsError, calls[i].answered = result, isError, true
	}
	return i >= 0
}

func (r *Request) offer(tool gjson.Result, schemaKey string) {
	t := Tool{Name: tool.Get("name").String(), Description: tool.Get("description").String()}
	if schema := tool.Get(schemaKey); schema.Exists() {
		t.Schema = json.RawMessage(schema.Raw)
	}
	r.Tools = append(r.Tools, t)
}

// textOf reads content that is a string or a list of parts with text.
func textOf(content gjson.Result) string {
	if !content.IsArray() {
		return content.String()
	}
	var text string
	for _, part := range content.Array() {
		text = paragraphs(text, part.Get("text").String())
	}
	return text
}

func paragraphs(a, b string) string {
	if a == "" || b == "" {
		return a + b
	}
	return a + "\n\n" + b
}

func blank(text string) bool { return strings.TrimSpace(text) == "" }
