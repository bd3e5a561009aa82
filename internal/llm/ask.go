package llm

import (
	"context"
	"strings"
	"time"

	"github.com/parley-chat/parley/internal/chat"
)

// Ask makes one small call on the side, such as for a title, and gives the whole of its text.
// The step says what it took, if the model replied at all.
func Ask(ctx context.Context, target Target, system, text string, images ...Image) (string, *chat.Step, error) {
	req := Request{Model: target.Model, System: system, Messages: []Message{{Role: chat.User, Parts: []Part{{Type: chat.TextPart, Text: text}}}}}
	for _, image := range images {
		req.Messages[0].Parts = append(req.Messages[0].Parts, Part{Type: chat.FilePart, Image: &image})
	}
	if target.Model.Reasoning {
		req.Effort = "low"
	}
	start := time.Now()
	reply, err := target.Provider.Stream(ctx, req, func(Delta) {})
	if err != nil {
		return "", nil, err
	}
	var said strings.Builder
	for _, part := range reply.Parts {
		if part.Type == chat.TextPart {
			said.WriteString(part.Text)
		}
	}
	if text = strings.TrimSpace(said.String()); text == "" || reply.Finish != Complete {
		return "", target.Step(start, reply), &Error{Message: "The model's reply was empty or cut off."}
	}
	return text, target.Step(start, reply), nil
}
