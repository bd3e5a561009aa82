package api

import (
	"context"

	"github.com/danielgtaylor/huma/v2"

	"github.com/parley-chat/parley/internal/tool/openapi"
	"github.com/parley-chat/parley/internal/toolkit"
)

// ToolkitTest is a toolkit to try.
type ToolkitTest struct {
	ID string `json:"id,omitempty" doc:"A saved toolkit, whose credentials and document stand in for those left out."`
	toolkit.Endpoint
}

// SpecRequest is an OpenAPI document to read.
type SpecRequest struct {
	ID string `json:"id,omitempty" doc:"A saved toolkit, whose document stands in if none is given."`
	toolkit.SpecSource
}

type toolsInput struct {
	ID    string `path:"id"`
	Check bool   `query:"check" doc:"Also contacts an API or a database, whose tools are known without that."`
}

// withSpec makes room in a body for an OpenAPI document, escaped as JSON.
func withSpec(op huma.Operation) huma.Operation {
	op.MaxBodyBytes = openapi.MaxSpecBytes * 3 / 2
	return op
}

func (s *Server) toolkitRoutes() {
	s.secretRoutes()
	s.integrationRoutes()
	reply(s, operation("GET /api/toolkits", "listToolkits", "List the toolkits that I can use"),
		func(ctx context.Context, who caller, _ *nothing) (List[toolkit.Toolkit], error) {
			return list(s.Toolkits.Toolkits(ctx, who.Actor))
		})
	reply(s, withSpec(operation("POST /api/toolkits", "createToolkit", "Add a toolkit")),
		func(ctx context.Context, who caller, in *withBody[toolkit.ToolkitInput]) (toolkit.Toolkit, error) {
			return s.Toolkits.SaveToolkit(ctx, who.Actor, "", in.Body)
		})
	reply(s, withSpec(operation("PUT /api/toolkits/{id}", "saveToolkit", "Change a toolkit")),
		func(ctx context.Context, who caller, in *byIDWith[toolkit.ToolkitInput]) (toolkit.Toolkit, error) {
			return s.Toolkits.SaveToolkit(ctx, who.Actor, in.ID, in.Body)
		})
	act(s, operation("DELETE /api/toolkits/{id}", "deleteToolkit", "Remove a toolkit"),
		func(ctx context.Context, who caller, in *byID) error {
			return s.Toolkits.DeleteToolkit(ctx, who.Actor, in.ID)
		})
	reply(s, operation("GET /api/toolkits/{id}/tools", "listTools", "List a toolkit's tools"),
		func(ctx context.Context, who caller, in *toolsInput) (List[toolkit.ToolInfo], error) {
			return list(s.Toolkits.Tools(ctx, who.Actor, in.ID, in.Check))
		})
	reply(s, withSpec(operation("POST /api/toolkits/test", "testToolkit", "List a toolkit's tools without saving it")),
		func(ctx context.Context, who caller, in *withBody[ToolkitTest]) (List[toolkit.ToolInfo], error) {
			return list(s.Toolkits.TestToolkit(ctx, who.Actor, in.Body.ID, in.Body.Endpoint))
		})
	reply(s, withSpec(operation("POST /api/toolkits/spec", "readSpec", "List the operations of an OpenAPI document")),
		func(ctx context.Context, who caller, in *withBody[SpecRequest]) (openapi.Spec, error) {
			return s.Toolkits.ReadSpec(ctx, who.Actor, in.Body.ID, in.Body.SpecSource)
		})
	act(s, operation("PUT /api/toolkits/{id}/read-only", "confirmReadOnly", "Say whether one of a toolkit's tools is read-only"),
		func(ctx context.Context, who caller, in *byIDWith[toolkit.Confirmation]) error {
			return s.Toolkits.Confirm(ctx, who.Actor, in.ID, in.Body)
		})
	reply(s, adminOperation("GET /api/allowed-hosts", "listAllowedHosts", "List the intranet hosts that any toolkit may reach"),
		func(ctx context.Context, who caller, _ *nothing) (toolkit.AllowedHosts, error) {
			return s.Toolkits.Hosts(ctx, who.Actor)
		})
	act(s, adminOperation("PUT /api/allowed-hosts", "saveAllowedHosts", "Replace the intranet hosts that any toolkit may reach"),
		func(ctx context.Context, who caller, in *withBody[toolkit.AllowedHosts]) error {
			return s.Toolkits.SaveHosts(ctx, who.Actor, in.Body)
		})
}
