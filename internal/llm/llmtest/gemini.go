package llmtest

import (
	"cmp"
	"net/http"
	"path"
	"strings"

	"github.com/tidwall/gjson"
)

// geminiFormat is Google's generateContent.
type geminiFormat struct{}

func (f geminiFormat) decode(req *Request, _ Options) *Rejection {
	req.Model = strings.TrimSuffix(path.Base(req.Path), ":streamGenerateContent")
	req.System, req.temperature = textOf(req.get("systemInstruction.parts")), req.get("generationConfig.temperature").Exists()
	for _, tool := range req.get("tools.0.functionDeclarations").Array() {
		if strings.Contains(tool.Get("parameters").Raw, `"$`) {
			return malformed(`Invalid JSON payload received. Unknown name "$ref" at 'tools[0].function_declarations[0].parameters': Cannot find field.`)
		}
		req.offer(tool, "parametersJsonSchema")
	}
	for _, content := range req.get("contents").Array() {
		if r := f.decodeContent(req, content); r != nil {
			return r
		}
	}
	if len(req.Messages) > 0 && len(req.Messages[0].Calls) > 0 {
		return malformed("Please ensure that function call turn comes immediately after a user turn or after a function response turn.")
	}
	if strings.HasPrefix(req.Model, "gemini-3") && unsignedCall(*req) {
		return f.words(missingSignature, *req)
	}
	return nil
}

func (f geminiFormat) decodeContent(req *Request, content gjson.Result) *Rejection {
	message, results := Message{Role: user}, false
	if content.Get("role").String() == "model" {
		message.Role = assistant
	}
	for _, part := range content.Get("parts").Array() {
		call, response, signed := part.Get("functionCall"), part.Get("functionResponse"), part.Get("thoughtSignature").String()
		if signed != "" && signed != "skip_thought_signature_validator" && signed != signature(req.Model, call.Get("name").String()) {
			return f.words(alteredSignature, *req)
		}
		if len(message.Calls) == 0 { // with calls, the first one's signature is what counts
			message.Signed = signed != ""
		}
		switch {
		case call.Exists():
			message.Calls = append(message.Calls, PastCall{ID: call.Get("id").String(), Name: call.Get("name").String(), Arguments: call.Get("args").Raw})
		case response.Exists():
			failure := response.Get("response.error")
			key := cmp.Or(response.Get("id").String(), response.Get("name").String())
			if results = true; !req.answer(key, response.Get("response.output").String()+failure.String(), failure.Exists()) {
				return f.words(resultWithoutCall, *req)
			}
		case part.Get("inlineData").Exists():
			message.Images = append(message.Images, readImage(part.Get("inlineData.mimeType").Str, part.Get("inlineData.data").Str))
		case !part.Get("text").Exists() || part.Get("text").String()+signed == "":
			return f.words(emptyContent, *req)
		case part.Get("thought").Bool():
			message.Reasoning = paragraphs(message.Reasoning, part.Get("text").String())
		default:
			message.Text = paragraphs(message.Text, part.Get("text").String())
		}
	}
	if !results || message.Text != "" {
		req.Messages = append(req.Messages, message)
	}
	return nil
}

func (geminiFormat) words(fault fault, req Request) *Rejection {
	switch fault {
	case wrongKey:
		return refused(http.StatusBadRequest, "", "API key not valid. Please pass a valid API key.")
	case unknownModel:
		return refused(http.StatusNotFound, "NOT_FOUND", "models/%s is not found for API version v1beta, or is not supported for generateContent.", req.Model)
	case overWindow:
		return refused(http.StatusBadRequest, "", "The input token count (%d) exceeds the maximum number of tokens allowed (%d).", req.Tokens(), req.window)
	case toolsOffered:
		return refused(http.StatusBadRequest, "", "Function calling is not enabled for models/%s", req.Model)
	case callWithoutResult, resultWithoutCall:
		return malformed("Please ensure that the number of function response parts is equal to the number of function call parts of the function call turn.")
	case emptyContent:
		return malformed("GenerateContentRequest.contents.parts.data: required oneof field 'data' must have one initialized field")
	case missingSignature:
		return malformed("Function call is missing a thought_signature in functionCall parts.")
	case alteredSignature:
		return malformed("Corrupted thought signature.")
	}
	return chatFormat{}.words(fault, req)
}

func (geminiFormat) errorBody(r Rejection) any {
	if r.Status >= 500 {
		r.Code = "INTERNAL"
	}
	return object{"error": object{"code": r.Status, "message": r.Message, "status": cmp.Or(r.Code, "INVALID_ARGUMENT")}}
}

func (geminiFormat) stream(out *output, req Request, _ Options) (string, encoder) {
	return "text/event-stream", &geminiEncoder{out: out, req: req}
}

type geminiEncoder struct {
	out    *output
	req    Request
	signed bool
}

func (e *geminiEncoder) part(part object) {
	e.out.data(object{"candidates": []object{{"content": object{"role": "model", "parts": []object{part}}}}})
}

func (e *geminiEncoder) think(word string) { e.part(object{"text": word, "thought": true}) }
func (e *geminiEncoder) thought(string)    {}
func (e *geminiEncoder) say(word string)   { e.part(object{"text": word}) }

// call sends a call whole or not at all, and signs only the first.
func (e *geminiEncoder) call(c sentCall) {
	if c.partial {
		return
	}
	part := object{"functionCall": object{"name": c.name, "args": c.object()}}
	if !e.signed {
		part["thoughtSignature"], e.signed = signature(e.req.Model, c.name), true
	}
	e.part(part)
}

func (e *geminiEncoder) fail(r Rejection) { e.out.data(geminiFormat{}.errorBody(r)) }

func (e *geminiEncoder) end(length bool, input, output int) {
	if !e.signed {
		e.part(object{"text": "", "thoughtSignature": signature(e.req.Model, "")})
	}
	reason := "STOP"
	if length {
		reason = "MAX_TOKENS"
	}
	e.out.data(object{"candidates": []object{{"finishReason": reason}}, "usageMetadata": object{"promptTokenCount": max(input, 1), "candidatesTokenCount": output}})
}

func (s *Server) listGemini(w http.ResponseWriter, _ *http.Request) {
	list := []object{}
	for _, id := range s.modelIDs() {
		method := "generateContent"
		if embeds(id) {
			method = "embedContent"
		}
		list = append(list, object{"name": "models/" + id, "inputTokenLimit": s.opts.ContextWindow, "supportedGenerationMethods": []string{method}})
	}
	writeJSON(w, http.StatusOK, object{"models": list})
}
