package toolkit

import (
	"context"
	"encoding/json"
	"errors"
	"slices"
	"strings"

	"github.com/parley-chat/parley/internal/chat"
	"github.com/parley-chat/parley/internal/config"
	"github.com/parley-chat/parley/internal/fault"
	"github.com/parley-chat/parley/internal/oauth"
	"github.com/parley-chat/parley/internal/outbound"
	"github.com/parley-chat/parley/internal/tool"
)

// kit is a toolkit as one user has it now.
type kit struct {
	toolkit
	connection connection
	secret     string   // the value of the secret that it refers to
	account    *account // the user's own, if they have connected one
	broken     error    // why it cannot be used
}

// newKit gives a kit that still lacks its connection.
func (c *Service) newKit(ctx context.Context, t toolkit, userID string) (k kit, err error) {
	k.toolkit = t
	if t.OAuth != nil {
		k.account, err = c.accountFor(ctx, t, userID)
	} else if t.Secret != nil {
		if k.secret, err = c.secretFor(ctx, t); fault.Is(err, fault.KindInvalid) {
			k.broken, err = errors.New("its secret was deleted, or is now for another server"), nil
		}
	}
	return k, err
}

func (c *Service) pooledKit(ctx context.Context, t toolkit, userID string) (kit, error) {
	k, err := c.newKit(ctx, t, userID)
	if err != nil || k.broken != nil {
		return k, err
	}
	key, connectedAt := poolKey{toolkitID: t.ID}, int64(0)
	if k.account != nil {
		key.userID, connectedAt = userID, k.account.connectedAt
	}
	k.connection = c.pool.get(key, sum(t.settings, t.Trusted, k.secret, connectedAt), func() connection { return c.connect(k, c.operations) })
	return k, nil
}

func (k kit) unconnected() bool { return k.OAuth != nil && k.account == nil }

// hidden is what a service must not be able to quote back.
func (k kit) hidden() []string {
	if k.Secret == nil || k.Kind == config.KindSQL { // a database does not, and its password may be a word in the data
		return nil
	}
	_, header := k.Secret.header(k.secret)
	_, password, _ := strings.Cut(k.secret, ":")
	return []string{header, k.secret, password}
}

// claimed gives the tools as their service describes them.
func (k kit) claimed(ctx context.Context) ([]tool.Tool, error) {
	if k.broken != nil {
		return nil, k.broken
	}
	return k.connection.Tools(ctx)
}

// judge keeps what is known of a tool. An MCP server's hints count if an admin
// added it; an editor's word counts over everything.
func (k kit) judge(t tool.Tool) tool.Tool {
	if k.Kind == config.KindMCP && !k.Trusted {
		t.ReadOnly, t.Idempotent, t.Destructive = false, false, true
	}
	if readOnly, said := k.said[t.Name]; said {
		t.ReadOnly, t.Destructive = readOnly, t.Destructive && !readOnly
	}
	t.Description = outbound.Redact(t.Description, k.hidden()...)
	return t
}

// Tools implements tool.Toolkit.
func (k kit) Tools(ctx context.Context) (tools []tool.Tool, err error) {
	claimed, err := k.claimed(ctx)
	locked := errors.Is(err, oauth.ErrUnconnected)
	if err != nil && !locked {
		return nil, errors.New(outbound.Redact(err.Error(), k.hidden()...))
	}
	for _, claim := range claimed {
		t := k.judge(claim)
		t.Call = func(ctx context.Context, in tool.Input) (tool.Result, error) { return k.call(ctx, claim, in) }
		tools = append(tools, t)
	}
	if k.OAuth != nil && k.Kind == config.KindMCP && !slices.ContainsFunc(tools, func(t tool.Tool) bool { return t.Name == connectTool }) {
		tools = append(tools, k.connectTool(locked))
	}
	return tools, nil
}

const connectTool = "connect"

// connectTool stands in for the tools of a server that lists them only to
// someone who is signed in. Afterwards it stays, for the call that waited.
func (k kit) connectTool(locked bool) tool.Tool {
	return tool.Tool{
		Name: connectTool, Own: true, Hidden: !locked, ReadOnly: true, Schema: json.RawMessage(`{"type":"object","properties":{}}`),
		Description: "Asks the user to connect their " + k.Name + " account. Call it when you need " + k.Name + "; its tools appear afterwards.",
		Call: func(_ context.Context, in tool.Input) (tool.Result, error) {
			if in.Answer != nil && !in.Answer.Approved {
				return k.declined(), nil
			}
			if locked {
				return k.pause(waiting{OnlyConnect: true})
			}
			return k.connected(), nil
		},
	}
}

// waiting is the state of a pause for a connection, which may come between a tool's own pause and its next call.
type waiting struct {
	Answer      *chat.Answer
	State       string
	OnlyConnect bool
}

const waitingPrefix = "connection:"

func (k kit) pause(w waiting) (tool.Result, error) {
	state, err := json.Marshal(w)
	return tool.Result{Pause: &chat.Pause{Kind: chat.Connection, ToolkitID: k.ID, State: waitingPrefix + string(state)}}, err
}

func (k kit) declined() tool.Result {
	return tool.Failed("The tool was not run: the user has not connected their %s account. They can do that in Settings, under Integrations.", k.Name)
}

func (k kit) connected() tool.Result {
	return tool.Result{Text: "The user's " + k.Name + " account is connected. Go on with its tools."}
}

func (k kit) call(ctx context.Context, t tool.Tool, in tool.Input) (tool.Result, error) {
	if state, waited := strings.CutPrefix(in.State, waitingPrefix); waited && in.Answer != nil {
		var w waiting
		if json.Unmarshal([]byte(state), &w) != nil || !in.Answer.Approved {
			return k.declined(), nil
		}
		if w.OnlyConnect { // the server turned out to have a tool of that name, which nobody called
			return k.connected(), nil
		}
		in.Answer, in.State = w.Answer, w.State
	}
	if k.unconnected() {
		return k.pause(waiting{Answer: in.Answer, State: in.State})
	}
	result, err := t.Call(ctx, in)
	if result.Pause != nil && result.Pause.Kind == chat.Connection {
		return k.pause(waiting{Answer: in.Answer, State: in.State})
	}
	result.Text = outbound.Redact(result.Text, k.hidden()...)
	return result, err
}
