package providers_test

import (
	"bytes"
	"fmt"
	"image"
	"image/png"
	"net/http"
	"testing"

	"github.com/parley-chat/parley/internal/chat"
	"github.com/parley-chat/parley/internal/llm"
	"github.com/parley-chat/parley/internal/llm/llmtest"
	"github.com/parley-chat/parley/internal/llm/providers"
)

func servicesOf(t *testing.T, cfg llm.Config, client *http.Client) llm.Services {
	t.Helper()
	services, err := providers.NewServices(cfg, client)
	if err != nil {
		t.Fatal(err)
	}
	return services
}

func TestPicturesReachEachWire(t *testing.T) {
	var data bytes.Buffer
	equal(t, "error", png.Encode(&data, image.NewGray(image.Rect(0, 0, 30, 20))), nil)
	picture := llm.Part{Type: chat.FilePart, Image: &llm.Image{MediaType: "image/png", Data: data.Bytes()}}
	eachWire(t, func(t *testing.T, kind string) {
		fake := llmtest.Start(t, llmtest.Options{NoVision: []string{"blind"}})
		provider, req := open(t, configFor(kind, fake.URL), &http.Client{}), ask("What is this?")
		for question, parts := range map[string][]llm.Part{"": {picture}, "What is this?": {picture, req.Messages[0].Parts[0]}} {
			req.Messages[0].Parts = parts
			_, err := stream(t, provider, req)
			equal(t, "error", err, nil)
			equal(t, "question", lastRequest(fake).Question(), question)
			equal(t, "pictures", lastRequest(fake).Images(), []llmtest.Image{{MediaType: "image/png", Width: 30, Height: 20}})
		}
		req.Model.ID = "blind"
		_, err := stream(t, provider, req)
		contains(t, err, "only supported by certain models")
		fake.TakeRejections()
	})
}

func TestEmbeddingsComeInOrderWhateverTheirNumber(t *testing.T) {
	var texts []string
	var want [][]float32
	for i := range 130 {
		texts = append(texts, fmt.Sprint("text ", i))
		want = append(want, llmtest.Embedding("embed-8", texts[i]))
	}
	for _, kind := range []string{"openai-chat", "gemini", "ollama"} {
		services := servicesOf(t, configFor(kind, llmtest.Start(t, llmtest.Options{}).URL), &http.Client{})
		vectors, err := services.Embed(t.Context(), "embed-8", texts)
		equal(t, kind, []any{vectors, len(want[0]), err}, []any{want, 8, nil})
		_, err = services.Embed(t.Context(), "chatty", texts)
		contains(t, err, "does not support embeddings")
	}
}

func TestWrongEmbeddingsAreRefused(t *testing.T) {
	for words, answer := range map[string]string{
		"1 embeddings for 2 texts": `{"data":[{"embedding":[1]}]}`,
		"differ in length":         `{"data":[{"embedding":[1]},{"embedding":[1,2]}]}`,
	} {
		services := servicesOf(t, configFor("openai-chat", "http://model.test"), site(map[string]string{"model.test/v1/embeddings": answer}))
		_, err := services.Embed(t.Context(), "m", []string{"a", "b"})
		contains(t, err, words)
	}
}

func TestPaint(t *testing.T) {
	for _, c := range [][3]string{
		{"openai-responses", "gpt-image-1", "safety system"}, {"openai-chat", "flux", "safety system"},
		{"openrouter", "a/flux", "safety system"}, {"gemini", "gemini-image", "no picture. IMAGE_SAFETY"},
	} {
		services := servicesOf(t, configFor(c[0], llmtest.Start(t, llmtest.Options{}).URL), &http.Client{})
		picture, err := services.Paint(t.Context(), c[1], "A harbour", llm.Portrait)
		size, _ := png.DecodeConfig(bytes.NewReader(picture.Data))
		equal(t, c[0], []any{picture.MediaType, size.Width, size.Height, err}, []any{"image/png", 256, 384, nil})
		_, err = services.Paint(t.Context(), c[1], llmtest.Forbidden, "")
		contains(t, err, c[2])
	}
}
