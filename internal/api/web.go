package api

import (
	"context"
	"net/http"

	"github.com/parley-chat/parley/internal/config"
	"github.com/parley-chat/parley/internal/web"
)

// SearchTest is what came of a trial search.
type SearchTest struct {
	Results int `json:"results"`
}

type pictureInput struct {
	URL       string `query:"url" required:"true"`
	Signature string `query:"signature" required:"true"`
}

func (s *Server) webRoutes() {
	reply(s, adminOperation("GET /api/web/search", "getWebSearch", "Show how the web is searched"),
		func(_ context.Context, who caller, _ *nothing) (web.SearchSettings, error) {
			return s.Web.Settings(who.Actor)
		})
	act(s, adminOperation("PUT /api/web/search", "saveWebSearch", "Choose how the web is searched"),
		func(ctx context.Context, who caller, in *withBody[config.Search]) error {
			return s.Web.SaveSettings(ctx, who.Actor, in.Body)
		})
	reply(s, adminOperation("POST /api/web/search/test", "testWebSearch", "Make one search with these settings"),
		func(ctx context.Context, who caller, in *withBody[config.Search]) (SearchTest, error) {
			results, err := s.Web.Test(ctx, who.Actor, in.Body, s.Catalog.DefaultModel())
			return SearchTest{results}, err
		})
	stream[string](s, operation("GET "+web.PicturePath, "getWebPicture", "Load the picture of a web source"), "image/*",
		func(ctx context.Context, _ caller, in *pictureInput) (http.HandlerFunc, error) {
			picture, err := s.Web.Picture(ctx, in.URL, in.Signature)
			return func(w http.ResponseWriter, _ *http.Request) {
				w.Header().Set("Content-Type", picture.MediaType)
				w.Header().Set("Cache-Control", "private, max-age=86400")
				_, _ = w.Write(picture.Data)
			}, err
		})
}
