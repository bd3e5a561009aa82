package catalog

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"math"
	"slices"
	"strings"

	"github.com/parley-chat/parley/internal/access"
	"github.com/parley-chat/parley/internal/agent"
	"github.com/parley-chat/parley/internal/chat"
	"github.com/parley-chat/parley/internal/fault"
	"github.com/parley-chat/parley/internal/llm"
	"github.com/parley-chat/parley/internal/run"
	"github.com/parley-chat/parley/internal/tool"
)

// Pin checks that the actor may use an agent, with another model if one is
// given, and fixes the version that a run will keep.
func (c *Service) Pin(ctx context.Context, actor access.Actor, agentID, model string) (run.Request, error) {
	row, err := findAgent(ctx, c.store.Queries, agentID, actor.Use)
	if err != nil {
		return run.Request{}, err
	}
	if _, scripted := c.script(row.Agent); scripted {
		model = ""
	}
	if err := c.models.Load().require("model", model); model != "" && err != nil {
		return run.Request{}, err
	}
	return run.Request{AgentID: agentID, AgentVersion: row.Agent.Version, Model: model}, nil
}

// Prepare implements run.Agents. A run may have waited for days, so the user's
// right to the agent is checked again.
func (c *Service) Prepare(ctx context.Context, userID string, req run.Request) (*agent.Agent, error) {
	actor, err := c.store.Actor(ctx, userID)
	if err != nil {
		return nil, err
	}
	row, err := findAgent(ctx, c.store.Queries, req.AgentID, actor.Use)
	if fault.Is(err, fault.KindNotFound) {
		return nil, fault.Conflict("This agent was deleted, or is no longer open to you.")
	}
	if err == nil && row.Agent.Version != req.AgentVersion {
		row.Spec, err = c.store.AgentSpec(ctx, req.AgentID, req.AgentVersion)
	}
	var spec AgentSpec
	if err := cmp.Or(err, json.Unmarshal([]byte(row.Spec), &spec)); err != nil {
		return nil, err
	}

	a := &agent.Agent{Instructions: spec.Instructions, StepLimit: spec.StepLimit}
	if s, ok := c.script(row.Agent); ok {
		a.Models, a.Toolkits = []llm.Target{s.Model}, []tool.Source{s.Tools}
		return a, nil
	}
	if a.Models, err = c.targets(cmp.Or(req.Model, spec.Model), spec.Fallback); err != nil {
		return nil, err
	}
	if len(req.Tools) > 0 { // first, so that they keep their own names
		a.Toolkits = append(a.Toolkits, frontendTools(req.Tools))
	}
	for _, id := range spec.Toolkits {
		source, err := c.toolkits.Open(ctx, userID, id, access.Grants(agentResource(row.Agent)))
		if fault.Is(err, fault.KindNotFound) {
			source = tool.Source{ID: id, Name: id, Toolkit: removed{}}
		} else if err != nil {
			return nil, err
		}
		for _, ref := range spec.Preapproved {
			if name, ok := strings.CutPrefix(ref, id+"/"); ok {
				source.Preapproved = append(source.Preapproved, name)
			}
		}
		a.Toolkits = append(a.Toolkits, source)
	}
	return a, nil
}

// AgentOf makes ready the agent that would give a conversation's next answer, for work on the side.
func (c *Service) AgentOf(ctx context.Context, conversation chat.Conversation) (*agent.Agent, error) {
	owner, err := c.store.Actor(ctx, conversation.OwnerID)
	if err != nil {
		return nil, err
	}
	req, err := c.Pin(ctx, owner, conversation.AgentID, conversation.Model)
	if err != nil {
		return nil, err
	}
	a, err := c.Prepare(ctx, owner.UserID, req)
	if err == nil {
		a.Adjust(conversation.Settings)
	}
	return a, err
}

// targets gives the model, or the default one, followed by its fallbacks.
func (c *Service) targets(ref string, fallback []string) (targets []llm.Target, err error) {
	models := c.models.Load()
	if ref = cmp.Or(ref, models.defaultRef); ref == "" {
		return nil, fault.Conflict("No model is connected yet. An admin can connect one in Settings, under Models.")
	}
	for _, ref := range append([]string{ref}, fallback...) {
		target, ok := models.targets[ref]
		if !ok {
			target = llm.Target{Ref: ref, Model: llm.Model{ContextWindow: math.MaxInt32, Tools: true}, Provider: removed{}}
		}
		if !slices.ContainsFunc(targets, func(t llm.Target) bool { return t.Ref == ref }) {
			targets = append(targets, target)
		}
	}
	return targets, nil
}

// removed stands in for a toolkit or a model that an agent names and that is
// gone. It fails as a broken one would, so the conversation shows it in the same way.
type removed struct{}

func (removed) Tools(context.Context) ([]tool.Tool, error) {
	return nil, errors.New("it was deleted, or is no longer shared")
}

func (removed) Stream(context.Context, llm.Request, func(llm.Delta)) (llm.Reply, error) {
	return llm.Reply{}, &llm.Error{Message: "The model is not connected any more. Pick another one."}
}

// frontendTools are run by the caller's program, so calling one is a pause.
func frontendTools(described []run.FrontendTool) tool.Source {
	var tools tool.List
	for _, d := range described {
		schema := d.Parameters
		if !strings.HasPrefix(string(schema), "{") {
			schema = json.RawMessage(`{"type":"object","properties":{}}`)
		}
		tools = append(tools, tool.Tool{
			Name: d.Name, Description: d.Description, Schema: schema, ReadOnly: true,
			Call: func(_ context.Context, in tool.Input) (tool.Result, error) {
				if in.Answer == nil {
					return tool.Result{Pause: &chat.Pause{Kind: chat.FrontendTool}}, nil
				}
				return tool.Result{Text: in.Answer.Text, IsError: !in.Answer.Approved}, nil
			},
		})
	}
	return tool.Source{Name: "Your app", Toolkit: tools}
}
