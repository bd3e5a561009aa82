// Package responses speaks OpenAI's Responses format. It stores nothing at the
// provider: each request carries the history, with its reasoning encrypted.
package responses

import (
	"context"
	"net/http"
	"regexp"

	"github.com/parley-chat/parley/internal/llm"
	"github.com/parley-chat/parley/internal/llm/wire"
)

var fixes = []wire.Fix{
	wire.NewFix(wire.NoThinking, `reasoning\.summary|reasoning summaries`), // they need a verified organisation
	wire.NewFix(wire.NoEncrypted, `encrypted content is not supported`),
	wire.NewFix(wire.NoOpaque, `provided without its required`),
}

var beforeReasoning = regexp.MustCompile(`^(chat)?gpt-[34]`)

// New gives a provider for the API under conn's base URL.
func New(conn wire.Conn) llm.Provider {
	client := conn.OpenAI()
	return wire.NewProvider(conn, wire.Adapter{
		Fixes: fixes,
		Known: func(model string) wire.Quirk {
			if beforeReasoning.MatchString(model) {
				return wire.NoEncrypted
			}
			return 0
		},
		Call: func(ctx context.Context, req llm.Request, quirks wire.Quirk, b *wire.Builder) error {
			body, err := newParams(req, quirks).MarshalJSON()
			if err != nil {
				return wire.Unsendable(err)
			}
			var res *http.Response
			if err := client.Post(ctx, "responses", body, &res); err != nil {
				return err
			}
			return read(res, b)
		},
	})
}
