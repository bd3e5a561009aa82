package api

import (
	"context"
	"net/http"

	"github.com/parley-chat/parley/internal/share"
)

// Shares are a conversation's links.
type Shares struct {
	Items         []share.Share `json:"items"`
	Next          string        `json:"next" doc:"Always empty."`
	PublicAllowed bool          `json:"publicAllowed" doc:"The audience may be anyone."`
	BaseURL       string        `json:"baseUrl,omitempty" doc:"The server's public_url, if it has one, for making links."`
}

type sharePageInput struct {
	ID     string `path:"id"`
	Cursor int64  `query:"cursor" minimum:"0" maximum:"1000000"`
}

type sharedFileInput struct {
	ID     string `path:"id"`
	Number int64  `path:"number"`
}

func (s *Server) shareRoutes() {
	stream[string](s, operation("GET /api/public/shares/{id}/files/{number}", "downloadSharedFile", "Download one of a share's files"), "application/octet-stream",
		func(ctx context.Context, who caller, in *sharedFileInput) (http.HandlerFunc, error) {
			f, err := s.Shares.File(ctx, who.Actor, in.ID, in.Number)
			if err != nil {
				return nil, err
			}
			content, err := s.Files.Open(f)
			return serveFile(f, content, false), err
		})
	reply(s, operation("POST /api/conversations/{id}/shares/preview", "previewShare", "Show the start of what a share would hold"),
		func(ctx context.Context, who caller, in *openedWith[share.Selection]) (share.SharedPage, error) {
			return s.Shares.Preview(ctx, who.Actor, in.id(), in.Body)
		})
	reply(s, operation("POST /api/conversations/{id}/shares", "createShare", "Make a link to a snapshot"),
		func(ctx context.Context, who caller, in *openedWith[share.ShareInput]) (share.Share, error) {
			return s.Shares.Create(ctx, who.Actor, in.id(), in.Body)
		})
	reply(s, operation("GET /api/conversations/{id}/shares", "listShares", "List a conversation's links"),
		func(ctx context.Context, who caller, in *Opened) (Shares, error) {
			items, public, err := s.Shares.List(ctx, who.Actor, in.id())
			return Shares{Items: items, PublicAllowed: public, BaseURL: s.PublicURL.String()}, err
		})
	act(s, operation("DELETE /api/shares/{id}", "revokeShare", "Revoke a link"),
		func(ctx context.Context, who caller, in *byID) error { return s.Shares.Revoke(ctx, who.Actor, in.ID) })
	reply(s, operation("GET /api/public/shares/{id}", "openShare", "Read a share; 401 if its audience must sign in"),
		func(ctx context.Context, who caller, in *sharePageInput) (share.SharedPage, error) {
			return s.Shares.Open(ctx, who.Actor, in.ID, in.Cursor)
		})
}
