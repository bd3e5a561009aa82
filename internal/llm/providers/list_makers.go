package providers

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/parley-chat/parley/internal/llm"
	"github.com/parley-chat/parley/internal/llm/anthropic"
	"github.com/parley-chat/parley/internal/llm/wire"
)

// Both lists are asked for in pages of 1,000, many times their length.

func listAnthropic(ctx context.Context, cfg llm.Config, conn wire.Conn) ([]llm.Model, error) {
	listed, err := anthropic.Models(ctx, conn)
	if err != nil {
		return nil, err
	}
	var models []llm.Model
	for _, entry := range listed {
		m := Describe(cfg, entry.ID)
		m.Name = cmp.Or(entry.DisplayName, m.Name)
		m.ContextWindow = cmp.Or(int(entry.MaxInputTokens), m.ContextWindow)
		m.MaxOutput = cmp.Or(int(entry.MaxTokens), m.MaxOutput)
		if entry.JSON.Capabilities.Valid() {
			m.Vision, m.Reasoning = entry.Capabilities.ImageInput.Supported, entry.Capabilities.Thinking.Supported
		}
		models = append(models, m)
	}
	return models, nil
}

func listGemini(ctx context.Context, cfg llm.Config, conn wire.Conn) ([]llm.Model, error) {
	var page struct {
		Models []struct {
			Name, DisplayName                 string
			InputTokenLimit, OutputTokenLimit int
			SupportedGenerationMethods        []string
			Thinking                          bool
		}
	}
	if err := conn.JSON(ctx, "/v1beta/models?pageSize=1000", nil, &page); err != nil {
		return nil, err
	}
	var models []llm.Model
	for _, entry := range page.Models {
		m := Describe(cfg, strings.TrimPrefix(entry.Name, "models/"))
		m.Name = cmp.Or(entry.DisplayName, m.Name)
		if slices.Contains(entry.SupportedGenerationMethods, "embedContent") {
			models = append(models, ofKind(m, llm.EmbeddingModel))
		}
		if !slices.Contains(entry.SupportedGenerationMethods, "generateContent") {
			continue
		}
		m.ContextWindow = cmp.Or(entry.InputTokenLimit, m.ContextWindow)
		m.MaxOutput = cmp.Or(entry.OutputTokenLimit, m.MaxOutput)
		m.Reasoning = entry.Thinking
		models = append(models, m)
	}
	return models, nil
}
