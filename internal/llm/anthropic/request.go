package anthropic

import (
	"cmp"
	"encoding/json"
	"slices"

	sdk "github.com/anthropics/anthropic-sdk-go/v2"
	"github.com/anthropics/anthropic-sdk-go/v2/packages/param"

	"github.com/parley-chat/parley/internal/chat"
	"github.com/parley-chat/parley/internal/llm"
	"github.com/parley-chat/parley/internal/llm/wire"
)

const (
	defaultMaxTokens = 8192 // the API has no default
	minBudget        = 1024
)

var budgets = map[string]int64{"low": 2048, "": 8192, "medium": 8192, "high": 24576}

// seal is the opaque value of a thinking block.
type seal struct {
	Signature string `json:"signature,omitempty"`
	Redacted  string `json:"redacted,omitempty"`
}

func newParams(req llm.Request, quirks wire.Quirk) sdk.MessageNewParams {
	params := sdk.MessageNewParams{
		Model:     req.Model.ID,
		MaxTokens: int64(cmp.Or(req.MaxOutput, req.Model.MaxOutput, defaultMaxTokens)),
		Messages:  messages(req.Messages),
	}
	if req.System != "" {
		params.System = []sdk.TextBlockParam{{Text: req.System}}
	}
	for _, t := range req.Tools {
		tool := sdk.ToolParam{Name: t.Name, InputSchema: param.Override[sdk.ToolInputSchemaParam](t.Schema)}
		if t.Description != "" {
			tool.Description = sdk.String(t.Description)
		}
		params.Tools = append(params.Tools, sdk.ToolUnionParam{OfTool: &tool})
	}
	markForCache(&params)

	// Thinking counts toward max_tokens, and would use up a small limit, such as a title's.
	switch {
	case !req.Model.Reasoning || quirks.Has(wire.NoThinking) || params.MaxTokens < 2*minBudget:
	case quirks.Has(wire.AdaptiveThinking):
		params.Thinking.OfAdaptive = &sdk.ThinkingConfigAdaptiveParam{Display: sdk.ThinkingConfigAdaptiveDisplaySummarized}
		params.OutputConfig.Effort = sdk.OutputConfigEffort(req.Effort)
	case !lostThinking(req.Messages):
		params.Thinking.OfEnabled = &sdk.ThinkingConfigEnabledParam{BudgetTokens: max(min(budgets[req.Effort], params.MaxTokens/2), minBudget)}
	}
	return params
}

// lostThinking reports a tool loop whose first step has no thinking to show,
// because another model took it or the history changed. A model that thinks on
// a budget refuses that, so the rest of the turn goes without.
func lostThinking(messages []llm.Message) bool {
	start := len(messages)
	for start > 0 && messages[start-1].Role == chat.Assistant {
		start--
	}
	if start == len(messages) {
		return false
	}
	first := messages[start].Parts[0]
	return first.Type != chat.ReasoningPart || !wire.HasOpaque(first)
}

// markForCache sets three of the four markers allowed: after what all
// conversations with the agent share, where the last request ended, and at the end.
func markForCache(params *sdk.MessageNewParams) {
	marker := sdk.NewCacheControlEphemeralParam()
	if len(params.System) > 0 {
		params.System[0].CacheControl = marker
	} else if len(params.Tools) > 0 {
		params.Tools[len(params.Tools)-1].OfTool.CacheControl = marker
	}
	left := 2
	for _, m := range slices.Backward(params.Messages) {
		if left > 0 && m.OfUser != nil {
			*m.OfUser.Content[len(m.OfUser.Content)-1].GetCacheControl() = marker
			left--
		}
	}
}

func messages(history []llm.Message) []sdk.MessageParam {
	var out []sdk.MessageParam
	ids := wire.CallIDs{}
	for _, m := range history {
		said, results := blocks(m, ids)
		switch last := len(out) - 1; {
		case m.Role == chat.Assistant:
			out = append(out, sdk.NewAssistantMessage(said...))
		case last >= 0 && out[last].OfUser != nil: // the person's words join the tool results before them
			out[last].OfUser.Content = append(out[last].OfUser.Content, said...)
		default:
			out = append(out, sdk.NewUserMessage(said...))
		}
		if len(results) > 0 {
			out = append(out, sdk.NewUserMessage(results...))
		}
	}
	return out
}

func blocks(m llm.Message, ids wire.CallIDs) (said, results []sdk.ContentBlockParamUnion) {
	for _, p := range m.Parts {
		switch sealed := wire.Unpack[seal](p.Opaque); {
		case p.Type == chat.CallPart:
			id := ids.Map(p.Call.ID, wire.IsPlainID(p.Call.ID))
			said = append(said, sdk.NewToolUseBlock(id, json.RawMessage(p.Text), p.Call.Name))
			results = append(results, sdk.NewToolResultBlock(id, p.Call.Result, p.Call.IsError))
		case p.Image != nil:
			said = append(said, sdk.NewImageBlock(sdk.Base64ImageSourceParam{MediaType: sdk.Base64ImageSourceMediaType(p.Image.MediaType), Data: p.Image.Base64()}))
		case p.Type == chat.TextPart:
			said = append(said, sdk.NewTextBlock(p.Text))
		case sealed.Redacted != "":
			said = append(said, sdk.NewRedactedThinkingBlock(sealed.Redacted))
		case sealed.Signature != "": // unsigned thinking would be refused
			said = append(said, sdk.NewThinkingBlock(sealed.Signature, p.Text))
		}
	}
	return said, results
}
