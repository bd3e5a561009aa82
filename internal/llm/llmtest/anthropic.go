package llmtest

import (
	"bytes"
	"net/http"
	"regexp"

	"github.com/tidwall/gjson"
)

var toolUseID = regexp.MustCompile(`^[a-zA-Z0-9_-]+$`)

// anthropicFormat is Anthropic's Messages.
type anthropicFormat struct{}

func (f anthropicFormat) decode(req *Request, _ Options) *Rejection {
	req.Model, req.System, req.temperature = req.get("model").String(), textOf(req.get("system")), req.get("temperature").Exists()
	for _, tool := range req.get("tools").Array() {
		req.offer(tool, "input_schema")
	}
	ids := map[string]bool{}
	for _, m := range req.get("messages").Array() {
		if r := f.decodeMessage(req, m, ids); r != nil {
			return r
		}
	}
	thinking, budget, turn := req.get("thinking.type").String(), req.get("thinking.budget_tokens").Int(), req.turn()
	switch {
	case req.get("max_tokens").Int() < 1:
		return malformed("max_tokens: Field required")
	case bytes.Count(req.Body, []byte(`"cache_control":`)) > 4:
		return malformed("A maximum of 4 blocks with cache_control may be provided.")
	case len(turn) > 0 && len(turn[len(turn)-1].Calls) == 0:
		return malformed("This model does not support assistant message prefill. The conversation must end with a user message.")
	case req.get("temperature").Float() > 1:
		return malformed("temperature: range: 0..1")
	case thinking != "" && req.temperature:
		return malformed("`temperature` may only be set to 1 when thinking is enabled.")
	case thinking == "enabled" && (budget < 1024 || budget >= req.get("max_tokens").Int()):
		return malformed("`max_tokens` must be greater than `thinking.budget_tokens`, which must be at least 1024.")
	case thinking == "enabled" && len(turn) > 0 && !turn[0].Signed:
		return f.words(missingSignature, *req)
	}
	return nil
}

func (f anthropicFormat) decodeMessage(req *Request, m gjson.Result, ids map[string]bool) *Rejection {
	message, results := Message{Role: m.Get("role").String()}, false
	for _, block := range m.Get("content").Array() {
		switch id := block.Get("id").String(); block.Get("type").String() {
		case "thinking":
			message.Reasoning, message.Signed = block.Get("thinking").String(), true
			if block.Get("signature").String() != signature(req.Model, message.Reasoning) {
				return f.words(alteredSignature, *req)
			}
		case "image":
			message.Images = append(message.Images, readImage(block.Get("source.media_type").Str, block.Get("source.data").Str))
		case "tool_use":
			if !toolUseID.MatchString(id) || ids[id] {
				return malformed("`tool_use` ids must be unique and match the pattern '%s'", toolUseID)
			}
			ids[id] = true
			message.Calls = append(message.Calls, PastCall{ID: id, Name: block.Get("name").String(), Arguments: block.Get("input").Raw})
		case "tool_result":
			result := textOf(block.Get("content"))
			if result == "" {
				return f.words(emptyContent, *req)
			}
			// Results must come before any text.
			if results = true; message.Text != "" || !req.answer(block.Get("tool_use_id").String(), result, block.Get("is_error").Bool()) {
				return f.words(resultWithoutCall, *req)
			}
		default:
			text := block.Str + block.Get("text").String() // content may be a bare string
			if blank(text) {
				return f.words(emptyContent, *req)
			}
			message.Text = paragraphs(message.Text, text)
		}
	}
	if !results || message.Text != "" || len(message.Images) > 0 {
		req.Messages = append(req.Messages, message)
	}
	return nil
}

func (anthropicFormat) words(fault fault, req Request) *Rejection {
	switch fault {
	case wrongKey:
		return refused(http.StatusUnauthorized, "authentication_error", "invalid x-api-key")
	case unknownModel:
		return refused(http.StatusNotFound, "not_found_error", "model: %s", req.Model)
	case overWindow:
		return refused(http.StatusBadRequest, "", "prompt is too long: %d tokens > %d maximum", req.Tokens(), req.window)
	case temperatureSet:
		return refused(http.StatusBadRequest, "", "`temperature` is deprecated for this model.")
	case callWithoutResult:
		return malformed("`tool_use` ids were found without `tool_result` blocks immediately after.")
	case resultWithoutCall:
		return malformed("unexpected `tool_use_id` found in `tool_result` blocks.")
	case emptyContent:
		return malformed("messages: text content blocks must contain non-whitespace text")
	case missingSignature:
		return malformed("Expected `thinking` or `redacted_thinking`, but found `tool_use`. When `thinking` is enabled, a final `assistant` message must start with a thinking block.")
	}
	return chatFormat{}.words(fault, req)
}

func (anthropicFormat) errorBody(r Rejection) any {
	switch {
	case r.Code != "":
	case r.Status >= 500:
		r.Code = "api_error"
	default:
		r.Code = "invalid_request_error"
	}
	return object{"type": "error", "error": object{"type": r.Code, "message": r.Message}}
}

func (anthropicFormat) stream(out *output, req Request, opts Options) (string, encoder) {
	return "text/event-stream", &anthropicEncoder{out: out, req: req, signs: opts.RequiresSignature || req.get("thinking").Exists(), index: -1, reason: "end_turn"}
}

type anthropicEncoder struct {
	out          *output
	req          Request
	signs        bool
	index        int
	open, reason string
}

// block closes the open block, if there is one, and starts the next, if there is one.
func (e *anthropicEncoder) block(typ string, block object) {
	if e.index < 0 {
		e.out.event("message_start", object{"message": object{"role": assistant, "usage": object{"input_tokens": e.req.Tokens(), "output_tokens": 1}}})
	} else {
		e.out.event("content_block_stop", object{"index": e.index})
	}
	if e.index, e.open = e.index+1, typ; block != nil {
		block["type"] = typ
		e.out.event("content_block_start", object{"index": e.index, "content_block": block})
	}
}

// more adds to a block of text or thinking, starting it if need be.
func (e *anthropicEncoder) more(typ, field, text string) {
	if e.open != typ {
		e.block(typ, object{typ: ""})
	}
	e.out.event("content_block_delta", object{"index": e.index, "delta": object{"type": field + "_delta", field: text}})
}

func (e *anthropicEncoder) think(word string) { e.more("thinking", "thinking", word) }

func (e *anthropicEncoder) thought(whole string) {
	if whole != "" || e.signs {
		e.more("thinking", "signature", signature(e.req.Model, whole))
	}
}

func (e *anthropicEncoder) say(word string) { e.more("text", "text", word) }

func (e *anthropicEncoder) call(c sentCall) {
	e.reason = "tool_use"
	e.block("tool_use", object{"id": c.id, "name": c.name, "input": object{}})
	for _, piece := range halves(c.arguments) {
		e.out.event("content_block_delta", object{"index": e.index, "delta": object{"type": "input_json_delta", "partial_json": piece}})
	}
}

func (e *anthropicEncoder) fail(r Rejection) {
	e.out.event("error", object{"error": object{"type": "overloaded_error", "message": r.Message}})
}

func (e *anthropicEncoder) end(length bool, _, output int) {
	if length {
		e.reason = "max_tokens"
	}
	e.block("", nil)
	e.out.event("message_delta", object{"delta": object{"stop_reason": e.reason}, "usage": object{"output_tokens": output}})
	e.out.event("message_stop", object{})
}

func (s *Server) listAnthropic(w http.ResponseWriter, _ *http.Request) {
	list := []object{}
	for _, id := range s.modelIDs() {
		list = append(list, object{"type": "model", "id": id, "display_name": id, "max_input_tokens": s.opts.ContextWindow})
	}
	writeJSON(w, http.StatusOK, object{"data": list, "has_more": false})
}
