package api

import (
	"context"

	"github.com/parley-chat/parley/internal/catalog"
)

func (s *Server) agentRoutes() {
	reply(s, operation("GET /api/agents", "listAgents", "List the agents that I can use"),
		func(ctx context.Context, who caller, _ *nothing) (List[catalog.Agent], error) {
			return list(s.Catalog.Agents(ctx, who.Actor))
		})
	reply(s, operation("POST /api/agents", "createAgent", "Create an agent"),
		func(ctx context.Context, who caller, in *withBody[catalog.AgentInput]) (catalog.Agent, error) {
			return s.Catalog.SaveAgent(ctx, who.Actor, "", in.Body)
		})
	reply(s, operation("GET /api/agents/{id}", "getAgent", "Show an agent"),
		func(ctx context.Context, who caller, in *byID) (catalog.Agent, error) {
			return s.Catalog.Agent(ctx, who.Actor, in.ID)
		})
	reply(s, operation("PUT /api/agents/{id}", "saveAgent", "Save a new version of an agent"),
		func(ctx context.Context, who caller, in *byIDWith[catalog.AgentInput]) (catalog.Agent, error) {
			return s.Catalog.SaveAgent(ctx, who.Actor, in.ID, in.Body)
		})
	act(s, operation("DELETE /api/agents/{id}", "deleteAgent", "Delete an agent"),
		func(ctx context.Context, who caller, in *byID) error {
			return s.Catalog.DeleteAgent(ctx, who.Actor, in.ID)
		})
}
