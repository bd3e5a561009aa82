package providers

import (
	"cmp"
	"context"
	"net/http"
	"strings"

	"google.golang.org/genai"

	"github.com/parley-chat/parley/internal/llm"
)

var (
	ratios      = map[llm.Shape]string{llm.Square: "1:1", llm.Landscape: "3:2", llm.Portrait: "2:3"}
	sizes       = map[llm.Shape]string{llm.Square: "1024x1024", llm.Landscape: "1536x1024", llm.Portrait: "1024x1536"}
	dallE3Sizes = map[llm.Shape]string{llm.Square: "1024x1024", llm.Landscape: "1792x1024", llm.Portrait: "1024x1792"}
)

func (s services) Paint(ctx context.Context, model, prompt string, shape llm.Shape) (llm.Image, error) {
	paint := s.paintOpenAI
	if s.kind == kindGemini {
		paint = s.paintGemini
	}
	data, err := paint(ctx, model, prompt, cmp.Or(shape, llm.Square))
	if err != nil {
		return llm.Image{}, s.conn.Explain(ctx, err)
	}
	mediaType := http.DetectContentType(data)
	if !strings.HasPrefix(mediaType, "image/") {
		return llm.Image{}, &llm.Error{Message: "The provider's answer holds no picture."}
	}
	return llm.Image{MediaType: mediaType, Data: data}, nil
}

func (s services) paintOpenAI(ctx context.Context, model, prompt string, shape llm.Shape) ([]byte, error) {
	path, body := "/images/generations", object{"model": model, "prompt": prompt}
	switch {
	case s.kind == kindOpenRouter:
		path, body["aspect_ratio"] = "/images", ratios[shape]
	case strings.Contains(model, "dall-e-3"):
		body["size"], body["response_format"] = dallE3Sizes[shape], "b64_json"
	case strings.Contains(model, "gpt-image") || s.kind == kindAzure: // these refuse response_format; a deployment may have any name
		body["size"] = sizes[shape]
	default:
		body["size"], body["response_format"] = sizes[shape], "b64_json"
	}
	var answer struct {
		Data []struct {
			Picture []byte `json:"b64_json"`
		}
	}
	if err := s.conn.JSON(ctx, path, body, &answer); err != nil || len(answer.Data) == 0 {
		return nil, err
	}
	return answer.Data[0].Picture, nil
}

func (s services) paintGemini(ctx context.Context, model, prompt string, shape llm.Shape) ([]byte, error) {
	config := object{"responseModalities": []string{"TEXT", "IMAGE"}, "imageConfig": genai.ImageConfig{AspectRatio: ratios[shape]}}
	var answer genai.GenerateContentResponse
	if err := s.conn.JSON(ctx, geminiPath(model, "generateContent"), object{"contents": genai.Text(prompt), "generationConfig": config}, &answer); err != nil {
		return nil, err
	}
	// A refusal is a 200 with words, or only a reason, in the picture's place.
	var why string
	if answer.PromptFeedback != nil {
		why = string(answer.PromptFeedback.BlockReason)
	}
	for _, candidate := range answer.Candidates {
		why = cmp.Or(candidate.FinishMessage, string(candidate.FinishReason))
		for _, part := range cmp.Or(candidate.Content, &genai.Content{}).Parts {
			if part.InlineData != nil && !part.Thought {
				return part.InlineData.Data, nil
			}
			why = cmp.Or(part.Text, why)
		}
	}
	return nil, &llm.Error{Message: strings.TrimSpace("The model made no picture. " + why)}
}
