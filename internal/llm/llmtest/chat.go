package llmtest

import (
	"net/http"

	"github.com/tidwall/gjson"
)

// chatFormat is OpenAI's chat completions, with DeepSeek's reasoning and OpenRouter's signatures.
type chatFormat struct{}

func (f chatFormat) decode(req *Request, opts Options) *Rejection {
	req.Model, req.temperature = req.get("model").String(), req.get("temperature").Exists()
	for _, tool := range req.get("tools.#.function").Array() {
		req.offer(tool, "parameters")
	}
	for i, m := range req.get("messages").Array() {
		text := textOf(m.Get("content"))
		switch role := m.Get("role").String(); role {
		case "system", "developer":
			req.System = paragraphs(req.System, text)
		case user:
			req.Messages = append(req.Messages, Message{Role: user, Text: text, Images: dataURLs(m.Get("content.#.image_url.url"))})
		case assistant:
			if r := f.decodeStep(req, m, i, opts); r != nil {
				return r
			}
		case "tool":
			if text == "" {
				return f.words(emptyContent, *req)
			}
			if !req.answer(m.Get("tool_call_id").String(), text, false) {
				return f.words(resultWithoutCall, *req)
			}
		default:
			return malformed("Invalid value: '%s'. Supported values are: 'system', 'assistant', 'user', 'tool', and 'developer'.", role)
		}
	}
	switch {
	case !req.get("stream").Bool():
		return malformed("This server only streams.")
	case req.get("tools").IsArray() && len(req.Tools) == 0:
		return malformed("Invalid 'tools': empty array. Expected an array with minimum length 1.")
	case opts.RefusesMaxTokens && req.get("max_tokens").Exists():
		return refused(http.StatusBadRequest, "unsupported_parameter", "Unsupported parameter: 'max_tokens' is not supported with this model. Use 'max_completion_tokens' instead.")
	case opts.RefusesStreamOptions && req.get("stream_options").Exists():
		return refused(http.StatusBadRequest, "unknown_parameter", "Unknown parameter: 'stream_options'.")
	}
	return nil
}

func (f chatFormat) decodeStep(req *Request, m gjson.Result, i int, opts Options) *Rejection {
	reasoning := m.Get("reasoning_content")
	step := Message{Role: assistant, Text: textOf(m.Get("content")), Reasoning: reasoning.String()}
	for _, d := range m.Get("reasoning_details").Array() {
		step.Reasoning, step.Signed = d.Get("text").String(), true
		if d.Get("signature").String() != signature(req.Model, step.Reasoning) {
			return f.words(alteredSignature, *req)
		}
	}
	for _, c := range m.Get("tool_calls").Array() {
		id := c.Get("id").String()
		if id == "" || len(id) > 40 {
			return malformed("Invalid 'messages[%d].tool_calls[0].id': expected a string of length 1 to 40, but got one of length %d.", i, len(id))
		}
		step.Calls = append(step.Calls, PastCall{ID: id, Name: c.Get("function.name").String(), Arguments: c.Get("function.arguments").Str})
	}
	req.Messages = append(req.Messages, step)
	switch {
	case opts.RequiresReasoningContent && reasoning.Type != gjson.String:
		return refused(http.StatusBadRequest, "", "The `reasoning_content` in the thinking mode must be passed back to the API.")
	case opts.ForbidsReasoningContent && reasoning.Exists():
		return refused(http.StatusBadRequest, "", "'messages.%d' : for 'role:assistant' the following must be satisfied[('messages.%d' : property 'reasoning_content' is unsupported)]", i, i)
	}
	return nil
}

func (chatFormat) words(fault fault, req Request) *Rejection {
	switch fault {
	case wrongKey:
		return refused(http.StatusUnauthorized, "invalid_api_key", "Incorrect API key provided: %s.", keyIn(req.Header))
	case unknownModel:
		return refused(http.StatusNotFound, "model_not_found", "The model `%s` does not exist or you do not have access to it.", req.Model)
	case overWindow:
		return refused(http.StatusBadRequest, "context_length_exceeded",
			"This model's maximum context length is %d tokens. However, your messages resulted in %d tokens. Please reduce the length of the messages.", req.window, req.Tokens())
	case temperatureSet:
		return refused(http.StatusBadRequest, "unsupported_parameter", "Unsupported parameter: 'temperature' is not supported with this model.")
	case toolsOffered:
		return refused(http.StatusBadRequest, "", "%s does not support tools", req.Model)
	case callWithoutResult:
		return malformed("An assistant message with 'tool_calls' must be followed by tool messages responding to each 'tool_call_id'.")
	case resultWithoutCall:
		return malformed("Invalid parameter: messages with role 'tool' must be a response to a preceding message with 'tool_calls'.")
	case badToolName:
		return malformed("Invalid 'function.name': string does not match pattern. Expected a string that matches the pattern '%s'.", toolName)
	case emptyContent:
		return malformed("Invalid 'messages': a message must have either content or tool_calls.")
	case missingSignature:
		return malformed("This model requires reasoning details to be preserved in each request.")
	default:
		return malformed("Invalid `signature` in `thinking` block")
	}
}

func (chatFormat) errorBody(r Rejection) any {
	body := object{"message": r.Message, "type": "invalid_request_error", "param": nil, "code": nil}
	if r.Status >= 500 {
		body["type"] = "server_error"
	}
	if r.Code != "" {
		body["code"] = r.Code
	}
	return object{"error": body}
}

func (chatFormat) stream(out *output, req Request, opts Options) (string, encoder) {
	return "text/event-stream", &chatEncoder{out: out, req: req, signs: opts.RequiresSignature, finish: "stop"}
}

type chatEncoder struct {
	out    *output
	req    Request
	signs  bool
	finish string
}

func (e *chatEncoder) chunk(choices []object, usage any) {
	e.out.data(object{"id": "chatcmpl-fake", "object": "chat.completion.chunk", "model": e.req.Model, "choices": choices, "usage": usage})
}

func (e *chatEncoder) delta(delta object) { e.chunk([]object{{"index": 0, "delta": delta}}, nil) }

func (e *chatEncoder) think(word string) {
	if !e.signs {
		e.delta(object{"reasoning_content": word})
		return
	}
	e.delta(object{"reasoning": word, "reasoning_details": []object{{"type": "reasoning.text", "index": 0, "text": word}}})
}

func (e *chatEncoder) thought(whole string) {
	if e.signs {
		e.delta(object{"reasoning_details": []object{{"type": "reasoning.text", "index": 0, "signature": signature(e.req.Model, whole)}}})
	}
}

func (e *chatEncoder) say(word string) { e.delta(object{"content": word}) }

func (e *chatEncoder) call(c sentCall) {
	e.finish = "tool_calls"
	e.delta(object{"tool_calls": []object{{"index": c.index, "id": c.id, "type": "function", "function": object{"name": c.name, "arguments": ""}}}})
	for _, piece := range halves(c.arguments) {
		e.delta(object{"tool_calls": []object{{"index": c.index, "function": object{"arguments": piece}}}})
	}
}

func (e *chatEncoder) fail(r Rejection) { e.out.data(chatFormat{}.errorBody(r)) }

func (e *chatEncoder) end(length bool, input, output int) {
	if length {
		e.finish = "length"
	}
	e.chunk([]object{{"index": 0, "delta": object{}, "finish_reason": e.finish}}, nil)
	if e.req.get("stream_options.include_usage").Bool() {
		e.chunk([]object{}, object{"prompt_tokens": input, "completion_tokens": output, "total_tokens": input + output})
	}
	e.out.write("data: [DONE]\n\n")
}

func (s *Server) listOpenAI(w http.ResponseWriter, _ *http.Request) {
	list := []object{}
	for _, id := range s.modelIDs() {
		model := object{"id": id, "object": "model", "owned_by": "llmtest"}
		if s.opts.ContextWindow > 0 {
			model["max_model_len"] = s.opts.ContextWindow // as vLLM does
		}
		list = append(list, model)
	}
	writeJSON(w, http.StatusOK, object{"object": "list", "data": list})
}
