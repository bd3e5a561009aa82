package api

import (
	"context"

	"github.com/parley-chat/parley/internal/auth"
)

// Invitee is whom to invite.
type Invitee struct {
	Email string `json:"email" maxLength:"254"`
	Admin bool   `json:"admin" required:"false"`
}

// InvitationLink is shown this once.
type InvitationLink struct {
	Path string `json:"path" doc:"Relative to the web app's address."`
	URL  string `json:"url,omitempty" doc:"The whole link, if the server has a public_url."`
}

type paging struct {
	Cursor string `query:"cursor"`
}

func (s *Server) userRoutes() {
	reply(s, adminOperation("GET /api/users", "listUsers", "List the users"),
		func(ctx context.Context, who caller, in *paging) (List[auth.User], error) {
			return page(s.Auth.Users(ctx, who.Actor, in.Cursor))
		})
	reply(s, adminOperation("GET /api/invitations", "listInvitations", "List the open invitations"),
		func(ctx context.Context, who caller, _ *nothing) (List[auth.Invitation], error) {
			return list(s.Auth.Invitations(ctx, who.Actor))
		})
	reply(s, adminOperation("POST /api/invitations", "invite", "Make an invitation link"),
		func(ctx context.Context, who caller, in *withBody[Invitee]) (InvitationLink, error) {
			token, err := s.Auth.Invite(ctx, who.Actor, in.Body.Email, in.Body.Admin)
			link := InvitationLink{Path: "invite/" + token}
			if s.PublicURL.Host != "" {
				link.URL = s.PublicURL.JoinPath(link.Path).String()
			}
			return link, err
		})
	act(s, adminOperation("DELETE /api/invitations/{id}", "uninvite", "Withdraw an invitation"),
		func(ctx context.Context, who caller, in *byID) error { return s.Auth.Uninvite(ctx, who.Actor, in.ID) })
}
