// Package mcp makes a toolkit of an MCP server, over stdio or streamable HTTP.
package mcp

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"sync"
	"sync/atomic"
	"time"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/parley-chat/parley/internal/oauth"
	"github.com/parley-chat/parley/internal/tool"
	"github.com/parley-chat/parley/internal/tool/attach"
)

const (
	defaultTimeout = 2 * time.Minute
	// A turn waits this long for a server. Connecting goes on behind it, since
	// a command may first have to download itself.
	patience     = 10 * time.Second
	connectLimit = 2 * time.Minute
	maxTools     = 2000
)

// Server says how to reach an MCP server: by URL or by Command.
type Server struct {
	URL     string
	Headers map[string]string
	Client  *http.Client

	Command []string
	Env     map[string]string

	Timeout time.Duration // for one call, not counting the time that a person takes; 0 is the default
	Files   attach.Files
}

// Toolkit is one server's tools, over a connection that is made when it is
// first needed, shared by all calls, and made again when it is lost.
type Toolkit struct {
	server Server
	ctx    context.Context
	cancel context.CancelFunc
	links  sync.WaitGroup

	mu   sync.Mutex
	link *link
}

// link is one attempt to connect, and the connection if it succeeded.
type link struct {
	patientUntil time.Time
	ready        chan struct{} // closed when the fields below are set
	session      *sdk.ClientSession
	err          error
	hung         bool // it failed, and took long about it

	callers callers
	tools   atomic.Pointer[[]tool.Tool]
	lost    context.Context // ends when the link is of no more use
	drop    context.CancelFunc
}

// New does not connect yet.
func New(server Server) *Toolkit {
	server.Timeout = cmp.Or(server.Timeout, defaultTimeout)
	t := &Toolkit{server: server}
	t.ctx, t.cancel = context.WithCancel(context.Background())
	return t
}

// Close ends the connection, and the server's process if it has one. Calls
// that are under way finish first.
func (t *Toolkit) Close() {
	t.mu.Lock()
	t.cancel()
	t.mu.Unlock()
	t.links.Wait()
}

// Tools implements tool.Toolkit. Their risks are the server's own claims, for the caller to believe or not.
func (t *Toolkit) Tools(ctx context.Context) ([]tool.Tool, error) {
	l, err := t.connected(ctx)
	if err != nil {
		return nil, err
	}
	return *l.tools.Load(), nil
}

func (t *Toolkit) connected(ctx context.Context) (*link, error) {
	l := t.current()
	if l == nil {
		return nil, errors.New("the toolkit was changed or removed")
	}
	select {
	case <-l.ready:
		return l, l.err
	default:
	}
	select {
	case <-l.ready:
		return l, l.err
	case <-time.After(time.Until(l.patientUntil)):
		return nil, fmt.Errorf("it has not answered within %s", min(patience, t.server.Timeout))
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

// current gives the link in use, starting a new one if the last is lost.
func (t *Toolkit) current() *link {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.ctx.Err() != nil {
		return nil
	}
	last := t.link
	if last != nil && last.lost.Err() == nil {
		return last
	}
	l := &link{ready: make(chan struct{})}
	l.lost, l.drop = context.WithCancel(t.ctx)
	if last == nil || !last.hung { // nobody waits twice for a server that hangs
		l.patientUntil = time.Now().Add(min(patience, t.server.Timeout))
	}
	t.link = l
	t.links.Go(func() { t.hold(l) })
	return l
}

// hold connects, and keeps the link's tools current until it is lost.
func (t *Toolkit) hold(l *link) {
	changed := make(chan struct{}, 1)
	client := sdk.NewClient(&sdk.Implementation{Name: "parley", Version: "1"}, &sdk.ClientOptions{
		Capabilities: &sdk.ClientCapabilities{Elicitation: &sdk.ElicitationCapabilities{
			Form: &sdk.FormElicitationCapabilities{}, URL: &sdk.URLElicitationCapabilities{},
		}},
		ElicitationHandler: l.callers.elicit,
		MultiRoundTrip:     &sdk.MultiRoundTripOptions{Disabled: true}, // each round is a pause of ours
		ToolListChangedHandler: func(context.Context, *sdk.ToolListChangedRequest) {
			select {
			case changed <- struct{}{}:
			default:
			}
		},
	})
	start := time.Now()
	ctx, cancel := context.WithTimeout(l.lost, connectLimit)
	defer cancel()
	transport, output := t.server.transport()
	session, err := client.Connect(ctx, transport, nil)
	if err == nil {
		defer func() { _ = session.Close() }()
		l.session, err = session, t.list(ctx, l, session)
	}
	if err != nil {
		l.err, l.hung = errors.New(t.server.explain(err, output())), time.Since(start) > min(patience, t.server.Timeout)
		if errors.Is(err, oauth.ErrUnconnected) {
			l.err = oauth.ErrUnconnected
		}
		l.drop()
	}
	close(l.ready)
	if err != nil {
		return
	}

	go func() {
		_ = session.Wait()
		l.drop()
	}()
	for {
		select {
		case <-l.lost.Done():
			return
		case <-changed:
			if t.list(l.lost, l, session) != nil {
				l.drop()
			}
		}
	}
}

func (t *Toolkit) list(ctx context.Context, l *link, session *sdk.ClientSession) error {
	ctx, cancel := context.WithTimeout(ctx, connectLimit)
	defer cancel()
	var tools []tool.Tool
	for described, err := range session.Tools(ctx, nil) {
		if err != nil {
			return err
		}
		if len(tools) == maxTools {
			return fmt.Errorf("it lists more than %d tools", maxTools)
		}
		tools = append(tools, t.convert(described))
	}
	l.tools.Store(&tools)
	return nil
}
