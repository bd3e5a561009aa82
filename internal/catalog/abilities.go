package catalog

import (
	"context"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/parley-chat/parley/internal/access"
	"github.com/parley-chat/parley/internal/chat"
	"github.com/parley-chat/parley/internal/run"
	"github.com/parley-chat/parley/internal/skill"
	"github.com/parley-chat/parley/internal/tool"
)

// Abilities are what an agent can use in one conversation.
type Abilities struct {
	Toolkits []ChatToolkit `json:"toolkits" doc:"The agent's, the conversation's, and all the built-in ones."`
	Skills   []skill.Skill `json:"skills" doc:"The agent's, then mine. A message picks one as /name."`
}

// ChatToolkit is a toolkit as a conversation has it.
type ChatToolkit struct {
	ID          string     `json:"id"`
	Name        string     `json:"name"`
	Handle      string     `json:"handle" doc:"A message picks it as /handle, and a tool as /handle/tool."`
	Description string     `json:"description,omitempty"`
	Builtin     bool       `json:"builtin"`
	FromAgent   bool       `json:"fromAgent"`
	On          bool       `json:"on"`
	Unconnected bool       `json:"unconnected,omitempty" doc:"It needs my own sign-in."`
	Problem     string     `json:"problem,omitempty" doc:"Why it cannot be used."`
	Tools       []ChatTool `json:"tools"`
}

// ChatTool is one of its tools.
type ChatTool struct {
	Name        string    `json:"name"`
	Description string    `json:"description"`
	Risk        chat.Risk `json:"risk" enum:"read,write,destructive"`
	Asks        bool      `json:"asks" doc:"It asks in the default mode, unless it is pre-approved."`
}

var notInHandle = regexp.MustCompile(`[^\p{L}\p{N}_]+`)

// handles gives each toolkit its name as one word, or its id where two would be the same.
func handles(sources []tool.Source) (list []string) {
	for _, s := range sources {
		handle := strings.Trim(notInHandle.ReplaceAllString(s.Name, "-"), "-")
		if handle == "" || slices.ContainsFunc(list, func(other string) bool { return strings.EqualFold(other, handle) }) {
			handle = s.ID
		}
		list = append(list, handle)
	}
	return list
}

func (c casting) sources(ctx context.Context, ids []string) (sources []tool.Source, err error) {
	sources = make([]tool.Source, len(ids))
	for i, id := range ids {
		if sources[i], err = c.source(ctx, id); err != nil {
			return nil, err
		}
	}
	return sources, nil
}

// Abilities asks each of a request's toolkits for its tools.
func (c *Service) Abilities(ctx context.Context, actor access.Actor, req run.Request) (out Abilities, err error) {
	cast, err := c.cast(ctx, actor, req)
	if err != nil {
		return out, err
	}
	if _, scripted := c.script(cast.row); scripted {
		return Abilities{[]ChatToolkit{}, []skill.Skill{}}, nil
	}
	ids, off := cast.toolkitIDs(), cast.spec.ToolkitIDs()
	on := len(ids)
	for _, b := range c.builtins {
		off = append(off, b.ID)
	}
	for _, id := range off {
		if !slices.Contains(ids, id) {
			ids = append(ids, id)
		}
	}
	sources, err := cast.sources(ctx, ids)
	if err != nil {
		return out, err
	}
	out.Toolkits = make([]ChatToolkit, len(sources))
	var group errgroup.Group
	for i, handle := range handles(sources) {
		s, t := sources[i], &out.Toolkits[i]
		*t = ChatToolkit{
			ID: s.ID, Name: s.Name, Handle: handle, Builtin: s.Builtin, FromAgent: slices.Contains(cast.spec.ToolkitIDs(), s.ID), On: i < on,
			Unconnected: s.Unconnected, Tools: []ChatTool{},
		}
		if t.On || t.Builtin {
			group.Go(func() error { return cast.describe(ctx, s, t) })
		}
	}
	if err := group.Wait(); err != nil {
		return out, err
	}
	out.Skills, err = cast.allSkills(ctx)
	return out, err
}

func (c casting) describe(ctx context.Context, s tool.Source, t *ChatToolkit) (err error) {
	if b, ok := c.builtin(s.ID); ok {
		t.Description = b.Description
		t.Problem, err = c.unavailable(ctx, b)
	}
	offers, skipped := tool.Gather(ctx, []tool.Source{s})
	if len(skipped) > 0 {
		t.Problem = skipped[0].Cause.Error()
	}
	for _, o := range offers {
		if !o.Hidden {
			t.Tools = append(t.Tools, ChatTool{o.Name, chat.Clip(o.Description, 300), c.Rules.Risk(o), !o.Own && !o.ReadOnly && !o.Confined})
		}
	}
	return err
}

func (c casting) allSkills(ctx context.Context) ([]skill.Skill, error) {
	own, _, err := c.skills(ctx)
	if err != nil {
		return nil, err
	}
	return c.Skills.Available(ctx, c.user, own)
}
