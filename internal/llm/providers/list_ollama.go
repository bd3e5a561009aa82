package providers

import (
	"context"
	"regexp"
	"slices"
	"strconv"

	"golang.org/x/sync/errgroup"

	"github.com/parley-chat/parley/internal/llm"
	"github.com/parley-chat/parley/internal/llm/wire"
)

var modelfileWindow = regexp.MustCompile(`(?m)^num_ctx\s+(\d+)`)

// ollamaFacts is the answer of /api/show.
type ollamaFacts struct {
	Capabilities []string       `json:"capabilities"`
	Parameters   string         `json:"parameters"`
	Info         map[string]any `json:"model_info"`
	RemoteHost   string         `json:"remote_host"`
}

func listOllama(ctx context.Context, cfg llm.Config, conn wire.Conn) ([]llm.Model, error) {
	var tags struct{ Models []struct{ Name string } }
	if err := conn.JSON(ctx, "/api/tags", nil, &tags); err != nil {
		return nil, err
	}
	facts := make([]ollamaFacts, len(tags.Models))
	var group errgroup.Group
	group.SetLimit(4)
	for i, tag := range tags.Models {
		group.Go(func() error {
			// A model that cannot be shown keeps the defaults, and does not hide the others.
			_ = conn.JSON(ctx, "/api/show", map[string]string{"model": tag.Name}, &facts[i])
			return ctx.Err()
		})
	}
	if err := group.Wait(); err != nil {
		return nil, err
	}
	var models []llm.Model
	for i, tag := range tags.Models {
		m, can := Describe(cfg, tag.Name), facts[i].Capabilities
		if len(can) > 0 {
			if slices.Contains(can, "embedding") {
				models = append(models, ofKind(m, llm.EmbeddingModel))
				continue
			}
			if !slices.Contains(can, "completion") {
				continue
			}
			m = describeChat(cfg, tag.Name)
			m.Tools, m.Vision, m.Reasoning = slices.Contains(can, "tools"), slices.Contains(can, "vision"), slices.Contains(can, "thinking")
		}
		m.ContextWindow = facts[i].window()
		models = append(models, m)
	}
	return models, nil
}

// window suits a laptop, unless the model's owner chose one or the model runs elsewhere.
func (f ollamaFacts) window() int {
	window := laptopWindow
	if chosen := modelfileWindow.FindStringSubmatch(f.Parameters); chosen != nil {
		window, _ = strconv.Atoi(chosen[1])
	}
	architecture, _ := f.Info["general.architecture"].(string)
	if trained, _ := f.Info[architecture+".context_length"].(float64); trained > 0 && (int(trained) < window || f.RemoteHost != "") {
		return int(trained)
	}
	return window
}
