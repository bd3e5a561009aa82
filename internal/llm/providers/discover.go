package providers

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/parley-chat/parley/internal/llm"
	"github.com/parley-chat/parley/internal/llm/wire"
)

const discoverTimeout = 30 * time.Second

// Discover asks the provider for its models, and recommends one for chat. The
// list is empty, without an error, for a server that has none yet.
func Discover(ctx context.Context, cfg llm.Config, client *http.Client) (models []llm.Model, recommended string, err error) {
	cfg, conn, err := connect(cfg, client)
	if err != nil {
		return nil, "", err
	}
	limited, cancel := context.WithTimeout(ctx, discoverTimeout)
	defer cancel()
	listed, err := list(limited, cfg, conn)
	if err != nil {
		if limited.Err() != nil {
			err = &llm.Error{Message: fmt.Sprintf("%s did not answer in time.", conn.BaseURL), Retry: true}
		}
		return nil, "", advise(limited, cfg, conn, conn.Explain(ctx, err))
	}
	models = []llm.Model{}
	seen := map[string]bool{"": true}
	for _, m := range listed {
		if !seen[m.ID] && !unused.MatchString(m.ID) && Serves(cfg.Kind, m.Kind) {
			seen[m.ID] = true
			models = append(models, fit(m))
		}
	}
	slices.SortStableFunc(models, byPreference)
	return models, recommend(cfg, models), nil
}

func list(ctx context.Context, cfg llm.Config, conn wire.Conn) ([]llm.Model, error) {
	switch cfg.Kind {
	case kindAnthropic:
		return listAnthropic(ctx, cfg, conn)
	case kindGemini:
		return listGemini(ctx, cfg, conn)
	case kindOllama:
		return listOllama(ctx, cfg, conn)
	case kindOpenRouter:
		return listOpenRouter(ctx, cfg, conn)
	case kindAzure:
		return listAzure(ctx, cfg, conn)
	case kindBedrock:
		return listBedrock(ctx, cfg, conn)
	case kindVertex:
		return listVertex(ctx, cfg, conn)
	}
	return listOpenAI(ctx, cfg, conn)
}

// advise puts what to do about a failure in front of the provider's words.
func advise(ctx context.Context, cfg llm.Config, conn wire.Conn, err error) error {
	e, ok := errors.AsType[*llm.Error](err)
	if !ok {
		return err
	}
	refused := e.Status == http.StatusUnauthorized || e.Status == http.StatusForbidden ||
		e.Status == http.StatusBadRequest && strings.Contains(e.Message, "API key") // Gemini and xAI
	wrongPlace := e.Status == http.StatusNotFound || e.Status == http.StatusMethodNotAllowed || e.Status == http.StatusOK
	switch {
	case refused && cfg.APIKey != "":
		e.Message = "The provider refused the API key. It said: " + e.Message
	case refused:
		e.Message = "The provider wants an API key, or other credentials. It said: " + e.Message
	case wrongPlace && answersUnderV1(ctx, cfg, conn):
		e.Message = fmt.Sprintf("The base URL lacks /v1. Use %s/v1 instead.", conn.BaseURL)
	case wrongPlace && e.Status != http.StatusOK:
		e.Message = fmt.Sprintf("There is no list of models under %s. Check the base URL, or add a model by its id. The server said: %s", conn.BaseURL, e.Message)
	}
	return e
}

func answersUnderV1(ctx context.Context, cfg llm.Config, conn wire.Conn) bool {
	if cfg.Kind != kindChat && cfg.Kind != kindResponses || strings.HasSuffix(conn.BaseURL, "/v1") {
		return false
	}
	err := conn.JSON(ctx, "/v1/models", nil, new(listing))
	return err == nil || status(err) == http.StatusUnauthorized
}

// status gives the HTTP status of a failure, or 0.
func status(err error) int {
	if e, ok := errors.AsType[*llm.Error](err); ok {
		return e.Status
	}
	return 0
}

// recommend takes the catalogue's choice for the provider, else the first model that can call tools.
func recommend(cfg llm.Config, models []llm.Model) string {
	models = slices.DeleteFunc(slices.Clone(models), func(m llm.Model) bool { return !m.Is(llm.ChatModel) })
	var wishes []func(llm.Model) bool
	for _, s := range ownShelves(cfg) {
		wishes = append(wishes,
			func(m llm.Model) bool { return m.ID == s.recommended },
			func(m llm.Model) bool { return family(m.ID) == family(s.recommended) })
	}
	wishes = append(wishes,
		func(m llm.Model) bool { return m.Tools && m.Prices != nil },
		func(m llm.Model) bool { return m.Tools },
		func(llm.Model) bool { return true })
	for _, wish := range wishes {
		if i := slices.IndexFunc(models, wish); i >= 0 {
			return models[i].ID
		}
	}
	return ""
}
