package api

import (
	"bytes"
	"context"
	"io"
	"mime"
	"net/http"
	"strings"
	"time"

	"github.com/danielgtaylor/huma/v2"

	"github.com/parley-chat/parley/internal/conversation"
	"github.com/parley-chat/parley/internal/file"
	"github.com/parley-chat/parley/internal/reading"
)

// Retention says how long a bucket keeps its files.
type Retention struct {
	Days int64 `json:"retentionDays" minimum:"0" maximum:"36500" doc:"0 sets no limit. Older versions are deleted at once."`
}

type (
	uploadInput struct {
		Bucket    string `query:"bucket" required:"true"`
		Name      string `query:"name" required:"true"`
		MediaType string `header:"Content-Type" maxLength:"255"`
	}
	attachInput struct {
		conversation.Offered
		MediaType string `header:"Content-Type" maxLength:"255"`
	}
	downloadInput struct {
		ID     string `path:"id"`
		Inline bool   `query:"inline" doc:"Have the browser show a PDF."`
	}
	previewInput struct {
		ID     string `path:"id"`
		Offset int    `query:"offset" minimum:"0"`
	}
	deleteFileInput struct {
		ID  string `path:"id"`
		All bool   `query:"all" doc:"Every version of its name."`
	}
)

// upload registers a route whose body is a file, which its handler reads from the request as it comes.
func upload[I, B any](s *Server, op huma.Operation, handler func(context.Context, caller, *I) (B, error)) {
	op.Description, op.BodyReadTimeout = "The body is the file's content.", 0
	reply(s, op, handler)
	// Set afterwards, or the body would be read into memory for the handler.
	s.api.OpenAPI().Paths[op.Path].Post.RequestBody = &huma.RequestBody{Required: true, Content: map[string]*huma.MediaType{"*/*": {}}}
}

func (s *Server) fileRoutes() {
	upload(s, operation("POST /api/files", "uploadFile", "Store the body as a file's next version"),
		func(ctx context.Context, who caller, in *uploadInput) (file.File, error) {
			if err := s.Conversations.Admit(ctx, who.Actor, conversation.Offered{Name: in.Name, Size: who.request.ContentLength}); err != nil {
				return file.File{}, err
			}
			return s.Files.Put(ctx, who.Actor, in.Bucket, in.Name, in.MediaType, who.request.Body)
		})
	act(s, operation("GET /api/attachments/check", "checkAttachment", "Say why a file would be refused, before it is uploaded"),
		func(ctx context.Context, who caller, in *conversation.Offered) error {
			return s.Conversations.Admit(ctx, who.Actor, *in)
		})
	upload(s, operation("POST /api/attachments", "uploadAttachment", "Store the body for a message to take within a week"),
		func(ctx context.Context, who caller, in *attachInput) (file.File, error) {
			in.Size = max(in.Size, who.request.ContentLength)
			return s.Conversations.Upload(ctx, who.Actor, in.Offered, in.MediaType, who.request.Body)
		})
	reply(s, operation("GET /api/file-limits", "getFileLimits", "Show how many files, and how large, may be uploaded"),
		func(ctx context.Context, _ caller, _ *nothing) (file.FileLimits, error) { return s.Files.Limits(ctx) })
	act(s, adminOperation("PUT /api/file-limits", "saveFileLimits", "Set those limits"),
		func(ctx context.Context, who caller, in *withBody[file.FileLimits]) error {
			return s.Files.SetLimits(ctx, who.Actor, in.Body)
		})

	stream[string](s, operation("GET /api/files/{id}", "downloadFile", "Download a version of a file"), "application/octet-stream",
		func(ctx context.Context, who caller, in *downloadInput) (http.HandlerFunc, error) {
			f, content, err := s.Files.Get(ctx, who.Actor, in.ID)
			return serveFile(f, content, in.Inline), err
		})
	stream[string](s, operation("GET /api/files/{id}/thumbnail", "getThumbnail", "Get a small copy of a picture"), "image/*",
		func(ctx context.Context, who caller, in *byID) (http.HandlerFunc, error) {
			f, err := s.Files.Find(ctx, who.Actor, in.ID)
			if err != nil {
				return nil, err
			}
			image, err := s.Reading.Thumbnail(ctx, f)
			return func(w http.ResponseWriter, r *http.Request) {
				w.Header().Set("Content-Type", image.MediaType)
				w.Header().Set("Cache-Control", "private, no-cache") // so it is asked for again, and refused once it is deleted
				http.ServeContent(w, r, "", time.UnixMilli(f.CreatedAt), bytes.NewReader(image.Data))
			}, err
		})
	reply(s, operation("GET /api/files/{id}/text", "getFileText", "Read a file as an agent does"),
		func(ctx context.Context, who caller, in *previewInput) (reading.TextPage, error) {
			f, err := s.Files.Find(ctx, who.Actor, in.ID)
			if err != nil {
				return reading.TextPage{}, err
			}
			return s.Reading.Preview(ctx, f, in.Offset)
		})
	act(s, operation("DELETE /api/files/{id}", "deleteFile", "Delete a version of a file"),
		func(ctx context.Context, who caller, in *deleteFileInput) error {
			return s.Files.Delete(ctx, who.Actor, in.ID, in.All)
		})
	s.libraryRoutes()
}

func (s *Server) libraryRoutes() {
	reply(s, operation("GET /api/files", "listFiles", "List a bucket's files"),
		func(ctx context.Context, who caller, in *file.Listing) (List[file.File], error) {
			return page(s.Files.List(ctx, who.Actor, *in))
		})
	reply(s, operation("GET /api/files/{id}/versions", "listFileVersions", "List the versions of a file, newest first"),
		func(ctx context.Context, who caller, in *byID) (List[file.File], error) {
			return list(s.Files.Versions(ctx, who.Actor, in.ID))
		})
	reply(s, operation("GET /api/buckets", "listBuckets", "List my project's buckets"),
		func(ctx context.Context, who caller, _ *nothing) (List[file.Bucket], error) {
			return list(s.Files.Buckets(ctx, who.Actor))
		})
	act(s, operation("PUT /api/buckets/{id}", "saveBucket", "Make a bucket, or set its retention"),
		func(ctx context.Context, who caller, in *byIDWith[Retention]) error {
			return s.Files.SaveBucket(ctx, who.Actor, file.Bucket{Name: in.ID, RetentionDays: in.Body.Days})
		})
	act(s, operation("DELETE /api/buckets/{id}", "deleteBucket", "Delete a bucket with all its files"),
		func(ctx context.Context, who caller, in *byID) error {
			return s.Files.DeleteBucket(ctx, who.Actor, in.ID)
		})
}

// serveFile sends all but pictures and PDFs as a download of plain bytes, so that no file runs as a page of ours.
func serveFile(f file.File, content io.ReadSeekCloser, inline bool) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		defer func() { _ = content.Close() }()
		disposition := "inline"
		if file.IsPicture(f.MediaType) {
			w.Header().Set("Content-Type", f.MediaType)
		} else if inline && strings.HasSuffix(strings.ToLower(f.Name), ".pdf") {
			w.Header().Set("Content-Type", "application/pdf")
		} else {
			disposition = "attachment"
		}
		w.Header().Set("Content-Disposition", mime.FormatMediaType(disposition, map[string]string{"filename": f.Name}))
		http.ServeContent(w, r, "", time.UnixMilli(f.CreatedAt), content)
	}
}
