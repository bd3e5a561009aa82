package llmtest

import (
	"cmp"
	"encoding/json"
	"net/http"
	"slices"
	"strings"

	"github.com/tidwall/gjson"
)

const (
	ollamaDefaultWindow = 4096
	ollamaTrainedWindow = 131072
)

// ollamaFormat is Ollama's own API.
type ollamaFormat struct{}

func (f ollamaFormat) decode(req *Request, opts Options) *Rejection {
	req.Model, req.temperature = req.get("model").String(), req.get("options.temperature").Exists()
	req.window = min(cmp.Or(int(req.get("options.num_ctx").Int()), ollamaDefaultWindow), cmp.Or(opts.ContextWindow, ollamaTrainedWindow))
	req.truncates = req.get("truncate").Type != gjson.False
	for _, tool := range req.get("tools.#.function").Array() {
		req.offer(tool, "parameters")
	}
	for _, m := range req.get("messages").Array() {
		message := Message{Role: m.Get("role").String(), Text: m.Get("content").String(), Reasoning: m.Get("thinking").String()}
		for _, data := range m.Get("images").Array() {
			message.Images = append(message.Images, readImage("", data.Str))
		}
		for _, c := range m.Get("tool_calls").Array() {
			message.Calls = append(message.Calls, PastCall{ID: c.Get("id").String(), Name: c.Get("function.name").String(), Arguments: c.Get("function.arguments").Raw})
		}
		switch message.Role {
		case "system":
			req.System = paragraphs(req.System, message.Text)
		case "tool":
			if !req.answer(cmp.Or(m.Get("tool_call_id").String(), m.Get("tool_name").String()), message.Text, false) {
				return f.words(resultWithoutCall, *req)
			}
		default:
			req.Messages = append(req.Messages, message)
		}
	}
	return nil
}

func (ollamaFormat) words(fault fault, req Request) *Rejection {
	switch fault {
	case wrongKey:
		return refused(http.StatusUnauthorized, "", "unauthorized")
	case unknownModel:
		return refused(http.StatusNotFound, "", "model '%s' not found", req.Model)
	case overWindow:
		return refused(http.StatusBadRequest, "", "the input length exceeds the context length")
	case missingSignature:
		return nil // Ollama has none
	}
	return chatFormat{}.words(fault, req)
}

func (ollamaFormat) errorBody(r Rejection) any { return object{"error": r.Message} }

func (ollamaFormat) stream(out *output, _ Request, _ Options) (string, encoder) {
	return "application/x-ndjson", ollamaEncoder{out}
}

type ollamaEncoder struct{ out *output }

func (e ollamaEncoder) line(v object) { e.out.write("%s\n", encode(v)) }

func (e ollamaEncoder) message(field string, value any) {
	message := object{"role": assistant, "content": ""}
	message[field] = value
	e.line(object{"message": message, "done": false})
}

func (e ollamaEncoder) think(word string) { e.message("thinking", word) }
func (e ollamaEncoder) thought(string)    {}
func (e ollamaEncoder) say(word string)   { e.message("content", word) }
func (e ollamaEncoder) fail(r Rejection)  { e.line(object{"error": r.Message}) }

// call sends a call whole or not at all.
func (e ollamaEncoder) call(c sentCall) {
	if !c.partial {
		e.message("tool_calls", []object{{"id": c.id, "function": object{"index": c.index, "name": c.name, "arguments": c.object()}}})
	}
}

func (e ollamaEncoder) end(length bool, input, output int) {
	reason := "stop"
	if length {
		reason = "length"
	}
	e.line(object{"message": object{"role": assistant, "content": ""}, "done": true, "done_reason": reason, "prompt_eval_count": input, "eval_count": output})
}

func (s *Server) listOllama(w http.ResponseWriter, _ *http.Request) {
	list := []object{}
	for _, id := range s.modelIDs() {
		list = append(list, object{"name": id, "model": id})
	}
	writeJSON(w, http.StatusOK, object{"models": list})
}

func namedModel(r *http.Request) string {
	var body struct{ Model string }
	_ = json.NewDecoder(r.Body).Decode(&body) // no name is not found
	return body.Model
}

func (s *Server) showOllama(w http.ResponseWriter, r *http.Request) {
	model := namedModel(r)
	if !slices.Contains(s.modelIDs(), model) {
		writeJSON(w, http.StatusNotFound, object{"error": "model '" + model + "' not found"})
		return
	}
	capabilities := []string{"completion", "tools"}
	if s.opts.NoTools {
		capabilities = capabilities[:1]
	}
	if embeds(model) {
		capabilities = []string{"embedding"}
	} else if strings.Contains(model, "image") {
		capabilities = []string{"image"}
	}
	info := object{"general.architecture": "fake", "fake.context_length": cmp.Or(s.opts.ContextWindow, ollamaTrainedWindow)}
	writeJSON(w, http.StatusOK, object{"capabilities": capabilities, "model_info": info})
}

// pullOllama installs any model whose name does not hold "missing".
func (s *Server) pullOllama(w http.ResponseWriter, r *http.Request) {
	model, e := namedModel(r), ollamaEncoder{&output{w: w, ctx: r.Context()}}
	w.Header().Set("Content-Type", "application/x-ndjson")
	e.line(object{"status": "pulling manifest"})
	if model == "" || strings.Contains(model, "missing") {
		e.fail(Rejection{Message: "pull model manifest: file does not exist"})
		return
	}
	for completed := 0; completed <= 1000; completed += 500 {
		e.line(object{"status": "pulling 0123456789ab", "completed": completed, "total": 1000})
	}
	s.mu.Lock()
	if !slices.Contains(s.models, model) {
		s.models = append(s.models, model)
	}
	s.mu.Unlock()
	e.line(object{"status": "success"})
}
