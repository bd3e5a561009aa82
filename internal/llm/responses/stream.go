package responses

import (
	"cmp"
	"encoding/json"
	"net/http"
	"reflect"
	"slices"
	"strings"

	"github.com/parley-chat/parley/internal/chat"
	"github.com/parley-chat/parley/internal/llm"
	"github.com/parley-chat/parley/internal/llm/wire"
)

type event struct {
	Type         string          `json:"type"`
	OutputIndex  int             `json:"output_index"`
	SummaryIndex int             `json:"summary_index"`
	Delta        string          `json:"delta"`
	Item         item            `json:"item"`
	Response     response        `json:"response"`
	Error        json.RawMessage `json:"error"`
}

type item struct {
	Type      string    `json:"type"`
	ID        string    `json:"id"`
	CallID    string    `json:"call_id"`
	Name      string    `json:"name"`
	Arguments string    `json:"arguments"`
	Encrypted string    `json:"encrypted_content"`
	Phase     string    `json:"phase"`
	Content   []content `json:"content"`
	Summary   []content `json:"summary"`
}

type content struct {
	Text    string `json:"text"`
	Refusal string `json:"refusal"`
}

type response struct {
	Status     string                  `json:"status"`
	Error      json.RawMessage         `json:"error"`
	Incomplete struct{ Reason string } `json:"incomplete_details"`
	Usage      *struct {
		Input        int `json:"input_tokens"`
		Output       int `json:"output_tokens"`
		InputDetails struct {
			Cached     int `json:"cached_tokens"`
			CacheWrite int `json:"cache_write_tokens"`
		} `json:"input_tokens_details"`
		OutputDetails struct {
			Reasoning int `json:"reasoning_tokens"`
		} `json:"output_tokens_details"`
	} `json:"usage"`
}

type reader struct {
	b         *wire.Builder
	calls     map[int]int // a call's place in the output, to its place in the reply
	streamed  bool        // the current item's text came in deltas
	encrypted bool        // the reply has reasoning to send back
	refused   bool
	failure   error
}

func read(res *http.Response, b *wire.Builder) error {
	r := &reader{b: b, calls: map[int]int{}}
	err := wire.Events(res, r.event)
	return cmp.Or(r.failure, err)
}

func (r *reader) event(name string, data []byte) (done bool, err error) {
	if string(data) == "[DONE]" { // only gateways say it
		return true, nil
	}
	var e event
	if err := json.Unmarshal(data, &e); err != nil {
		return true, wire.Unreadable(err)
	}
	if e.Type == "" && e.Error != nil {
		e.Type = "error"
	}
	switch cmp.Or(e.Type, name) {
	case "response.output_text.delta", "response.refusal.delta":
		r.write(chat.TextPart, e.Delta)
	case "response.reasoning_summary_text.delta", "response.reasoning_text.delta":
		r.write(chat.ReasoningPart, e.Delta)
	case "response.reasoning_summary_part.added":
		if e.SummaryIndex > 0 {
			r.write(chat.ReasoningPart, "\n\n")
		}
	case "response.output_item.added":
		if e.Item.Type == "function_call" && e.Item.Name != "" {
			r.calls[e.OutputIndex] = r.b.StartCall(e.Item.CallID, e.Item.Name)
		}
	case "response.function_call_arguments.delta":
		if call, ok := r.calls[e.OutputIndex]; ok {
			r.b.Append(call, e.Delta)
		}
	case "response.output_item.done":
		if err := r.close(e.OutputIndex, e.Item); err != nil {
			return true, err
		}
	case "error": // response.failed follows, with the usage
		r.failure = wire.Classify(0, nil, data)
	case "response.completed", "response.incomplete", "response.failed":
		return true, r.end(e.Type, e.Response)
	}
	return false, r.b.Err()
}

func (r *reader) write(typ chat.PartType, text string) {
	r.streamed = true
	r.b.Write(typ, text)
}

// close takes the finished item as the truth: deltas may be missing, and the first copy of encrypted reasoning partial.
func (r *reader) close(index int, it item) error {
	r.encrypted = r.encrypted || it.Encrypted != ""
	sealed := seal{Encrypted: it.Encrypted, Phase: it.Phase}
	if r.encrypted {
		sealed.ID = it.ID
	}
	typ := chat.TextPart
	switch it.Type {
	case "function_call":
		return r.closeCall(index, it, sealed)
	case "reasoning":
		typ = chat.ReasoningPart
	case "message":
	default:
		return nil
	}
	for _, c := range slices.Concat(it.Summary, it.Content) {
		r.refused = r.refused || c.Refusal != ""
		if !r.streamed {
			r.b.Write(typ, c.Text+c.Refusal)
		}
	}
	r.streamed = false
	r.b.Seal(typ, wire.Pack(sealed))
	return nil
}

func (r *reader) closeCall(index int, it item, sealed seal) error {
	call, ok := r.calls[index]
	if !ok {
		call = r.b.StartCall(it.CallID, it.Name)
	}
	delete(r.calls, index)
	r.b.SetOpaque(call, wire.Pack(sealed))
	streamed := r.b.Text(call)
	if rest, ok := strings.CutPrefix(it.Arguments, streamed); ok {
		r.b.Append(call, rest)
	} else if it.Arguments != "" && !sameJSON(it.Arguments, streamed) {
		return &llm.Error{Message: "The provider streamed other arguments for a tool call than it ended with.", Retry: true}
	}
	return nil
}

func sameJSON(a, b string) bool {
	var x, y any
	return json.Unmarshal([]byte(a), &x) == nil && json.Unmarshal([]byte(b), &y) == nil && reflect.DeepEqual(x, y)
}

func (r *reader) end(typ string, res response) error {
	if u := res.Usage; u != nil {
		r.b.Usage = &chat.Usage{
			Input: u.Input, Output: u.Output, Reasoning: u.OutputDetails.Reasoning,
			CachedInput: u.InputDetails.Cached, CacheWrite: u.InputDetails.CacheWrite,
		}
	}
	status := cmp.Or(res.Status, strings.TrimPrefix(typ, "response."))
	switch {
	case status == "failed":
		r.b.Finish("", status)
		return wire.Classify(0, nil, res.Error)
	case r.refused || res.Incomplete.Reason == "content_filter":
		r.b.Finish(llm.Refusal, status)
	case status == "incomplete":
		r.b.Finish(llm.Length, status)
	default:
		r.b.Finish(llm.Complete, status)
	}
	return nil
}
