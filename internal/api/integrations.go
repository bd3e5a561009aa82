package api

import (
	"cmp"
	"context"
	"net/http"

	"github.com/parley-chat/parley/internal/oauth"
	"github.com/parley-chat/parley/internal/toolkit"
)

// callbackPage is the page of the web app that a service sends users back to.
const callbackPage = "/settings/connected"

// Authorization is where a user signs in to a service.
type Authorization struct {
	URL string `json:"url"`
}

func (s *Server) integrationRoutes() {
	reply(s, operation("GET /api/integrations", "listIntegrations", "List the toolkits that I connect my own account to"),
		func(ctx context.Context, who caller, _ *nothing) (List[toolkit.Integration], error) {
			return list(s.Toolkits.Integrations(ctx, who.Actor))
		})
	reply(s, operation("POST /api/integrations/{id}/connect", "beginConnecting", "Begin to connect my account to a toolkit"),
		func(ctx context.Context, who caller, in *byID) (Authorization, error) {
			address, err := s.Toolkits.BeginConnecting(ctx, who.Actor, in.ID, s.callbackURL(who.request))
			return Authorization{address}, err
		})
	reply(s, operation("POST /api/integrations/callback", "finishConnecting", "Finish connecting, with what the service sent my browser back with"),
		func(ctx context.Context, who caller, in *withBody[oauth.Callback]) (toolkit.Integration, error) {
			return s.Toolkits.FinishConnecting(ctx, who.Actor, in.Body)
		})
	act(s, operation("DELETE /api/integrations/{id}", "disconnect", "Disconnect my account from a toolkit"),
		func(ctx context.Context, who caller, in *byID) error {
			return s.Toolkits.Disconnect(ctx, who.Actor, in.ID)
		})
}

func (s *Server) callbackURL(r *http.Request) string {
	if u := s.PublicURL; u.Host != "" {
		return u.Scheme + "://" + u.Host + s.prefix() + callbackPage
	}
	return cmp.Or(r.Header.Get("Origin"), "http://"+r.Host) + callbackPage
}
