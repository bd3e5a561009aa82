package api

import (
	"context"

	"github.com/parley-chat/parley/internal/toolkit"
)

func (s *Server) secretRoutes() {
	reply(s, operation("GET /api/secrets", "listSecrets", "List the secrets that I can edit, without their values"),
		func(ctx context.Context, who caller, _ *nothing) (List[toolkit.Secret], error) {
			return list(s.Toolkits.Secrets(ctx, who.Actor))
		})
	reply(s, operation("POST /api/secrets", "createSecret", "Add a secret"),
		func(ctx context.Context, who caller, in *withBody[toolkit.SecretInput]) (toolkit.Secret, error) {
			return s.Toolkits.SaveSecret(ctx, who.Actor, "", in.Body)
		})
	reply(s, operation("PUT /api/secrets/{id}", "saveSecret", "Change a secret"),
		func(ctx context.Context, who caller, in *byIDWith[toolkit.SecretInput]) (toolkit.Secret, error) {
			return s.Toolkits.SaveSecret(ctx, who.Actor, in.ID, in.Body)
		})
	act(s, operation("DELETE /api/secrets/{id}", "deleteSecret", "Remove a secret that no toolkit uses"),
		func(ctx context.Context, who caller, in *byID) error {
			return s.Toolkits.DeleteSecret(ctx, who.Actor, in.ID)
		})
}
