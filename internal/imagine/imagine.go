// Package imagine is the toolkit that generates pictures.
package imagine

import (
	"context"
	"encoding/json"
	"time"

	"github.com/parley-chat/parley/internal/agent"
	"github.com/parley-chat/parley/internal/chat"
	"github.com/parley-chat/parley/internal/llm"
	"github.com/parley-chat/parley/internal/slug"
	"github.com/parley-chat/parley/internal/tool"
	"github.com/parley-chat/parley/internal/tool/attach"
)

const (
	timeLimit = 5 * time.Minute
	noModel   = "there is no image model; an admin can connect one in Settings, under Models"
)

// Models gives the server's image model as it is now.
type Models interface {
	Painter() (model string, painter llm.Painter, ok bool)
}

type arguments struct {
	Prompt string
	Size   llm.Shape
}

// Toolkit lets an agent generate a picture, which becomes a file of the conversation.
func Toolkit(models Models, files attach.Files) agent.Builtin {
	return agent.Builtin{
		ID: "images", Name: "Images", Description: "Generates pictures from a description.",
		Unavailable: func(context.Context, string) (string, error) {
			if _, _, ok := models.Painter(); !ok {
				return noModel, nil
			}
			return "", nil
		},
		Tools: tool.List{{
			Name: "generate_image", Confined: true,
			Description: "Generate one picture and show it to the user. The image model sees only the prompt, so describe the subject and style in full.",
			Schema: json.RawMessage(`{"type":"object","properties":{"prompt":{"type":"string","minLength":1,"maxLength":4000},` +
				`"size":{"type":"string","enum":["square","landscape","portrait"]}},"required":["prompt"]}`),
			Call: tool.Typed(func(ctx context.Context, in tool.Input, args arguments) (tool.Result, error) {
				return generate(ctx, models, files, in, args)
			}),
		}},
	}
}

func generate(ctx context.Context, models Models, files attach.Files, in tool.Input, args arguments) (result tool.Result, _ error) {
	model, painter, ok := models.Painter()
	if !ok {
		return tool.Failed("No picture was made: %s.", noModel), nil
	}
	limited, cancel := context.WithTimeout(ctx, timeLimit)
	defer cancel()
	picture, err := painter.Paint(limited, model, args.Prompt, args.Size)
	switch {
	case err == nil:
	case ctx.Err() != nil:
		return result, ctx.Err()
	case limited.Err() != nil:
		return tool.Failed("No picture was made: the image model did not answer in time."), nil
	default:
		return tool.Failed("No picture was made: %v", err), nil
	}
	result.Text = files.Add(ctx, in, &result.Output, slug.Of(chat.Clip(args.Prompt, 40), "picture"), picture.MediaType, picture.Data)
	result.IsError = len(result.Files) == 0
	return result, nil
}
