package api

import (
	"context"
	"mime"
	"net/http"
	"slices"
	"time"

	"github.com/danielgtaylor/huma/v2"

	"github.com/parley-chat/parley/internal/file"
)

type uploadInput struct {
	Bucket    string `query:"bucket" required:"true"`
	Name      string `query:"name" required:"true"`
	MediaType string `header:"Content-Type" maxLength:"255"`
}

func (s *Server) fileRoutes() {
	upload := operation("POST /api/files", "uploadFile", "Store the body as a file's next version")
	upload.Description = "The body is the file's content."
	upload.BodyReadTimeout = 0
	reply(s, upload, func(ctx context.Context, who caller, in *uploadInput) (file.File, error) {
		return s.Files.Put(ctx, who.Actor, in.Bucket, in.Name, in.MediaType, who.request.Body)
	})
	// Set afterwards, or the body would be read into memory for the handler.
	s.api.OpenAPI().Paths[upload.Path].Post.RequestBody = &huma.RequestBody{Required: true, Content: map[string]*huma.MediaType{"*/*": {}}}

	stream[string](s, operation("GET /api/files/{id}", "downloadFile", "Download a version of a file"), "application/octet-stream",
		func(ctx context.Context, who caller, in *byID) (http.HandlerFunc, error) {
			f, content, err := s.Files.Get(ctx, who.Actor, in.ID)
			return func(w http.ResponseWriter, r *http.Request) {
				defer func() { _ = content.Close() }()
				// All but pictures are a download of plain bytes, so that no file runs as a page of ours.
				disposition := "attachment"
				if slices.Contains([]string{"image/png", "image/jpeg", "image/gif", "image/webp"}, f.MediaType) {
					disposition = "inline"
					w.Header().Set("Content-Type", f.MediaType)
				}
				w.Header().Set("Content-Disposition", mime.FormatMediaType(disposition, map[string]string{"filename": f.Name}))
				http.ServeContent(w, r, "", time.UnixMilli(f.CreatedAt), content)
			}, err
		})
	act(s, operation("DELETE /api/files/{id}", "deleteFile", "Delete a version of a file"),
		func(ctx context.Context, who caller, in *byID) error { return s.Files.Delete(ctx, who.Actor, in.ID) })
}
