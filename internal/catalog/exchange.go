package catalog

import (
	"cmp"
	"context"
	_ "embed"
	"fmt"
	"slices"
	"strings"

	"github.com/parley-chat/parley/internal/access"
	"github.com/parley-chat/parley/internal/config"
	"github.com/parley-chat/parley/internal/fault"
	"github.com/parley-chat/parley/internal/knowledge"
	"github.com/parley-chat/parley/internal/skill"
)

//go:embed templates.yaml
var templates []byte

// Templates gives agents to start from.
func Templates() (list []config.AgentSpec, err error) {
	agents, err := config.ParseAgents(templates)
	for _, a := range agents {
		spec, _ := decodeSpec(encodeSpec(a.AgentSpec))
		list = append(list, spec)
	}
	return list, err
}

func formatSpec(id, stored string) (string, error) {
	spec, err := decodeSpec(stored)
	if err != nil {
		return "", err
	}
	data, err := config.FormatAgent(config.Agent{ID: id, AgentSpec: spec})
	return string(data), err
}

// Export writes an agent, as its editors have it, in the config file's shape.
func (c *Service) Export(ctx context.Context, actor access.Actor, id string) (string, error) {
	row, err := findAgent(ctx, c.store.Queries, id, actor.Edit)
	if err != nil {
		return "", err
	}
	return formatSpec(id, cmp.Or(row.Agent.Draft, row.Spec))
}

// AgentsRead is what a YAML file holds.
type AgentsRead struct {
	Items    []config.AgentSpec `json:"items"`
	Problems []string           `json:"problems" doc:"The models, toolkits, skills and collections that were left out, since they are not here."`
}

// Read gives the agents in a YAML file, for the actor to save. It stores nothing.
func (c *Service) Read(ctx context.Context, actor access.Actor, data []byte) (AgentsRead, error) {
	out := AgentsRead{Problems: []string{}}
	agents, err := config.ParseAgents(data)
	if err != nil {
		return out, fault.Invalid("yaml", "That is not an agent's YAML: %v.", err)
	}
	skills, err := c.Skills.List(ctx, actor)
	for _, a := range agents {
		keep := func(kind string, refs []string, here func(ref string) bool) []string {
			return slices.DeleteFunc(given(refs...), func(ref string) bool {
				problem := fmt.Sprintf("%s: the %s %s is not here, so it was left out.", a.Name, kind, ref)
				found := here(ref)
				if !found && !slices.Contains(out.Problems, problem) {
					out.Problems = append(out.Problems, problem)
				}
				return !found
			})
		}
		models := func(refs ...string) []string {
			return keep("model", refs, func(ref string) bool { return c.models.Load().require("", ref) == nil })
		}
		a.Model, a.SelfCheck.Judge = cmp.Or(models(a.Model)...), cmp.Or(models(a.SelfCheck.Judge)...)
		a.Models, a.Fallback = models(a.Models...), models(a.Fallback...)
		ids := keep("toolkit", a.ToolkitIDs(), func(id string) bool { return c.checkToolkit(ctx, c.store.Queries, id, actor.Use) == nil })
		lost := func(ref string) bool {
			id, _, _ := strings.Cut(ref, "/")
			return !slices.Contains(ids, id)
		}
		a.Toolkits, a.Preapproved = slices.DeleteFunc(a.Toolkits, lost), slices.DeleteFunc(a.Preapproved, lost)
		named := func(ref string) int {
			return slices.IndexFunc(skills, func(s skill.Skill) bool { return s.ID == ref || s.Name == ref })
		}
		a.Skills = keep("skill", a.Skills, func(ref string) bool { return named(ref) >= 0 })
		for i, ref := range a.Skills {
			a.Skills[i] = skills[named(ref)].ID
		}
		a.Collections = keep("collection", a.Collections, func(id string) bool {
			_, err := knowledge.Find(ctx, c.store.Queries, id, actor.Use)
			return err == nil
		})
		spec, _ := decodeSpec(encodeSpec(a.AgentSpec))
		out.Items = append(out.Items, spec)
	}
	return out, err
}
