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
	req := run.Request{AgentID: agentID, AgentVersion: row.Agent.Version}
	if actor.Edit(agentResource(row.Agent)) == nil {
		req.Draft = row.Agent.Draft
	}
	if _, scripted := c.script(row.Agent); scripted || model == "" {
		return req, nil
	}
	// Which of the two answers is up to the conversation, and Prepare checks that one.
	req.Model = model
	for _, stored := range given(req.Draft, row.Spec) {
		if spec, err := decodeSpec(stored); err != nil || spec.Allows(model) {
			return req, cmp.Or(err, c.models.Load().require("model", model))
		}
	}
	return req, notAllowed(model)
}

func notAllowed(model string) error {
	return fault.Invalid("model", "This agent does not allow the model %q. Pick another one.", model)
}

// CheckParticipants refuses agents and toolkits that the actor may not use, but for those that were there before.
func (c *Service) CheckParticipants(ctx context.Context, actor access.Actor, p, before chat.Participants) (err error) {
	for _, id := range p.Agents {
		if err == nil && !slices.Contains(before.Agents, id) {
			_, err = findAgent(ctx, c.store.Queries, id, actor.Use)
		}
	}
	for _, id := range p.Toolkits {
		if err == nil && !slices.Contains(before.Toolkits, id) {
			err = c.checkToolkit(ctx, c.store.Queries, id, actor.Use)
		}
	}
	return err
}

// Prepare implements run.Agents. A run may have waited for days, so the user's
// right to the agent is checked again.
func (c *Service) Prepare(ctx context.Context, userID string, req run.Request) (*agent.Agent, error) {
	actor, err := c.store.Actor(ctx, userID)
	if err != nil {
		return nil, err
	}
	cast, err := c.cast(ctx, actor, req)
	if fault.Is(err, fault.KindNotFound) {
		return nil, fault.Conflict("This agent was deleted, or is no longer open to you.")
	} else if err != nil {
		return nil, err
	}
	spec := cast.spec
	a := &agent.Agent{
		ID: req.AgentID, Instructions: spec.Instructions, StepLimit: spec.StepLimit, NameOf: c.namer(ctx),
		Gate: tool.Gate{Permission: req.Permission, Rules: c.Rules},
	}
	var vision *llm.Target
	if target, ok := c.Vision(); ok {
		vision = &target
	}
	c.Reading.Give(a, actor, vision)
	if s, ok := c.script(cast.row); ok {
		a.Models, a.Toolkits = []llm.Target{s.Model}, []tool.Source{s.Tools}
		return a, nil
	}
	if !spec.Allows(req.Model) {
		return nil, notAllowed(req.Model)
	}
	if a.Models, err = c.targets(cmp.Or(req.Model, spec.Model), spec.Fallback); err != nil {
		return nil, err
	}
	return a, cast.equip(ctx, a)
}

// Accepted gives the kinds of file that a request's agent takes, or none if it takes all.
func (c *Service) Accepted(ctx context.Context, actor access.Actor, req run.Request) ([]string, error) {
	cast, err := c.cast(ctx, actor, req)
	return cast.spec.Attachments, err
}

// namer names the agents that have answered in a conversation, also those that are gone.
func (c *Service) namer(ctx context.Context) func(string) string {
	names := map[string]string{}
	return func(id string) string {
		if names[id] == "" {
			row, _ := c.store.Agent(ctx, id) // failing that, its id will do
			spec, _ := decodeSpec(row.Spec, row.Agent.Draft)
			names[id] = cmp.Or(spec.Name, id)
		}
		return names[id]
	}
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
	a, err := c.Prepare(ctx, owner.UserID, req.Under(conversation.Settings, conversation.Participants))
	if err == nil {
		a.Adjust(conversation.Settings)
	}
	return a, err
}

// targets gives the model, or the default one, followed by its fallbacks.
func (c *Service) targets(ref string, fallback []string) (targets []llm.Target, err error) {
	if ref = cmp.Or(ref, c.models.Load().defaultRef); ref == "" {
		return nil, fault.Conflict("No model is connected yet. An admin can connect one in Settings, under Models.")
	}
	for _, ref := range append([]string{ref}, fallback...) {
		if !slices.ContainsFunc(targets, func(t llm.Target) bool { return t.Ref == ref }) {
			targets = append(targets, c.target(ref))
		}
	}
	return targets, nil
}

func (c *Service) target(ref string) llm.Target {
	if target, ok := c.models.Load().targets[ref]; ok {
		return target
	}
	return llm.Target{Ref: ref, Model: llm.Model{ContextWindow: math.MaxInt32, Tools: true}, Provider: removed{}}
}

// removed stands in for a toolkit, a skill or a model that an agent names and that is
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
