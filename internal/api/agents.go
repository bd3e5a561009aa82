package api

import (
	"context"

	"github.com/parley-chat/parley/internal/catalog"
	"github.com/parley-chat/parley/internal/chat"
	"github.com/parley-chat/parley/internal/config"
)

// AgentYAML is agents in the config file's shape.
type AgentYAML struct {
	YAML string `json:"yaml" maxLength:"2000000"`
}

type (
	newAgentInput struct {
		Draft bool `query:"draft" doc:"Keep it as a draft instead of publishing it."`
		Body  catalog.AgentInput
	}
	agentInput struct {
		ID      string `path:"id"`
		BasedOn string `query:"basedOn" doc:"The revision that was edited. If the agent has another by now, the answer is 409."`
		Body    catalog.AgentInput
	}
	versionsInput struct {
		ID     string `path:"id"`
		Cursor int64  `query:"cursor"`
	}
	versionInput struct {
		ID      string `path:"id"`
		Version int64  `path:"version"`
	}
	abilitiesInput struct {
		ID       string   `path:"id"`
		Toolkits []string `query:"toolkits" maxItems:"100" doc:"As in a conversation's participants."`
		Without  []string `query:"without" maxItems:"100"`
		Draft    bool     `query:"draft"`
	}
)

func (s *Server) agentRoutes() {
	reply(s, operation("GET /api/catalog", "browseCatalog", "List the agents that are published, primary and open to me"),
		func(ctx context.Context, who caller, in *catalog.Browse) (List[catalog.Agent], error) {
			return page(s.Catalog.Catalog(ctx, who.Actor, *in))
		})
	reply(s, operation("GET /api/agents", "listAgents", "List all the agents that I can use, with my unpublished ones"),
		func(ctx context.Context, who caller, _ *nothing) (List[catalog.Agent], error) {
			return list(s.Catalog.Agents(ctx, who.Actor))
		})
	reply(s, operation("GET /api/agents/{id}", "getAgent", "Show an agent"),
		func(ctx context.Context, who caller, in *byID) (catalog.Agent, error) {
			return s.Catalog.Agent(ctx, who.Actor, in.ID)
		})
	reply(s, operation("GET /api/agents/{id}/abilities", "getAbilities", "List the toolkits, tools and skills that an agent has in a chat"),
		func(ctx context.Context, who caller, in *abilitiesInput) (catalog.Abilities, error) {
			req, err := s.Catalog.Pin(ctx, who.Actor, in.ID, "")
			if err != nil {
				return catalog.Abilities{}, err
			}
			return s.Catalog.Abilities(ctx, who.Actor, req.Under(chat.Settings{Draft: in.Draft}, chat.Participants{Toolkits: in.Toolkits, Without: in.Without}))
		})
	s.agentEditingRoutes()
}

func (s *Server) agentEditingRoutes() {
	reply(s, operation("POST /api/agents", "createAgent", "Create an agent"),
		func(ctx context.Context, who caller, in *newAgentInput) (catalog.Agent, error) {
			if in.Draft {
				return s.Catalog.SaveDraft(ctx, who.Actor, "", "", in.Body.AgentSpec)
			}
			return s.Catalog.Publish(ctx, who.Actor, "", "", in.Body)
		})
	reply(s, operation("PUT /api/agents/{id}", "saveAgent", "Publish a new version of an agent"),
		func(ctx context.Context, who caller, in *agentInput) (catalog.Agent, error) {
			return s.Catalog.Publish(ctx, who.Actor, in.ID, in.BasedOn, in.Body)
		})
	act(s, operation("DELETE /api/agents/{id}", "deleteAgent", "Delete an agent"),
		func(ctx context.Context, who caller, in *byID) error {
			return s.Catalog.DeleteAgent(ctx, who.Actor, in.ID)
		})

	reply(s, operation("GET /api/agents/{id}/draft", "getDraft", "Show an agent as its editors have it"),
		func(ctx context.Context, who caller, in *byID) (catalog.Agent, error) {
			return s.Catalog.Draft(ctx, who.Actor, in.ID)
		})
	reply(s, operation("PUT /api/agents/{id}/draft", "saveDraft", "Save changes to an agent without publishing them"),
		func(ctx context.Context, who caller, in *agentInput) (catalog.Agent, error) {
			return s.Catalog.SaveDraft(ctx, who.Actor, in.ID, in.BasedOn, in.Body.AgentSpec)
		})
	reply(s, operation("GET /api/agents/{id}/versions", "listVersions", "List an agent's versions, newest first"),
		func(ctx context.Context, who caller, in *versionsInput) (List[catalog.AgentVersion], error) {
			return page(s.Catalog.Versions(ctx, who.Actor, in.ID, in.Cursor))
		})
	reply(s, operation("POST /api/agents/{id}/versions/{version}/restore", "restoreVersion", "Make a version the draft; the current one discards the draft"),
		func(ctx context.Context, who caller, in *versionInput) (catalog.Agent, error) {
			return s.Catalog.Restore(ctx, who.Actor, in.ID, in.Version)
		})

	reply(s, operation("GET /api/agents/{id}/yaml", "exportAgent", "Write an agent, with its draft, in the config file's shape"),
		func(ctx context.Context, who caller, in *byID) (AgentYAML, error) {
			text, err := s.Catalog.Export(ctx, who.Actor, in.ID)
			return AgentYAML{text}, err
		})
	reply(s, operation("POST /api/agents/read", "readAgents", "Read agents from YAML, without saving them"),
		func(ctx context.Context, who caller, in *withBody[AgentYAML]) (catalog.AgentsRead, error) {
			return s.Catalog.Read(ctx, who.Actor, []byte(in.Body.YAML))
		})
	reply(s, operation("GET /api/agent-templates", "listTemplates", "List agents to start from"),
		func(context.Context, caller, *nothing) (List[config.AgentSpec], error) {
			return list(catalog.Templates())
		})
}
