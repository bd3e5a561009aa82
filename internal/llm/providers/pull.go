package providers

import (
	"context"
	"encoding/json"
	"errors"
	"net/http"

	"github.com/parley-chat/parley/internal/llm"
	"github.com/parley-chat/parley/internal/llm/wire"
)

// SuggestedPull is a model that calls tools and fits a laptop: a download of about 2.5 GB.
const SuggestedPull = "qwen3:4b"

// PullProgress says how far a download has come. The figures are bytes of the layer being fetched.
type PullProgress struct {
	Status    string `json:"status"`
	Completed int64  `json:"completed,omitempty"`
	Total     int64  `json:"total,omitempty"`
}

// Pull has an Ollama server download a model, and returns when it is ready to use.
func Pull(ctx context.Context, cfg llm.Config, client *http.Client, model string, progress func(PullProgress)) error {
	if cfg.Kind != kindOllama {
		return errors.New("only Ollama can pull a model")
	}
	_, conn, err := connect(cfg, client)
	if err != nil {
		return err
	}
	res, err := conn.Do(ctx, "/api/pull", map[string]string{"model": model})
	if err != nil {
		return conn.Explain(ctx, err)
	}
	var step PullProgress
	err = wire.Lines(res, func(line []byte) (bool, error) {
		step = PullProgress{}
		if err := json.Unmarshal(line, &step); err != nil {
			return true, wire.Unreadable(err)
		}
		progress(step)
		return step.Status == "success", nil
	})
	if err == nil && step.Status != "success" {
		err = &llm.Error{Message: "The download broke off. Pull the model again to resume it.", Retry: true}
	}
	return conn.Explain(ctx, err)
}
