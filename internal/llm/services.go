package llm

import (
	"context"

	"github.com/parley-chat/parley/internal/chat"
)

// Services is what a connection does besides chat. Errors are *Error, or the context's.
type Services interface {
	Embedder
	Painter
	Searcher
}

// Embedder turns texts into vectors.
type Embedder interface {
	// Embed gives a vector for each text, in order. It takes any number of
	// texts, but each must fit the model's window and none may be empty.
	Embed(ctx context.Context, model string, texts []string) ([][]float32, error)
}

// Painter generates pictures.
type Painter interface {
	Paint(ctx context.Context, model, prompt string, shape Shape) (Image, error)
}

// Searcher has a chat model search the web, with its provider's own tool.
type Searcher interface {
	// Search gives the pages, which may repeat, and what the model made of them.
	Search(ctx context.Context, model, query string) (pages []chat.Source, summary string, err error)
}

// Shape is a picture's proportions. Models differ in the exact sizes that they take.
type Shape string

// The shapes.
const (
	Square    Shape = "square"
	Landscape Shape = "landscape"
	Portrait  Shape = "portrait"
)
