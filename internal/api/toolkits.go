package api

import (
	"context"

	"github.com/parley-chat/parley/internal/toolkit"
)

// ToolkitTest is an MCP server to try.
type ToolkitTest struct {
	ID string `json:"id,omitempty" doc:"A saved toolkit, whose header values stand in for empty ones."`
	toolkit.Endpoint
}

func (s *Server) toolkitRoutes() {
	reply(s, operation("GET /api/toolkits", "listToolkits", "List the toolkits that I can use"),
		func(ctx context.Context, who caller, _ *nothing) (List[toolkit.Toolkit], error) {
			return list(s.Toolkits.Toolkits(ctx, who.Actor))
		})
	reply(s, operation("POST /api/toolkits", "createToolkit", "Add an MCP server"),
		func(ctx context.Context, who caller, in *withBody[toolkit.ToolkitInput]) (toolkit.Toolkit, error) {
			return s.Toolkits.SaveToolkit(ctx, who.Actor, "", in.Body)
		})
	reply(s, operation("PUT /api/toolkits/{id}", "saveToolkit", "Change a toolkit"),
		func(ctx context.Context, who caller, in *byIDWith[toolkit.ToolkitInput]) (toolkit.Toolkit, error) {
			return s.Toolkits.SaveToolkit(ctx, who.Actor, in.ID, in.Body)
		})
	act(s, operation("DELETE /api/toolkits/{id}", "deleteToolkit", "Remove a toolkit"),
		func(ctx context.Context, who caller, in *byID) error {
			return s.Toolkits.DeleteToolkit(ctx, who.Actor, in.ID)
		})
	reply(s, operation("GET /api/toolkits/{id}/tools", "listTools", "List a toolkit's tools"),
		func(ctx context.Context, who caller, in *byID) (List[toolkit.ToolInfo], error) {
			return list(s.Toolkits.Tools(ctx, who.Actor, in.ID))
		})
	reply(s, operation("POST /api/toolkits/test", "testToolkit", "List an MCP server's tools without saving it"),
		func(ctx context.Context, who caller, in *withBody[ToolkitTest]) (List[toolkit.ToolInfo], error) {
			return list(s.Toolkits.TestToolkit(ctx, who.Actor, in.Body.ID, in.Body.Endpoint))
		})
}
