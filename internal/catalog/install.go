package catalog

import (
	"context"
	"fmt"
	"log/slog"
	"slices"

	"github.com/parley-chat/parley/internal/agent"
	"github.com/parley-chat/parley/internal/config"
	"github.com/parley-chat/parley/internal/store"
	"github.com/parley-chat/parley/internal/store/db"
)

// DefaultAgent is a bare model, with the built-in toolkits that are ready to use.
const DefaultAgent = "assistant"

// Install stores the built-in agents and the config file's, so that runs pin
// their versions as they do any other's. Call it once, before the first run.
func (c *Service) Install(ctx context.Context, builtins []agent.Builtin, scripted ...Scripted) error {
	c.builtins = slices.DeleteFunc(builtins, func(b agent.Builtin) bool {
		return slices.ContainsFunc(c.config.Toolkits, func(t config.Toolkit) bool { return t.ID == b.ID })
	})
	type definition struct {
		source string
		spec   config.AgentSpec
	}
	assistant := config.AgentSpec{Name: "Assistant", Description: "Chat with any connected model.", StepLimit: config.DefaultStepLimit}
	for _, b := range c.builtins {
		assistant.Toolkits = append(assistant.Toolkits, b.ID)
	}
	defined := map[string]definition{DefaultAgent: {fromBuiltin, assistant}}
	for _, s := range scripted {
		c.scripted[s.ID], defined[s.ID] = s, definition{fromBuiltin, s.Spec}
	}
	for _, a := range c.config.Agents { // the file may replace a built-in agent
		if err := c.models.Load().require("", a.Model); a.Model != "" && err != nil {
			slog.Warn("an agent in the config file names a model that no provider has", "agent", a.ID, "model", a.Model)
		}
		defined[a.ID] = definition{fromConfig, a.AgentSpec}
	}
	return c.store.Write(ctx, func(tx *store.Tx) error {
		before, err := tx.ServerAgents(ctx)
		if err != nil {
			return err
		}
		for _, row := range before {
			if _, still := defined[row.ID]; !still {
				row.Deleted = true
				if err := tx.SaveAgent(ctx, db.SaveAgentParams(row)); err != nil {
					return err
				}
			}
		}
		for id, d := range defined {
			row, err := tx.Agent(ctx, id)
			if err != nil && !store.Missing(err) {
				return err
			}
			if row.Agent.Source == fromUser && !row.Agent.Deleted {
				return fmt.Errorf("the config file's agent %s has the id of one that was made in the web app; give it another", id)
			}
			row.Agent = db.Agent{ID: id, Source: d.source, Shared: true, Version: row.Agent.Version}
			if err := putVersion(ctx, tx, &row, d.spec, ""); err != nil {
				return err
			}
		}
		return nil
	})
}

func (c *Service) script(row db.Agent) (Scripted, bool) {
	s, ok := c.scripted[row.ID]
	return s, ok && row.Source == fromBuiltin
}
