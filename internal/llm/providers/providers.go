// Package providers turns a connection's settings into an llm.Provider, and
// finds out which models it has and what they can do.
package providers

import (
	"context"
	"net/http"
	"net/url"
	"strings"

	"github.com/parley-chat/parley/internal/llm"
	"github.com/parley-chat/parley/internal/llm/anthropic"
	"github.com/parley-chat/parley/internal/llm/gemini"
	"github.com/parley-chat/parley/internal/llm/ollama"
	"github.com/parley-chat/parley/internal/llm/openaichat"
	"github.com/parley-chat/parley/internal/llm/responses"
	"github.com/parley-chat/parley/internal/llm/wire"
)

// New gives the provider for cfg, which sends every request through client.
// It checks the settings and contacts nothing. Keep the provider: it remembers
// which parameters each model refuses.
func New(cfg llm.Config, client *http.Client) (llm.Provider, error) {
	cfg, conn, err := connect(cfg, client)
	if err != nil {
		return nil, err
	}
	switch cfg.Kind {
	case kindResponses:
		return responses.New(conn), nil
	case kindAnthropic:
		return anthropic.New(conn), nil
	case kindGemini:
		return gemini.New(conn, "/v1beta/models/"), nil
	case kindOllama:
		return ollama.New(conn), nil
	case kindOpenRouter:
		return openaichat.New(conn, openaichat.OpenRouter), nil
	case kindAzure:
		return openaichat.New(conn, openaichat.Azure), nil
	case kindBedrock:
		return cloud{
			claude: anthropic.NewBedrock(conn, cfg.Region),
			others: openaichat.New(conn.At(conn.BaseURL+"/openai/v1"), openaichat.Common),
		}, nil
	case kindVertex:
		return cloud{
			claude: anthropic.NewVertex(conn, vertexModels(cfg, "v1", "anthropic")),
			others: gemini.New(conn, vertexModels(cfg, "v1beta1", "google")),
		}, nil
	}
	return openaichat.New(conn, openaichat.Common), nil
}

// cloud serves Claude in Anthropic's format, and its other models in another.
type cloud struct{ claude, others llm.Provider }

func (c cloud) Stream(ctx context.Context, req llm.Request, emit func(llm.Delta)) (llm.Reply, error) {
	// The ARN of an application inference profile does not say which model is behind it.
	if isClaude(req.Model.ID) || strings.Contains(req.Model.ID, ":application-inference-profile/") {
		return c.claude.Stream(ctx, req, emit)
	}
	return c.others.Stream(ctx, req, emit)
}

func isClaude(id string) bool { return strings.Contains(id, "claude") }

// NewServices gives what the connection does besides chat. It contacts nothing.
func NewServices(cfg llm.Config, client *http.Client) (llm.Services, error) {
	cfg, conn, err := connect(cfg, client)
	return services{cfg.Kind, conn}, err
}

type services struct {
	kind string
	conn wire.Conn
}

// geminiPath gives the path of one of a Gemini model's methods.
func geminiPath(model, method string) string {
	return "/v1beta/models/" + url.PathEscape(strings.TrimPrefix(model, "models/")) + ":" + method
}

type object = map[string]any
