package skill

import (
	"context"
	"encoding/json"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/parley-chat/parley/internal/access"
	"github.com/parley-chat/parley/internal/agent"
	"github.com/parley-chat/parley/internal/chat"
	"github.com/parley-chat/parley/internal/tool"
)

// Give tells an agent the names and descriptions of its skills, and lets it load
// those and any of the user's that a message picks.
func (s *Service) Give(a *agent.Agent, user access.Actor, own []Skill) {
	if len(own) > 0 && a.StepLimit > 0 {
		lines := []string{"You have these skills. When one fits the task, call load_skill first and follow it."}
		for _, skill := range own {
			lines = append(lines, "- "+skill.Name+": "+skill.Description)
		}
		a.Instruct(strings.Join(lines, "\n"))
	}
	a.Hooks = append(a.Hooks, agent.Hooks{Equip: func(turn agent.Turn, kit *agent.Kit) {
		picked := func(m chat.Message) bool { return slices.ContainsFunc(m.Parts, picksSkill) }
		if len(own) > 0 || slices.ContainsFunc(turn.Past().Messages, picked) {
			kit.Add("Skills", s.loader(user, own))
		}
	}})
}

func picksSkill(p chat.Part) bool {
	return slices.ContainsFunc(p.Picks, func(pick chat.Pick) bool { return pick.SkillID != "" })
}

// Available gives an agent's skills, followed by those of the user's that have other names.
func (s *Service) Available(ctx context.Context, user access.Actor, own []Skill) ([]Skill, error) {
	theirs, err := s.List(ctx, user)
	all := append([]Skill{}, own...)
	for _, skill := range theirs {
		if !slices.ContainsFunc(all, func(other Skill) bool { return other.Name == skill.Name }) {
			all = append(all, skill)
		}
	}
	return all, err
}

func (s *Service) loader(user access.Actor, own []Skill) tool.Tool {
	return tool.Tool{
		Name: "load_skill", Own: true, ReadOnly: true, Description: "Read a skill's instructions, or one of the files that they refer to.",
		Schema: json.RawMessage(`{"type":"object","properties":{"name":{"type":"string"},"file":{"type":"string"}},"required":["name"]}`),
		Call: tool.Typed(func(ctx context.Context, _ tool.Input, args struct{ Name, File string }) (tool.Result, error) {
			all, err := s.Available(ctx, user, own)
			if err != nil {
				return tool.JSON(nil, err)
			}
			i := slices.IndexFunc(all, func(skill Skill) bool { return skill.Name == args.Name })
			if i < 0 {
				return tool.Failed("There is no skill named %q.", args.Name), nil
			}
			if args.File == "" || args.File == mainFile {
				return s.instructions(ctx, all[i].ID)
			}
			content, err := s.file(ctx, all[i].ID, strings.TrimPrefix(args.File, "./"))
			if err != nil {
				return tool.JSON(nil, err)
			}
			if !utf8.Valid(content) {
				return tool.Failed("%s is not text. It has %d bytes.", args.File, len(content)), nil
			}
			return tool.Result{Text: string(content)}, nil
		}),
	}
}

func (s *Service) instructions(ctx context.Context, id string) (tool.Result, error) {
	content, err := s.file(ctx, id, mainFile)
	if err != nil {
		return tool.JSON(nil, err)
	}
	d, err := parse(content)
	if err != nil {
		return tool.JSON(nil, err)
	}
	others, err := s.otherFiles(ctx, id)
	if len(others) > 0 {
		d.body += "\n\n[Its files, which load_skill reads: " + strings.Join(others, ", ") + "]"
	}
	return tool.Result{Text: d.body}, err
}
