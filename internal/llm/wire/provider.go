package wire

import (
	"context"
	"errors"
	"sync"

	"github.com/parley-chat/parley/internal/llm"
)

// Adapter is one wire format.
type Adapter struct {
	// Call sends one tidied request and reads the answer into the builder.
	Call func(ctx context.Context, req llm.Request, quirks Quirk, b *Builder) error
	// Known gives a model's quirks as far as its name or host tell. It may be nil.
	Known func(model string) Quirk
	// Fixes teach the rest, ahead of those that all wires share.
	Fixes []Fix
}

// NewProvider makes a provider of an adapter that sends through conn.
func NewProvider(conn Conn, adapter Adapter) llm.Provider {
	return &provider{conn: conn, adapter: adapter}
}

type provider struct {
	conn    Conn
	adapter Adapter
	learned sync.Map // model id to Quirk
}

// Stream sends the request again when it was refused over a parameter, once
// for each parameter, and remembers the form that worked.
func (p *provider) Stream(ctx context.Context, req llm.Request, emit func(llm.Delta)) (llm.Reply, error) {
	if emit == nil {
		emit = func(llm.Delta) {}
	}
	quirks := p.quirks(req.Model.ID)
	var tried Quirk
	for {
		sent, b := tidy(req, quirks), NewBuilder(emit)
		reply, err := b.End(p.adapter.Call(ctx, sent, quirks, b))
		if refused, ok := errors.AsType[*llm.Error](err); ok && len(reply.Parts) == 0 {
			if fix := pickFix(p.adapter.Fixes, refused, sent, quirks, tried); fix != 0 {
				quirks, tried = quirks^fix, tried|fix
				continue
			}
		}
		if tried != 0 && (err == nil || len(reply.Parts) > 0) {
			p.learned.Store(req.Model.ID, quirks&^NoOpaque)
		}
		return reply, p.conn.Explain(ctx, err)
	}
}

func (p *provider) quirks(model string) Quirk {
	if learned, ok := p.learned.Load(model); ok {
		return learned.(Quirk)
	}
	if p.adapter.Known == nil {
		return 0
	}
	return p.adapter.Known(model)
}
