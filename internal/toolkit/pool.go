package toolkit

import (
	"sync"
	"time"
)

// A user's own connection is closed when it has not been wanted for this long.
const personalIdle = 12 * time.Hour

// pool keeps one connection to each toolkit, and one more for each user who has their own account there.
type pool struct {
	mu      sync.Mutex
	open    map[poolKey]*pooled
	closing sync.WaitGroup
}

type poolKey struct{ toolkitID, userID string }

type pooled struct {
	connection
	version  string
	wantedAt time.Time
}

// get replaces a connection that was made under another version of the settings.
func (p *pool) get(key poolKey, version string, connect func() connection) connection {
	p.mu.Lock()
	defer p.mu.Unlock()
	if kept := p.open[key]; kept == nil || kept.version != version {
		p.dropLocked(func(k poolKey) bool {
			return k == key || k.userID != "" && time.Since(p.open[k].wantedAt) > personalIdle
		})
		if p.open == nil {
			p.open = map[poolKey]*pooled{}
		}
		p.open[key] = &pooled{connection: connect(), version: version}
	}
	p.open[key].wantedAt = time.Now()
	return p.open[key].connection
}

func (p *pool) drop(match func(poolKey) bool) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.dropLocked(match)
}

func (p *pool) dropLocked(match func(poolKey) bool) {
	for key, kept := range p.open {
		if match(key) {
			delete(p.open, key)
			p.closing.Go(kept.close)
		}
	}
}

func (p *pool) close() {
	p.drop(func(poolKey) bool { return true })
	p.closing.Wait()
}
