// Package providers turns a connection's settings into an llm.Provider, and
// finds out which models it has and what they can do.
package providers

import (
	"fmt"
	"net/http"

	"github.com/parley-chat/parley/internal/llm"
	"github.com/parley-chat/parley/internal/llm/openaichat"
)

// New gives the provider for cfg, which sends every request through client.
// It checks the settings and contacts nothing.
func New(cfg llm.Config, client *http.Client) (llm.Provider, error) {
	cfg, conn, err := connect(cfg, client)
	if err != nil {
		return nil, err
	}
	switch cfg.Kind {
	case kindChat:
		return openaichat.New(conn, openaichat.Common), nil
	case kindAzure:
		return openaichat.New(conn, openaichat.Azure), nil
	case kindOpenRouter:
		return openaichat.New(conn, openaichat.OpenRouter), nil
	}
	return nil, fmt.Errorf("the kind %s has no adapter", cfg.Kind)
}
