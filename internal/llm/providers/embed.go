package providers

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"google.golang.org/genai"

	"github.com/parley-chat/parley/internal/llm"
)

// embedBatch is within Gemini's 100 texts, and within OpenAI's 300,000 tokens
// even if each text has the 8,192 that it may.
const embedBatch = 32

func (s services) Embed(ctx context.Context, model string, texts []string) ([][]float32, error) {
	embed := s.embedOpenAI
	switch s.kind {
	case kindGemini:
		embed = s.embedGemini
	case kindOllama:
		embed = s.embedOllama
	}
	all := make([][]float32, 0, len(texts))
	for batch := range slices.Chunk(texts, embedBatch) {
		vectors, err := embed(ctx, model, batch)
		if err != nil {
			return nil, s.conn.Explain(ctx, err)
		}
		if len(vectors) != len(batch) {
			return nil, &llm.Error{Message: fmt.Sprintf("The provider gave %d embeddings for %d texts.", len(vectors), len(batch))}
		}
		all = append(all, vectors...)
	}
	if slices.ContainsFunc(all, func(v []float32) bool { return len(v) == 0 || len(v) != len(all[0]) }) {
		return nil, &llm.Error{Message: "The provider's embeddings are empty, or differ in length."}
	}
	return all, nil
}

func (s services) embedOpenAI(ctx context.Context, model string, texts []string) (vectors [][]float32, err error) {
	type entry struct {
		Index     int
		Embedding []float32
	}
	var answer struct{ Data []entry }
	err = s.conn.JSON(ctx, "/embeddings", object{"model": model, "input": texts, "encoding_format": "float"}, &answer)
	slices.SortStableFunc(answer.Data, func(a, b entry) int { return cmp.Compare(a.Index, b.Index) })
	for _, e := range answer.Data {
		vectors = append(vectors, e.Embedding)
	}
	return vectors, err
}

func (s services) embedGemini(ctx context.Context, model string, texts []string) (vectors [][]float32, err error) {
	requests := make([]object, len(texts))
	for i, text := range texts {
		requests[i] = object{"model": "models/" + strings.TrimPrefix(model, "models/"), "content": genai.NewContentFromText(text, genai.RoleUser)}
	}
	var answer struct{ Embeddings []struct{ Values []float32 } }
	err = s.conn.JSON(ctx, geminiPath(model, "batchEmbedContents"), object{"requests": requests}, &answer)
	for _, e := range answer.Embeddings {
		vectors = append(vectors, e.Values)
	}
	return vectors, err
}

func (s services) embedOllama(ctx context.Context, model string, texts []string) ([][]float32, error) {
	var answer struct{ Embeddings [][]float32 }
	err := s.conn.JSON(ctx, "/api/embed", object{"model": model, "input": texts}, &answer)
	return answer.Embeddings, err
}
