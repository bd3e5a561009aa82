package gemini

import (
	"encoding/json"
	"strings"

	"google.golang.org/genai"

	"github.com/parley-chat/parley/internal/chat"
	"github.com/parley-chat/parley/internal/llm"
	"github.com/parley-chat/parley/internal/llm/wire"
)

type chunk struct {
	Candidates []struct {
		Content       content            `json:"content"`
		FinishReason  genai.FinishReason `json:"finishReason"`
		FinishMessage string             `json:"finishMessage"`
	} `json:"candidates"`
	Feedback genai.GenerateContentResponsePromptFeedback `json:"promptFeedback"`
	Usage    genai.GenerateContentResponseUsageMetadata  `json:"usageMetadata"`
	Error    any                                         `json:"error"`
}

type reader struct {
	b      *wire.Builder
	signed int // the index of the last text that got a signature
}

// event never reports that it is done: the stream has no marker but its end, and usage may follow the finish reason.
func (r *reader) event(_ string, data []byte) (done bool, err error) {
	var c chunk
	if err := json.Unmarshal(data, &c); err != nil {
		return true, wire.Unreadable(err)
	}
	if c.Error != nil {
		return true, wire.Classify(0, nil, data)
	}
	if u := c.Usage; u.PromptTokenCount > 0 { // each chunk has the totals so far
		r.b.Usage = &chat.Usage{
			Input: int(u.PromptTokenCount), Output: int(u.CandidatesTokenCount + u.ThoughtsTokenCount),
			Reasoning: int(u.ThoughtsTokenCount), CachedInput: int(u.CachedContentTokenCount),
		}
	}
	if reason := c.Feedback.BlockReason; reason != "" {
		r.b.Finish(llm.Refusal, string(reason))
	}
	if len(c.Candidates) == 0 {
		return false, nil
	}
	candidate := c.Candidates[0]
	for _, p := range candidate.Content.Parts {
		r.write(p)
	}
	switch reason := string(candidate.FinishReason); candidate.FinishReason {
	case "", genai.FinishReasonUnspecified:
	case genai.FinishReasonStop:
		r.b.Finish(llm.Complete, reason)
	case genai.FinishReasonMaxTokens, genai.FinishReasonContinuation:
		r.b.Finish(llm.Length, reason)
	case genai.FinishReasonMalformedFunctionCall, genai.FinishReasonMalformedResponse, genai.FinishReasonUnexpectedToolCall,
		genai.FinishReasonTooManyToolCalls, genai.FinishReasonMissingThoughtSignature, genai.FinishReasonOther:
		r.b.Finish("", reason)
		return true, &llm.Error{Message: strings.TrimSpace("The model stopped with " + reason + ". " + candidate.FinishMessage), Retry: true}
	default: // the rest are filters
		r.b.Finish(llm.Refusal, reason)
	}
	return false, r.b.Err()
}

func (r *reader) write(p part) {
	if p.Call != nil {
		call := r.b.StartCall(p.Call.ID, p.Call.Name)
		if args := string(p.Call.Args); args != "null" {
			r.b.Append(call, args)
		}
		r.b.SetOpaque(call, wire.Pack(seal{p.Signature, p.Call.ID}))
		return
	}
	typ, text := chat.TextPart, ""
	if p.Thought {
		typ = chat.ReasoningPart
	}
	if p.Text != nil {
		text = *p.Text
	}
	if p.Signature != "" {
		// A signature keeps a part of its own, unless that would break a sentence in two.
		if text == "" || r.b.Open(typ) == r.signed {
			r.b.Seal(typ, nil)
		}
		r.signed = r.b.Open(typ)
		r.b.SetOpaque(r.signed, wire.Pack(seal{Signature: p.Signature}))
	}
	r.b.Write(typ, text)
}
