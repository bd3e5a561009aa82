package mcp

import (
	"context"
	"encoding/json"
	"errors"
	"maps"
	"slices"
	"time"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/parley-chat/parley/internal/chat"
	"github.com/parley-chat/parley/internal/tool"
)

// maxIdleRounds is how often in a row a server may want the call again without asking a person anything.
const maxIdleRounds = 5

// round is what a server wants before it is called again. The call is over
// meanwhile, so this is all that a pause has to keep.
type round struct {
	State     string
	Questions []question
	Replies   sdk.InputResponseMap `json:",omitempty"`
	// Refused says that the server refused the call until the user has visited
	// some pages, as revision 2025-11-25 does it. It takes no replies.
	Refused bool
}

type question struct {
	Key    string
	Params *sdk.ElicitParams // nil for a request that is not for a person
}

// roundOf gives nil unless a call's outcome asks for input.
func roundOf(result *sdk.CallToolResult, err error) *round {
	if e, ok := errors.AsType[*jsonrpc.Error](err); ok && e.Code == sdk.CodeURLElicitationRequired {
		var data struct{ Elicitations []*sdk.ElicitParams }
		if json.Unmarshal(e.Data, &data) != nil || len(data.Elicitations) == 0 {
			return nil
		}
		r := &round{Refused: true}
		for _, params := range data.Elicitations {
			r.Questions = append(r.Questions, question{Params: params})
		}
		return r
	}
	if err != nil || !result.NeedsInput() {
		return nil
	}
	r := &round{State: result.RequestState}
	for _, key := range slices.Sorted(maps.Keys(result.InputRequests)) {
		params, _ := result.InputRequests[key].(*sdk.ElicitParams)
		r.Questions = append(r.Questions, question{key, params})
	}
	return r
}

// converse calls a tool, pausing for each question that its server has.
func (t *Toolkit) converse(ctx context.Context, name string, in tool.Input) (tool.Result, error) {
	r := &round{}
	if in.Answer != nil && json.Unmarshal([]byte(in.State), r) == nil && len(r.Questions) > 0 {
		if r.Refused && !in.Answer.Approved {
			return tool.Failed("The tool was not run: the user declined to visit the page that it needs. %s", in.Answer.Text), nil
		}
		r.take(*in.Answer)
	}
	for idle := 0; len(r.Questions) == 0; idle++ {
		if idle == maxIdleRounds {
			return tool.Failed("The server is busy, and did not finish the call."), nil
		}
		select {
		case <-time.After(time.Duration(idle) * 100 * time.Millisecond):
		case <-ctx.Done():
			return tool.Result{}, ctx.Err()
		}
		result, next, err := t.call(ctx, in, &sdk.CallToolParams{Name: name, Arguments: in.Arguments, RequestState: r.State, InputResponses: r.Replies})
		if r = next; r == nil {
			return result, err
		}
	}
	return r.ask()
}

func (r *round) take(answer chat.Answer) {
	q := r.Questions[0]
	if r.Questions = r.Questions[1:]; r.Refused {
		return
	}
	if r.Replies == nil {
		r.Replies = sdk.InputResponseMap{}
	}
	r.Replies[q.Key] = replyTo(q.Params, answer)
}

func (r *round) ask() (tool.Result, error) {
	if slices.ContainsFunc(r.Questions, func(q question) bool { return q.Params == nil || pauseOf(q.Params) == nil }) {
		return tool.Failed("The tool did not finish: its server asked for something other than a form or a visit to a web page."), nil
	}
	pause := pauseOf(r.Questions[0].Params)
	state, err := json.Marshal(r)
	pause.State = string(state)
	return tool.Result{Pause: pause}, err
}
