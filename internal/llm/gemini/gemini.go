// Package gemini speaks Google's generateContent format, at the Gemini API and
// Vertex. It uses the SDK's types but not its client, which cannot send back a
// signed empty text, fails on a comment in a stream and logs every cancellation.
package gemini

import (
	"context"
	"net/url"
	"regexp"
	"strings"

	"github.com/parley-chat/parley/internal/llm"
	"github.com/parley-chat/parley/internal/llm/wire"
)

var fixes = []wire.Fix{
	wire.NewFix(wire.SignedCalls, `missing a .?thought_signature`),
	wire.NewFix(wire.NoThinking, `include_thoughts|thinking is not (supported|enabled)|does not support thinking`),
}

// Before Gemini 3, signatures were optional and thinking had a budget, not a level.
var beforeGemini3 = regexp.MustCompile(`gemini-[12]\.`)

// New gives a provider that adds a model's id to the path models.
func New(conn wire.Conn, models string) llm.Provider {
	return wire.NewProvider(conn, wire.Adapter{
		Fixes: fixes,
		Known: func(model string) wire.Quirk {
			if beforeGemini3.MatchString(model) {
				return 0
			}
			return wire.SignedCalls
		},
		Call: func(ctx context.Context, req llm.Request, quirks wire.Quirk, b *wire.Builder) error {
			path := models + url.PathEscape(strings.TrimPrefix(req.Model.ID, "models/")) + ":streamGenerateContent?alt=sse"
			res, err := conn.Do(ctx, path, newRequest(req, quirks))
			if err != nil {
				return err
			}
			return wire.Events(res, (&reader{b: b, signed: -1}).event)
		},
	})
}
