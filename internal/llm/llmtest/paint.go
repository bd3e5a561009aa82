package llmtest

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"image"
	"image/color"
	"image/png"
	"net/http"
	"strings"
)

// Forbidden, in a prompt, has the fake decline to make the picture.
const Forbidden = "forbidden"

// canvases has the sizes and ratios that are taken. The pictures are a quarter as wide as real ones.
var canvases = map[string]image.Point{
	"1024x1024": {256, 256}, "1536x1024": {384, 256}, "1024x1536": {256, 384},
	"1:1": {256, 256}, "3:2": {384, 256}, "2:3": {256, 384},
}

// paint makes a gradient whose colour depends on the prompt.
func paint(req *Request, prompt, size string) ([]byte, *Rejection) {
	req.Messages = []Message{{Role: user, Text: prompt}}
	corner, ok := canvases[cmp.Or(size, "1:1")]
	switch {
	case blank(prompt):
		return nil, malformed("Missing required parameter: 'prompt'.")
	case !ok:
		return nil, malformed("Invalid value: '%s' is not a supported size.", size)
	case strings.Contains(prompt, Forbidden):
		return nil, refused(http.StatusBadRequest, "moderation_blocked", "Your request was rejected by the safety system.")
	}
	canvas := image.NewRGBA(image.Rectangle{Max: corner})
	blue := sha256.Sum256([]byte(prompt))[0]
	for y := range corner.Y {
		for x := range corner.X {
			canvas.SetRGBA(x, y, color.RGBA{uint8(255 * x / corner.X), uint8(255 * y / corner.Y), blue, 255})
		}
	}
	var data bytes.Buffer
	_ = png.Encode(&data, canvas) // a buffer cannot fail
	return data.Bytes(), nil
}

func paintOpenAI(req *Request) (object, *Rejection) {
	data, rejection := paint(req, req.get("prompt").Str, req.get("size").Str)
	switch format, gpt := req.get("response_format"), strings.Contains(req.Model, "gpt-image"); {
	case gpt && format.Exists():
		return nil, malformed("Unknown parameter: 'response_format'.")
	case !gpt && format.Str != "b64_json":
		return object{"data": []object{{"url": "https://pictures.test/1.png"}}}, rejection
	}
	return object{"data": []object{{"b64_json": data}}}, rejection
}

func paintOpenRouter(req *Request) (object, *Rejection) {
	data, rejection := paint(req, req.get("prompt").Str, req.get("aspect_ratio").Str)
	return object{"data": []object{{"b64_json": data}}}, rejection
}

func paintGemini(req *Request) (object, *Rejection) {
	if !req.get(`generationConfig.responseModalities.#(=="IMAGE")`).Exists() {
		return nil, malformed("The requested combination of response modalities is not supported by the model.")
	}
	data, rejection := paint(req, textOf(req.get("contents.0.parts")), req.get("generationConfig.imageConfig.aspectRatio").Str)
	if rejection != nil && !rejection.Malformed {
		return object{"candidates": []object{{"finishReason": "IMAGE_SAFETY"}}}, nil
	}
	parts := []object{{"text": "Here it is."}, {"inlineData": object{"mimeType": "image/png", "data": data}}}
	return object{"candidates": []object{{"finishReason": "STOP", "content": object{"role": "model", "parts": parts}}}}, rejection
}
