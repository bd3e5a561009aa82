package api

import (
	"context"

	"github.com/parley-chat/parley/internal/prompt"
)

func (s *Server) promptRoutes() {
	reply(s, operation("GET /api/prompts", "listPrompts", "List my quick prompts and the system ones"),
		func(ctx context.Context, who caller, _ *nothing) (List[prompt.Prompt], error) {
			return list(s.Prompts.List(ctx, who.Actor))
		})
	reply(s, operation("POST /api/prompts", "createPrompt", "Add a quick prompt"),
		func(ctx context.Context, who caller, in *withBody[prompt.PromptInput]) (prompt.Prompt, error) {
			return s.Prompts.Save(ctx, who.Actor, "", in.Body)
		})
	reply(s, operation("PUT /api/prompts/{id}", "savePrompt", "Change a quick prompt"),
		func(ctx context.Context, who caller, in *byIDWith[prompt.PromptInput]) (prompt.Prompt, error) {
			return s.Prompts.Save(ctx, who.Actor, in.ID, in.Body)
		})
	act(s, operation("DELETE /api/prompts/{id}", "deletePrompt", "Delete a quick prompt"),
		func(ctx context.Context, who caller, in *byID) error { return s.Prompts.Delete(ctx, who.Actor, in.ID) })
}
