package api

import (
	"context"

	"github.com/parley-chat/parley/internal/auth"
)

// Name names something.
type Name struct {
	Name string `json:"name" minLength:"1" maxLength:"100"`
}

// PasswordChange replaces a password.
type PasswordChange struct {
	Current  string `json:"current" maxLength:"1000"`
	Password string `json:"password" maxLength:"1000"`
}

// NewToken is an API token, which is shown this once.
type NewToken struct {
	Token string `json:"token"`
}

func (s *Server) accountRoutes() {
	reply(s, operation("PATCH /api/me", "renameMe", "Change my name"),
		func(ctx context.Context, who caller, in *withBody[Name]) (auth.User, error) {
			return s.Auth.Rename(ctx, who.Actor, in.Body.Name)
		})
	reply(s, operation("GET /api/me/preferences", "getPreferences", "Show my preferences"),
		func(ctx context.Context, who caller, _ *nothing) (auth.Preferences, error) {
			return s.Auth.Preferences(ctx, who.Actor)
		})
	act(s, operation("PUT /api/me/preferences", "savePreferences", "Replace my preferences"),
		func(ctx context.Context, who caller, in *withBody[auth.Preferences]) error {
			return s.Auth.SavePreferences(ctx, who.Actor, in.Body)
		})
	act(s, operation("POST /api/me/password", "changePassword", "Change my password, and end my other sign-ins"),
		func(ctx context.Context, who caller, in *withBody[PasswordChange]) error {
			return s.Auth.ChangePassword(ctx, who.Identity, in.Body.Current, in.Body.Password)
		})
	reply(s, operation("GET /api/me/credentials", "listCredentials", "List my sign-ins and API tokens"),
		func(ctx context.Context, who caller, _ *nothing) (List[auth.Credential], error) {
			return list(s.Auth.Credentials(ctx, who.Identity))
		})
	act(s, operation("DELETE /api/me/credentials/{id}", "revokeCredential", "End a sign-in or an API token"),
		func(ctx context.Context, who caller, in *byID) error { return s.Auth.Revoke(ctx, who.Actor, in.ID) })
	reply(s, operation("POST /api/me/tokens", "createToken", "Create an API token"),
		func(ctx context.Context, who caller, in *withBody[Name]) (NewToken, error) {
			token, err := s.Auth.NewToken(ctx, who.Actor, in.Body.Name)
			return NewToken{token}, err
		})
}
