package llm

import "context"

// Services is what a connection does besides chat. Errors are *Error, or the context's.
type Services interface {
	Embedder
	Painter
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

// Shape is a picture's proportions. Models differ in the exact sizes that they take.
type Shape string

// The shapes.
const (
	Square    Shape = "square"
	Landscape Shape = "landscape"
	Portrait  Shape = "portrait"
)
