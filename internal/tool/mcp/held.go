package mcp

import (
	"context"
	"crypto/rand"
	"fmt"
	"sync"
	"sync/atomic"
	"time"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/parley-chat/parley/internal/chat"
)

// Before revision 2026-07-28 a server asks its questions while the call is
// under way, and does not say which call they are for.

// caller is one call under way.
type caller struct {
	ctx     context.Context
	cancel  context.CancelCauseFunc
	mark    string // stands for it in the questions that come on its response stream
	hold    func(context.Context, chat.Pause) (chat.Answer, error)
	timeout time.Duration
	clock   *time.Timer
	asking  sync.Mutex

	delivered atomic.Bool // the request may have reached a tool
	unasked   atomic.Bool // a question that may have been for it was declined
}

type callerKey struct{}

func newCaller(ctx context.Context, hold func(context.Context, chat.Pause) (chat.Answer, error), timeout time.Duration) *caller {
	c := &caller{mark: rand.Text(), hold: hold, timeout: timeout}
	c.ctx, c.cancel = context.WithCancelCause(ctx)
	c.clock = time.AfterFunc(timeout, func() {
		c.cancel(fmt.Errorf("no answer came within %s (%w)", timeout, context.DeadlineExceeded))
	})
	return c
}

// end returns when nobody is being asked any more.
func (c *caller) end() {
	c.cancel(nil)
	c.asking.Lock()
	defer c.asking.Unlock()
	c.clock.Stop()
}

// ask stops the call's clock while a person answers. wanted ends if the server withdraws the question.
func (c *caller) ask(wanted context.Context, pause chat.Pause) (chat.Answer, error) {
	c.asking.Lock()
	defer c.asking.Unlock()
	if c.ctx.Err() != nil || !c.clock.Stop() {
		return chat.Answer{}, context.Canceled
	}
	defer c.clock.Reset(c.timeout)
	ctx, cancel := context.WithCancel(c.ctx)
	defer cancel()
	defer context.AfterFunc(wanted, cancel)()
	answer, err := c.hold(ctx, pause)
	if err != nil && wanted.Err() == nil {
		c.cancel(fmt.Errorf("its server's question got no answer (%w)", err))
	}
	return answer, err
}

// callers are the calls under way on one connection, which users share.
type callers struct {
	mu     sync.Mutex
	byMark map[string]*caller
	stray  bool // a call was cut short, and the server may still be working on it
}

func (l *link) send(c *caller, params *sdk.CallToolParams) (*sdk.CallToolResult, error) {
	all := &l.callers
	all.mu.Lock()
	if all.byMark == nil {
		all.byMark = map[string]*caller{}
	}
	all.byMark[c.mark] = c
	all.mu.Unlock()

	result, err := l.session.CallTool(context.WithValue(c.ctx, callerKey{}, c), params)

	all.mu.Lock()
	defer all.mu.Unlock()
	delete(all.byMark, c.mark)
	if all.stray && c.unasked.Load() {
		l.drop() // or every later question would be declined too
	}
	all.stray = all.stray || err != nil && c.delivered.Load() && !refusedByServer(err)
	return result, err
}

// find gives the call that a question is for, or nil if that is not certain.
func (all *callers) find(q *sdk.ElicitParams) *caller {
	all.mu.Lock()
	defer all.mu.Unlock()
	if mark, ok := q.Meta[markKey].(string); ok {
		return all.byMark[mark]
	}
	for _, c := range all.byMark {
		if len(all.byMark) == 1 && !all.stray {
			return c
		}
		c.unasked.Store(true)
	}
	return nil
}

func (all *callers) elicit(ctx context.Context, req *sdk.ElicitRequest) (*sdk.ElicitResult, error) {
	c, pause := all.find(req.Params), pauseOf(req.Params)
	if c == nil || c.hold == nil || pause == nil {
		return replyTo(req.Params, chat.Answer{}), nil
	}
	answer, err := c.ask(ctx, *pause)
	if err != nil {
		return &sdk.ElicitResult{Action: "cancel"}, nil
	}
	return replyTo(req.Params, answer), nil
}
