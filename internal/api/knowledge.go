package api

import (
	"context"
	"net/http"

	"github.com/parley-chat/parley/internal/knowledge"
)

type (
	documentsInput struct {
		ID       string `path:"id"`
		Cursor   string `query:"cursor"`
		Troubled bool   `query:"troubled" doc:"Only those with a problem."`
	}
	documentUpload struct {
		ID   string `path:"id"`
		Name string `query:"name" required:"true" doc:"Its path in the collection. A .zip is unpacked."`
	}
	documentInput struct {
		ID      string `path:"id"`
		Cursor  int64  `query:"cursor" minimum:"0"`
		Passage int64  `query:"passage" minimum:"0" doc:"Without a cursor, start a little above this one."`
	}
	passageQuery struct {
		ID    string `path:"id"`
		Query string `query:"q" required:"true"`
	}
)

func (s *Server) knowledgeRoutes() {
	reply(s, operation("GET /api/collections", "listCollections", "List the collections that I can read"),
		func(ctx context.Context, who caller, _ *nothing) (List[knowledge.Collection], error) {
			return list(s.Knowledge.List(ctx, who.Actor))
		})
	reply(s, operation("POST /api/collections", "createCollection", "Add a collection"),
		func(ctx context.Context, who caller, in *withBody[knowledge.CollectionInput]) (knowledge.Collection, error) {
			return s.Knowledge.Save(ctx, who.Actor, "", in.Body)
		})
	reply(s, operation("GET /api/collections/{id}", "getCollection", "Show a collection, and how its indexing stands"),
		func(ctx context.Context, who caller, in *byID) (knowledge.Collection, error) {
			return s.Knowledge.Get(ctx, who.Actor, in.ID)
		})
	reply(s, operation("PUT /api/collections/{id}", "saveCollection", "Change a collection"),
		func(ctx context.Context, who caller, in *byIDWith[knowledge.CollectionInput]) (knowledge.Collection, error) {
			return s.Knowledge.Save(ctx, who.Actor, in.ID, in.Body)
		})
	act(s, operation("DELETE /api/collections/{id}", "deleteCollection", "Delete a collection with all that is in it"),
		func(ctx context.Context, who caller, in *byID) error {
			return s.Knowledge.Delete(ctx, who.Actor, in.ID)
		})
	act(s, operation("POST /api/collections/{id}/retry", "retryCollection", "Index again what failed"),
		func(ctx context.Context, who caller, in *byID) error { return s.Knowledge.Retry(ctx, who.Actor, in.ID) })
	reply(s, operation("GET /api/collections/{id}/search", "searchCollection", "Search a collection as an agent does"),
		func(ctx context.Context, who caller, in *passageQuery) (knowledge.FoundPassages, error) {
			return s.Knowledge.Search(ctx, who.Actor, []string{in.ID}, in.Query)
		})
	s.documentRoutes()
	s.siteRoutes()
}

func (s *Server) documentRoutes() {
	reply(s, operation("GET /api/collections/{id}/documents", "listDocuments", "List a collection's documents"),
		func(ctx context.Context, who caller, in *documentsInput) (List[knowledge.Document], error) {
			return page(s.Knowledge.Documents(ctx, who.Actor, in.ID, in.Cursor, in.Troubled))
		})
	upload(s, operation("POST /api/collections/{id}/documents", "uploadDocument", "Add the body to a collection"),
		func(ctx context.Context, who caller, in *documentUpload) (knowledge.Added, error) {
			return s.Knowledge.Upload(ctx, who.Actor, in.ID, in.Name, who.request.Body)
		})
	reply(s, operation("GET /api/documents/{id}", "getDocument", "Read a stretch of a document"),
		func(ctx context.Context, who caller, in *documentInput) (knowledge.DocumentText, error) {
			return s.Knowledge.Read(ctx, who.Actor, in.ID, in.Cursor, in.Passage)
		})
	stream[string](s, operation("GET /api/documents/{id}/original", "downloadDocument", "Download a document's file"), "application/octet-stream",
		func(ctx context.Context, who caller, in *byID) (http.HandlerFunc, error) {
			f, content, err := s.Knowledge.Original(ctx, who.Actor, in.ID)
			return serveFile(f, content, false), err
		})
	act(s, operation("DELETE /api/documents/{id}", "deleteDocument", "Delete a document"),
		func(ctx context.Context, who caller, in *byID) error {
			return s.Knowledge.DeleteDocument(ctx, who.Actor, in.ID)
		})
}

func (s *Server) siteRoutes() {
	reply(s, operation("GET /api/collections/{id}/sites", "listSites", "List a collection's sites"),
		func(ctx context.Context, who caller, in *byID) (List[knowledge.Site], error) {
			return list(s.Knowledge.Sites(ctx, who.Actor, in.ID))
		})
	reply(s, operation("POST /api/collections/{id}/sites", "addSite", "Add a site or a sitemap, and crawl it"),
		func(ctx context.Context, who caller, in *byIDWith[knowledge.SiteInput]) (knowledge.Site, error) {
			return s.Knowledge.AddSite(ctx, who.Actor, in.ID, in.Body)
		})
	act(s, operation("PUT /api/sites/{id}", "saveSite", "Change a site's limits, and crawl it"),
		func(ctx context.Context, who caller, in *byIDWith[knowledge.SiteLimits]) error {
			return s.Knowledge.SaveSite(ctx, who.Actor, in.ID, in.Body)
		})
	act(s, operation("POST /api/sites/{id}/refresh", "refreshSite", "Crawl a site now"),
		func(ctx context.Context, who caller, in *byID) error {
			return s.Knowledge.Refresh(ctx, who.Actor, in.ID)
		})
	act(s, operation("DELETE /api/sites/{id}", "deleteSite", "Delete a site and its pages"),
		func(ctx context.Context, who caller, in *byID) error {
			return s.Knowledge.DeleteSite(ctx, who.Actor, in.ID)
		})
}
