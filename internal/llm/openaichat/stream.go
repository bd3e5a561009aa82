package openaichat

import (
	"cmp"
	"net/http"

	"github.com/segmentio/encoding/json"
	"github.com/tidwall/gjson"

	"github.com/parley-chat/parley/internal/chat"
	"github.com/parley-chat/parley/internal/llm"
	"github.com/parley-chat/parley/internal/llm/wire"
)

type chunk struct {
	Choices []choice `json:"choices"`
	Usage   *usage   `json:"usage"`
	Error   any      `json:"error"`
	Groq    struct {
		Usage *usage `json:"usage"`
	} `json:"x_groq"`
}

type choice struct {
	Delta struct {
		Content          any         `json:"content"` // a string, or Mistral's list of parts
		Refusal          string      `json:"refusal"`
		ReasoningContent string      `json:"reasoning_content"`
		Reasoning        string      `json:"reasoning"`
		ReasoningDetails []detail    `json:"reasoning_details"`
		ToolCalls        []callDelta `json:"tool_calls"`
	} `json:"delta"`
	FinishReason string `json:"finish_reason"`
	Error        any    `json:"error"`
}

type usage struct {
	Prompt        int `json:"prompt_tokens"`
	Completion    int `json:"completion_tokens"`
	Total         int `json:"total_tokens"`
	PromptDetails struct {
		Cached     int `json:"cached_tokens"`
		CacheWrite int `json:"cache_write_tokens"`
	} `json:"prompt_tokens_details"`
	CompletionDetails struct {
		Reasoning int `json:"reasoning_tokens"`
	} `json:"completion_tokens_details"`
}

// reader holds the state of one stream.
type reader struct {
	b       *wire.Builder
	content wire.ThinkSplitter
	calls   calls
	details details
	refused bool
	chunk   chunk // reused, to spare allocations
	first   [1]choice
}

func read(res *http.Response, b *wire.Builder) error {
	r := &reader{b: b, content: wire.ThinkSplitter{To: b}, calls: calls{b: b}}
	err := wire.Events(res, r.event)
	r.content.Flush()
	r.calls.flush()
	b.Seal(chat.ReasoningPart, r.details.opaque())
	return err
}

func (r *reader) event(name string, data []byte) (done bool, err error) {
	if string(data) == "[DONE]" {
		// A few servers give no finish reason. A gateway may also say this
		// after losing its upstream, so it vouches for neither silence nor half a call.
		if r.content.Flush(); !r.b.Finished() && !r.b.Empty() && r.calls.whole() {
			r.b.Finish(llm.Complete, "")
		}
		return true, nil
	}
	if name == "error" {
		return true, wire.Classify(0, nil, data)
	}
	r.first[0] = choice{}
	r.chunk = chunk{Choices: r.first[:0]}
	if err := json.Unmarshal(data, &r.chunk); err != nil {
		return true, wire.Unreadable(err)
	}
	if u := cmp.Or(r.chunk.Usage, r.chunk.Groq.Usage); u != nil {
		r.b.Usage = u.counts()
	}
	if len(r.chunk.Choices) > 0 {
		c := &r.chunk.Choices[0]
		r.choice(c)
		if c.Error != nil {
			return true, wire.Classify(0, nil, []byte(gjson.GetBytes(data, "choices.0").Raw))
		}
		if r.chunk.Error == nil && (c.FinishReason == "error" || c.FinishReason == "insufficient_system_resource") {
			return true, &llm.Error{Message: "The provider gave up on the answer: " + c.FinishReason, Retry: true}
		}
	}
	if r.chunk.Error != nil {
		return true, wire.Classify(0, nil, data)
	}
	return false, r.b.Err()
}

func (r *reader) choice(c *choice) {
	d := &c.Delta
	reasoning := cmp.Or(d.ReasoningContent, d.Reasoning)
	r.b.Write(chat.ReasoningPart, reasoning)
	for _, piece := range d.ReasoningDetails {
		if reasoning == "" { // otherwise the details repeat it
			r.b.Write(chat.ReasoningPart, piece.Text+piece.Summary)
		}
		r.b.Hold(r.details.add(piece))
	}
	writeContent(d.Content, r.content.Write, r.b)
	if d.Refusal != "" {
		r.refused = true
		r.b.Write(chat.TextPart, d.Refusal)
	}
	for _, call := range d.ToolCalls {
		r.content.Flush()
		r.calls.add(call)
	}
	switch reason := c.FinishReason; {
	case reason == "":
	case reason == "length" || reason == "model_length" || reason == "max_tokens":
		r.b.Finish(llm.Length, reason)
	case reason == "content_filter" || r.refused:
		r.b.Finish(llm.Refusal, reason)
	default:
		r.b.Finish(llm.Complete, reason)
	}
}

// writeContent walks content, which is a string or a list of text and thinking parts.
func writeContent(content any, write func(string), b *wire.Builder) {
	switch content := content.(type) {
	case string:
		write(content)
	case []any:
		for _, part := range content {
			writeContent(part, write, b)
		}
	case map[string]any:
		writeContent(content["thinking"], func(text string) { b.Write(chat.ReasoningPart, text) }, b)
		writeContent(content["text"], write, b)
	}
}

func (u *usage) counts() *chat.Usage {
	counts := &chat.Usage{
		Input: u.Prompt, Output: u.Completion, Reasoning: u.CompletionDetails.Reasoning,
		CachedInput: u.PromptDetails.Cached, CacheWrite: u.PromptDetails.CacheWrite,
	}
	// xAI and Gemini count reasoning in the total but not in the completion.
	if beside := u.Total - u.Prompt - u.Completion; beside > 0 {
		counts.Output += beside
		counts.Reasoning = cmp.Or(counts.Reasoning, beside)
	}
	return counts
}
