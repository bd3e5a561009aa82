package responses

import (
	"github.com/openai/openai-go/v3"
	sdk "github.com/openai/openai-go/v3/responses"
	"github.com/openai/openai-go/v3/shared"

	"github.com/parley-chat/parley/internal/chat"
	"github.com/parley-chat/parley/internal/llm"
	"github.com/parley-chat/parley/internal/llm/wire"
)

const minOutputTokens = 16

// seal is the opaque value of an output item. Reasoning is accepted back only
// with the item that followed it, which is recognised by its id.
type seal struct {
	ID        string `json:"id,omitempty"`
	Encrypted string `json:"encrypted,omitempty"`
	Phase     string `json:"phase,omitempty"` // tells a model's commentary from its answer
}

func newParams(req llm.Request, quirks wire.Quirk) sdk.ResponseNewParams {
	params := sdk.ResponseNewParams{Model: req.Model.ID, Store: openai.Bool(false)}
	params.SetExtraFields(map[string]any{"stream": true})
	params.Input.OfInputItemList = items(req.Messages)
	if req.System != "" {
		params.Instructions = openai.String(req.System)
	}
	if req.MaxOutput > 0 {
		params.MaxOutputTokens = openai.Int(int64(max(req.MaxOutput, minOutputTokens)))
	}
	if req.Temperature != nil {
		params.Temperature = openai.Float(*req.Temperature)
	}
	params.Reasoning.Effort = shared.ReasoningEffort(req.Effort)
	if req.Model.Reasoning && !quirks.Has(wire.NoThinking) {
		params.Reasoning.Summary = shared.ReasoningSummaryAuto
	}
	if !quirks.Has(wire.NoEncrypted) {
		params.Include = []sdk.ResponseIncludable{sdk.ResponseIncludableReasoningEncryptedContent}
	}
	for _, t := range req.Tools {
		// Strict mode would make every optional argument required.
		tool := sdk.FunctionToolParam{Name: t.Name, Description: openai.String(t.Description), Strict: openai.Bool(false)}
		tool.SetExtraFields(map[string]any{"parameters": t.Schema}) // a map would lose the order of its properties
		params.Tools = append(params.Tools, sdk.ToolUnionParam{OfFunction: &tool})
	}
	return params
}

func items(history []llm.Message) sdk.ResponseInputParam {
	var out sdk.ResponseInputParam
	ids := wire.CallIDs{}
	for _, m := range history {
		if m.Role == chat.User {
			out = append(out, userItem(m))
			continue
		}
		var results sdk.ResponseInputParam
		for _, p := range m.Parts {
			switch sealed := wire.Unpack[seal](p.Opaque); {
			case p.Type == chat.CallPart:
				call, result := callItems(p, ids.Map(p.Call.ID, wire.IsPlainID(p.Call.ID)), sealed)
				out, results = append(out, call), append(results, result)
			case p.Type == chat.TextPart:
				out = append(out, textItem(p.Text, sealed))
			case sealed.Encrypted != "":
				out = append(out, reasoningItem(p.Text, sealed))
			}
		}
		out = append(out, results...)
	}
	return out
}

func userItem(m llm.Message) sdk.ResponseInputItemUnionParam {
	if !wire.HasImages(m) {
		return sdk.ResponseInputItemParamOfMessage(wire.Join(m, chat.TextPart), sdk.EasyInputMessageRoleUser)
	}
	var content sdk.ResponseInputMessageContentListParam
	for _, p := range m.Parts {
		if p.Image == nil {
			content = append(content, sdk.ResponseInputContentParamOfInputText(p.Text))
			continue
		}
		image := sdk.ResponseInputImageParam{ImageURL: openai.String(p.Image.DataURL()), Detail: sdk.ResponseInputImageDetailAuto}
		content = append(content, sdk.ResponseInputContentUnionParam{OfInputImage: &image})
	}
	return sdk.ResponseInputItemParamOfMessage(content, sdk.EasyInputMessageRoleUser)
}

func callItems(p llm.Part, id string, sealed seal) (call, result sdk.ResponseInputItemUnionParam) {
	call = sdk.ResponseInputItemParamOfFunctionCall(p.Text, id, p.Call.Name)
	if sealed.ID != "" {
		call.OfFunctionCall.ID = openai.String(sealed.ID)
	}
	result = sdk.ResponseInputItemParamOfFunctionCallOutput(wire.ResultText(p.Call))
	result.OfFunctionCallOutput.CallID = openai.String(id)
	return call, result
}

func textItem(text string, sealed seal) sdk.ResponseInputItemUnionParam {
	if sealed.ID == "" {
		item := sdk.ResponseInputItemParamOfMessage(text, sdk.EasyInputMessageRoleAssistant)
		item.OfMessage.Phase = sdk.EasyInputMessagePhase(sealed.Phase)
		return item
	}
	content := sdk.ResponseOutputTextParam{Text: text, Annotations: []sdk.ResponseOutputTextAnnotationUnionParam{}}
	return sdk.ResponseInputItemUnionParam{OfOutputMessage: &sdk.ResponseOutputMessageParam{
		ID: sealed.ID, Status: sdk.ResponseOutputMessageStatusCompleted, Phase: sdk.ResponseOutputMessagePhase(sealed.Phase),
		Content: []sdk.ResponseOutputMessageContentUnionParam{{OfOutputText: &content}},
	}}
}

func reasoningItem(summary string, sealed seal) sdk.ResponseInputItemUnionParam {
	item := sdk.ResponseReasoningItemParam{ID: sealed.ID, EncryptedContent: openai.String(sealed.Encrypted), Summary: []sdk.ResponseReasoningItemSummaryParam{}}
	if summary != "" {
		item.Summary = append(item.Summary, sdk.ResponseReasoningItemSummaryParam{Text: summary})
	}
	return sdk.ResponseInputItemUnionParam{OfReasoning: &item}
}
