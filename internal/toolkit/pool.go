package toolkit

import (
	"maps"
	"sync"

	"github.com/parley-chat/parley/internal/tool/mcp"
)

// pool keeps one connection to each toolkit, for as long as its server is unchanged.
type pool struct {
	mu      sync.Mutex
	open    map[string]pooled
	closing sync.WaitGroup
}

type pooled struct {
	*mcp.Toolkit
	server mcp.Server
}

func (p *pool) get(t toolkit) *mcp.Toolkit {
	p.mu.Lock()
	defer p.mu.Unlock()
	if kept, ok := p.open[t.ID]; ok && kept.server.URL == t.server.URL && kept.server.Trusted == t.server.Trusted &&
		maps.Equal(kept.server.Headers, t.server.Headers) {
		return kept.Toolkit
	}
	p.dropLocked(t.ID)
	if p.open == nil {
		p.open = map[string]pooled{}
	}
	p.open[t.ID] = pooled{mcp.New(t.server), t.server}
	return p.open[t.ID].Toolkit
}

func (p *pool) drop(id string) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.dropLocked(id)
}

func (p *pool) dropLocked(id string) {
	if kept, ok := p.open[id]; ok {
		delete(p.open, id)
		p.closing.Go(kept.Close)
	}
}

func (p *pool) close() {
	p.mu.Lock()
	for id := range p.open {
		p.dropLocked(id)
	}
	p.mu.Unlock()
	p.closing.Wait()
}
