package toolkit

import (
	"context"
	"errors"
	"sync"
	"time"

	"github.com/parley-chat/parley/internal/tool"
)

const (
	patience   = 10 * time.Second
	retryAfter = time.Minute
)

// lazy makes its tools once, when they are first wanted. If that takes long,
// turns go on without them, and if it fails it is tried again in the background.
type lazy struct {
	load    func(context.Context) (tool.List, error)
	ctx     context.Context
	cancel  context.CancelFunc
	loading sync.WaitGroup

	mu           sync.Mutex
	tried        chan struct{} // closed after the first attempt
	patientUntil time.Time
	retryAt      time.Time // zero unless the last attempt failed
	tools        tool.List
	err          error
}

func newLazy(load func(context.Context) (tool.List, error)) *lazy {
	l := &lazy{load: load, err: errors.New("its OpenAPI document is still being read")}
	l.ctx, l.cancel = context.WithCancel(context.Background())
	return l
}

func (l *lazy) close() {
	l.mu.Lock()
	l.cancel()
	l.mu.Unlock()
	l.loading.Wait()
}

// Tools implements tool.Toolkit.
func (l *lazy) Tools(ctx context.Context) ([]tool.Tool, error) {
	l.mu.Lock()
	if l.tried == nil {
		l.tried, l.patientUntil = make(chan struct{}), time.Now().Add(patience)
		l.start(func() { close(l.tried) })
	} else if !l.retryAt.IsZero() && time.Now().After(l.retryAt) {
		l.start(func() {})
	}
	l.mu.Unlock()
	select {
	case <-l.tried:
	case <-time.After(time.Until(l.patientUntil)):
	case <-ctx.Done():
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.tools, l.err
}

func (l *lazy) start(done func()) {
	if l.retryAt = (time.Time{}); l.ctx.Err() != nil {
		l.err = errors.New("the toolkit was changed or removed")
		done()
		return
	}
	l.loading.Go(func() {
		defer done()
		tools, err := l.load(l.ctx)
		l.mu.Lock()
		defer l.mu.Unlock()
		if l.tools, l.err = tools, err; err != nil {
			l.retryAt = time.Now().Add(retryAfter)
		}
	})
}
