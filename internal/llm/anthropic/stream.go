package anthropic

import (
	"cmp"
	"encoding/json"
	"strings"

	"github.com/parley-chat/parley/internal/chat"
	"github.com/parley-chat/parley/internal/llm"
	"github.com/parley-chat/parley/internal/llm/wire"
)

type event struct {
	Type    string `json:"type"`
	Index   int    `json:"index"`
	Block   piece  `json:"content_block"`
	Delta   piece  `json:"delta"`
	Usage   *usage `json:"usage"`
	Message struct {
		Usage *usage `json:"usage"`
	} `json:"message"`
}

// piece is the start of a block, or more of it.
type piece struct {
	Type        string          `json:"type"`
	Text        string          `json:"text"`
	Thinking    string          `json:"thinking"`
	Signature   string          `json:"signature"`
	Data        string          `json:"data"`
	ID          string          `json:"id"`
	Name        string          `json:"name"`
	Input       json.RawMessage `json:"input"`
	PartialJSON string          `json:"partial_json"`
	StopReason  string          `json:"stop_reason"`
}

type usage struct {
	Input      int `json:"input_tokens"` // without the cached ones
	Output     int `json:"output_tokens"`
	CacheRead  int `json:"cache_read_input_tokens"`
	CacheWrite int `json:"cache_creation_input_tokens"`
	Details    struct {
		Thinking int `json:"thinking_tokens"`
	} `json:"output_tokens_details"`
}

type block struct {
	start     piece
	call      int // its place in the reply, if it is a tool call
	signature strings.Builder
}

type reader struct {
	b      *wire.Builder
	blocks map[int]*block // the open ones
	usage  usage
	reason string
}

func (r *reader) event(name string, data []byte) (done bool, err error) {
	// Decoding over the earlier figures replaces just those that the event has.
	e := event{Usage: &r.usage}
	e.Message.Usage = &r.usage
	if name != "error" {
		if err := json.Unmarshal(data, &e); err != nil {
			return true, wire.Unreadable(err)
		}
	}
	switch cmp.Or(e.Type, name) {
	case "error":
		return true, wire.Classify(0, nil, data)
	case "message_start", "message_delta":
		r.reason = cmp.Or(e.Delta.StopReason, r.reason)
		if u := r.usage; u != (usage{}) {
			r.b.Usage = &chat.Usage{
				Input: u.Input + u.CacheRead + u.CacheWrite, Output: u.Output,
				Reasoning: u.Details.Thinking, CachedInput: u.CacheRead, CacheWrite: u.CacheWrite,
			}
		}
	case "content_block_start":
		open := &block{start: e.Block}
		if r.blocks[e.Index] = open; e.Block.Type == "tool_use" {
			open.call = r.b.StartCall(e.Block.ID, e.Block.Name)
		}
		r.write(open, e.Block)
	case "content_block_delta":
		if open := r.blocks[e.Index]; open != nil {
			r.write(open, e.Delta)
		}
	case "content_block_stop":
		if open := r.blocks[e.Index]; open != nil {
			r.close(open)
			delete(r.blocks, e.Index)
		}
	case "message_stop":
		r.b.Finish(finish(r.reason), r.reason)
		return true, nil
	}
	return false, r.b.Err()
}

func (r *reader) write(open *block, p piece) {
	r.b.Write(chat.TextPart, p.Text)
	r.b.Write(chat.ReasoningPart, p.Thinking)
	open.signature.WriteString(p.Signature)
	r.b.Hold(len(p.Signature))
	if open.start.Type == "tool_use" {
		r.b.Append(open.call, p.PartialJSON)
	}
}

func (r *reader) close(open *block) {
	switch open.start.Type {
	case "thinking", "redacted_thinking":
		r.b.Seal(chat.ReasoningPart, wire.Pack(seal{open.signature.String(), open.start.Data}))
	case "tool_use":
		// Some compatible servers put the arguments in the block's start.
		if input := string(open.start.Input); r.b.Text(open.call) == "" && strings.HasPrefix(input, "{") && input != "{}" {
			r.b.Append(open.call, input)
		}
	}
}

func finish(reason string) llm.Finish {
	switch reason {
	case "max_tokens", "model_context_window_exceeded", "pause_turn":
		return llm.Length
	case "refusal":
		return llm.Refusal
	}
	return llm.Complete
}
