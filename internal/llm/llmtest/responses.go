package llmtest

import (
	"crypto/sha256"
	"fmt"
	"net/http"
	"strings"

	"github.com/tidwall/gjson"
)

// responsesFormat is OpenAI's Responses. It has the errors of the chat format, but for those about pairing.
type responsesFormat struct{ chatFormat }

func (f responsesFormat) decode(req *Request, _ Options) *Rejection {
	req.Model, req.System, req.temperature = req.get("model").String(), req.get("instructions").String(), req.get("temperature").Exists()
	for _, tool := range req.get("tools").Array() {
		req.offer(tool, "parameters")
	}
	items, inStep := req.get("input").Array(), false
	for i, item := range items {
		switch {
		case item.Get("role").String() == user:
			req.Messages, inStep = append(req.Messages, Message{Role: user, Text: textOf(item.Get("content")), Images: dataURLs(item.Get("content.#.image_url"))}), false
			continue
		case item.Get("type").String() == "function_call_output":
			if inStep = false; !req.answer(item.Get("call_id").String(), textOf(item.Get("output")), false) {
				return f.words(resultWithoutCall, *req)
			}
			continue
		case item.Get("type").String() == "reasoning" && (i+1 == len(items) || !items[i+1].Get("id").Exists()):
			return malformed("Item '%s' of type 'reasoning' was provided without its required following item.", item.Get("id"))
		case !inStep:
			req.Messages, inStep = append(req.Messages, Message{Role: assistant}), true
		}
		if r := f.decodeItem(req, &req.Messages[len(req.Messages)-1], item); r != nil {
			return r
		}
	}
	if limit := req.get("max_output_tokens"); limit.Exists() && limit.Int() < 16 {
		return malformed("Invalid 'max_output_tokens': integer below minimum value. Expected a value >= 16, but got %d instead.", limit.Int())
	}
	return nil
}

func (f responsesFormat) decodeItem(req *Request, step *Message, item gjson.Result) *Rejection {
	switch item.Get("type").String() {
	case "reasoning":
		if !item.Get("summary").IsArray() {
			return malformed("Missing required parameter: 'summary'.")
		}
		if item.Get("encrypted_content").String() != signature(req.Model, item.Get("id").String()) {
			return f.words(alteredSignature, *req)
		}
		step.Reasoning, step.Signed = textOf(item.Get("summary")), true
	case "function_call":
		id := item.Get("call_id").String()
		if id == "" || len(id) > 64 {
			return malformed("Invalid 'call_id': expected a string of length 1 to 64, but got one of length %d.", len(id))
		}
		if item.Get("id").Exists() && !step.Signed {
			return f.words(missingSignature, *req)
		}
		step.Calls = append(step.Calls, PastCall{ID: id, Name: item.Get("name").String(), Arguments: item.Get("arguments").Str})
	default:
		step.Text = paragraphs(step.Text, textOf(item.Get("content")))
	}
	return nil
}

func (f responsesFormat) words(fault fault, req Request) *Rejection {
	switch fault {
	case overWindow:
		return refused(http.StatusBadRequest, "context_length_exceeded", "Your input exceeds the context window of this model. Please adjust your input and try again.")
	case callWithoutResult:
		return malformed("No tool output found for function call.")
	case resultWithoutCall:
		return malformed("No tool call found for function call output.")
	case missingSignature:
		return malformed("Item of type 'function_call' was provided without its required 'reasoning' item.")
	case alteredSignature:
		return malformed("The encrypted content for item could not be verified.")
	}
	return f.chatFormat.words(fault, req)
}

func (responsesFormat) stream(out *output, req Request, opts Options) (string, encoder) {
	return "text/event-stream", &responsesEncoder{out: out, req: req, signs: opts.RequiresSignature}
}

type responsesEncoder struct {
	out   *output
	req   Request
	signs bool
	index int
	open  bool
	text  strings.Builder
}

func (e *responsesEncoder) id(prefix string) string {
	return fmt.Sprintf("%s_%.8x%d", prefix, sha256.Sum256(e.req.Body), e.index)
}

func (e *responsesEncoder) start(item object) {
	if !e.open {
		e.open = true
		e.out.event("response.output_item.added", object{"output_index": e.index, "item": item})
	}
}

func (e *responsesEncoder) delta(typ, text string) {
	e.out.event("response."+typ+".delta", object{"output_index": e.index, "delta": text})
}

func (e *responsesEncoder) done(item object) {
	e.start(item)
	e.out.event("response.output_item.done", object{"output_index": e.index, "item": item})
	e.index, e.open = e.index+1, false
}

func (e *responsesEncoder) think(word string) {
	e.start(object{"type": "reasoning", "id": e.id("rs"), "encrypted_content": "partial"})
	e.delta("reasoning_summary_text", word)
}

func (e *responsesEncoder) thought(whole string) {
	if whole == "" && !e.signs {
		return
	}
	item := object{"type": "reasoning", "id": e.id("rs"), "summary": []object{{"type": "summary_text", "text": whole}}}
	if e.req.get(`include.#(=="reasoning.encrypted_content")`).Exists() {
		item["encrypted_content"] = signature(e.req.Model, e.id("rs"))
	}
	e.done(item)
}

func (e *responsesEncoder) say(word string) {
	e.start(object{"type": "message", "id": e.id("msg"), "role": assistant})
	e.text.WriteString(word)
	e.delta("output_text", word)
}

func (e *responsesEncoder) said() {
	if e.text.Len() > 0 {
		e.done(object{"type": "message", "id": e.id("msg"), "role": assistant, "content": []object{{"type": "output_text", "text": e.text.String()}}})
		e.text.Reset()
	}
}

func (e *responsesEncoder) call(c sentCall) {
	e.said()
	item := object{"type": "function_call", "id": e.id("fc"), "call_id": c.id, "name": c.name, "arguments": ""}
	e.start(item)
	for _, piece := range halves(c.arguments) {
		e.delta("function_call_arguments", piece)
	}
	if item["arguments"] = c.arguments; !c.partial {
		e.done(item)
	}
}

func (e *responsesEncoder) fail(r Rejection) {
	problem := object{"code": "server_error", "message": r.Message}
	e.out.event("error", object{"error": problem})
	e.out.event("response.failed", object{"response": object{"status": "failed", "error": problem}})
}

func (e *responsesEncoder) end(length bool, input, output int) {
	e.said()
	response := object{"status": "completed", "usage": object{"input_tokens": input, "output_tokens": output}}
	if length {
		response["status"], response["incomplete_details"] = "incomplete", object{"reason": "max_output_tokens"}
	}
	e.out.event(fmt.Sprint("response.", response["status"]), object{"response": response})
}
