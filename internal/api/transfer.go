package api

import (
	"context"
	"encoding/json"
	"errors"
	"io"
	"log/slog"
	"mime"
	"net/http"
	"reflect"
	"strings"
	"time"

	"github.com/danielgtaylor/huma/v2"

	"github.com/parley-chat/parley/internal/fault"
	"github.com/parley-chat/parley/internal/transfer"
)

const ndjson = "application/x-ndjson"

var errClosing = errors.New("the server is shutting down")

// ImportLine is a line of a streamed import other than its result.
type ImportLine struct {
	Progress *transfer.ImportProgress `json:"progress,omitempty"`
	Error    string                   `json:"error,omitempty" doc:"The import has ended. What came in stays."`
}

func (s *Server) transferRoutes() {
	op := operation("POST /api/import", "importConversations", "Import an export of ChatGPT, Claude, Open WebUI, LibreChat or Parley")
	op.Description = "The body is the file as downloaded, ZIP or JSON. With Accept: " + ndjson + ", lines of progress come before the result."
	op.BodyReadTimeout = 0
	stream[transfer.ImportResult](s, op, "application/json", func(_ context.Context, who caller, _ *nothing) (http.HandlerFunc, error) {
		return func(w http.ResponseWriter, r *http.Request) { s.serveImport(w, r, who) }, nil
	})
	// Set afterwards, or the body would be read into memory for the handler.
	described := s.api.OpenAPI().Paths[op.Path].Post
	described.RequestBody = &huma.RequestBody{Required: true, Content: map[string]*huma.MediaType{"*/*": {}}}
	content, line := described.Responses["200"].Content, s.api.OpenAPI().Components.Schemas.Schema(reflect.TypeFor[ImportLine](), true, "")
	content[ndjson] = &huma.MediaType{Schema: &huma.Schema{OneOf: []*huma.Schema{line, content["application/json"].Schema}}}

	stream[string](s, operation("GET /api/export", "exportConversations", "Download a conversation, a folder or everything"), "application/zip", s.export)
}

func (s *Server) serveImport(w http.ResponseWriter, r *http.Request, who caller) {
	ctx, cancel := s.untilClosing(r.Context())
	defer cancel()
	control, streaming, started := http.NewResponseController(w), strings.Contains(r.Header.Get("Accept"), ndjson), false
	send := func(value any) {
		if started = true; streaming {
			w.Header().Set("Content-Type", ndjson)
		}
		_ = control.SetWriteDeadline(time.Now().Add(bodyLimit)) // a caller that reads nothing must not hold the import
		_ = json.NewEncoder(w).Encode(value)
		_ = control.Flush()
		_ = control.SetWriteDeadline(time.Time{})
	}
	result, err := s.Transfer.Import(ctx, who.Actor, flowing{ctx, r.Body, control}, r.ContentLength, func(p transfer.ImportProgress) {
		if streaming {
			send(ImportLine{Progress: &p})
		}
	})
	if err == nil {
		send(result)
		return
	}
	p := problem(ctx, err)
	if errors.Is(context.Cause(ctx), errClosing) {
		p = huma.Error503ServiceUnavailable("Parley is shutting down. What came in stays; import the file again for the rest.")
	}
	if started {
		send(ImportLine{Error: p.Error()})
	} else {
		writeProblem(w, p)
	}
}

// flowing is a body that may take any time, so long as it keeps coming.
type flowing struct {
	ctx     context.Context
	body    io.Reader
	control *http.ResponseController
}

func (f flowing) Read(p []byte) (int, error) {
	_ = f.control.SetReadDeadline(time.Now().Add(bodyLimit))
	stop := context.AfterFunc(f.ctx, func() { _ = f.control.SetReadDeadline(time.Now()) })
	n, err := f.body.Read(p)
	if !stop() || err != nil && !errors.Is(err, io.EOF) {
		return n, fault.Invalid("", "The upload broke off, so nothing was imported.")
	}
	_ = f.control.SetReadDeadline(time.Time{})
	return n, err
}

// untilClosing gives a context that also ends when the server starts to shut down.
func (s *Server) untilClosing(parent context.Context) (context.Context, func()) {
	ctx, cancel := context.WithCancelCause(parent)
	go func() {
		select {
		case <-s.Closing:
			cancel(errClosing)
		case <-ctx.Done():
		}
	}()
	return ctx, func() { cancel(nil) }
}

func (s *Server) export(ctx context.Context, who caller, in *transfer.Choice) (http.HandlerFunc, error) {
	download, err := s.Transfer.Export(ctx, who.Actor, *in)
	return func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", download.MediaType)
		w.Header().Set("Content-Disposition", mime.FormatMediaType("attachment", map[string]string{"filename": download.Name}))
		if err := download.Write(w); err != nil {
			if ctx.Err() == nil {
				slog.Error("write an export", "error", err)
			}
			panic(http.ErrAbortHandler) // breaks the connection, so that the download shows as failed
		}
	}, err
}
