// Package openaichat speaks OpenAI's chat completions format, in the dialects
// of the many servers that copy it. The SDK sends the request and frames the
// stream. The bodies are our own structs, because the dialects need fields
// that the SDK's types lack, and because this is the server's hottest path.
package openaichat

import (
	"context"
	"net/http"
	"regexp"
	"strings"

	"github.com/segmentio/encoding/json"

	"github.com/parley-chat/parley/internal/llm"
	"github.com/parley-chat/parley/internal/llm/wire"
)

// Dialect names a service that wants more than the common format.
type Dialect int

// The dialects. Lesser differences are told by host and model, or learned.
const (
	Common Dialect = iota
	Azure
	OpenRouter
)

var fixes = []wire.Fix{
	wire.NewFlip(wire.EchoReasoning, `reasoning_content`),
	wire.NewFlip(wire.MaxCompletionTokens, `max_(completion_)?tokens`),
	wire.NewFix(wire.NoStreamOptions, `stream_options|include_usage`),
	wire.NewFix(wire.Mistral, `tool call id.*length of 9|role 'user' after role 'tool'`),
	wire.NewFix(wire.SignedCalls, `missing a .?thought_signature`),
}

var mistralModel = regexp.MustCompile(`(mi[sx]|code?s|devs|magis|minis|pix)tral`)

// New gives a provider for the API under conn's base URL.
func New(conn wire.Conn, dialect Dialect) llm.Provider {
	client, host := conn.OpenAI(), conn.Host()
	return wire.NewProvider(conn, wire.Adapter{
		Fixes: fixes,
		Known: func(model string) wire.Quirk { return known(dialect, host, strings.ToLower(model)) },
		Call: func(ctx context.Context, req llm.Request, quirks wire.Quirk, b *wire.Builder) error {
			body, err := json.Marshal(newRequest(req, dialect, quirks))
			if err != nil {
				return wire.Unsendable(err)
			}
			var res *http.Response
			if err := client.Post(ctx, "chat/completions", body, &res); err != nil {
				return err
			}
			return read(res, b)
		},
	})
}

func known(dialect Dialect, host, model string) wire.Quirk {
	if dialect == OpenRouter { // it translates for whoever serves the model
		return 0
	}
	var quirks wire.Quirk
	if dialect == Azure || host == "api.openai.com" || wire.IsOpenAIReasoner(model) {
		quirks |= wire.MaxCompletionTokens
	}
	if host == "api.deepseek.com" || strings.HasPrefix(host, "api.moonshot.") || strings.Contains(model, "deepseek-v4") {
		quirks |= wire.EchoReasoning
	}
	if host == "api.mistral.ai" || mistralModel.MatchString(model) {
		quirks |= wire.Mistral
	}
	if host == "generativelanguage.googleapis.com" {
		quirks |= wire.SignedCalls
	}
	return quirks
}
