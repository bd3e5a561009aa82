package api

import (
	"context"
	"net/http"
	"reflect"
	"strings"
	"time"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/adapters/humago"

	"github.com/parley-chat/parley/internal/auth"
)

const (
	maxBodyBytes = 16 << 20 // AG-UI clients send their whole history
	bodyLimit    = time.Minute
)

// caller is who made a request. On a public route the identity may be zero.
type caller struct {
	auth.Identity
	request *http.Request
}

type callerKey struct{}

// List is a page of things.
type List[T any] struct {
	Items []T    `json:"items"`
	Next  string `json:"next" doc:"Pass it as cursor for the next page. Empty on the last one."`
}

func page[T any](items []T, next string, err error) (List[T], error) {
	return List[T]{append([]T{}, items...), next}, err
}

func list[T any](items []T, err error) (List[T], error) { return page(items, "", err) }

// The inputs that many routes share.
type (
	nothing struct{}
	byID    struct {
		ID string `path:"id"`
	}
	withBody[B any] struct{ Body B }
	byIDWith[B any] struct {
		ID   string `path:"id"`
		Body B
	}
)

// operation describes a route, given as "METHOD /path".
func operation(pattern, id, summary string) huma.Operation {
	method, path, _ := strings.Cut(pattern, " ")
	op := huma.Operation{Method: method, Path: path, OperationID: id, Summary: summary, MaxBodyBytes: maxBodyBytes, BodyReadTimeout: bodyLimit}
	if public(path) {
		op.MaxBodyBytes = 16 << 10
	} else {
		op.Security = []map[string][]string{{"token": {}}, {"cookie": {}}}
	}
	return op
}

// adminOperation is hidden from other users even before its input is checked.
func adminOperation(pattern, id, summary string) huma.Operation {
	op := operation(pattern, id, summary)
	op.Description = "For admins."
	op.Middlewares = huma.Middlewares{func(ctx huma.Context, next func(huma.Context)) {
		if err := ctx.Context().Value(callerKey{}).(caller).ManageServer(); err != nil {
			_, w := humago.Unwrap(ctx)
			writeProblem(w, problem(ctx.Context(), err))
			return
		}
		next(ctx)
	}}
	return op
}

// handle registers a route whose handler shapes the whole response.
func handle[I, O any](s *Server, op huma.Operation, handler func(context.Context, caller, *I) (*O, error)) {
	huma.Register(s.api, op, func(ctx context.Context, in *I) (*O, error) {
		out, err := handler(ctx, ctx.Value(callerKey{}).(caller), in)
		if err != nil {
			return nil, problem(ctx, err)
		}
		return out, nil
	})
}

// reply registers a route that answers with JSON.
func reply[I, B any](s *Server, op huma.Operation, handler func(context.Context, caller, *I) (B, error)) {
	handle(s, op, func(ctx context.Context, who caller, in *I) (*withBody[B], error) {
		body, err := handler(ctx, who, in)
		return &withBody[B]{body}, err
	})
}

// act registers a route that answers with no content.
func act[I any](s *Server, op huma.Operation, handler func(context.Context, caller, *I) error) {
	handle(s, op, func(ctx context.Context, who caller, in *I) (*struct{}, error) { return nil, handler(ctx, who, in) })
}

// stream registers a route whose handler checks the request and then gives
// what writes the response. Each piece of it is an E, in the given media type.
func stream[E, I any](s *Server, op huma.Operation, mediaType string, handler func(context.Context, caller, *I) (http.HandlerFunc, error)) {
	schema := s.api.OpenAPI().Components.Schemas.Schema(reflect.TypeFor[E](), true, op.OperationID)
	op.Responses = map[string]*huma.Response{"200": {Description: op.Summary, Content: map[string]*huma.MediaType{mediaType: {Schema: schema}}}}
	op.Errors = []int{http.StatusNotFound}
	handle(s, op, func(ctx context.Context, who caller, in *I) (*huma.StreamResponse, error) {
		write, err := handler(ctx, who, in)
		return &huma.StreamResponse{Body: func(ctx huma.Context) {
			r, w := humago.Unwrap(ctx)
			w.Header().Set("Content-Type", mediaType)
			w.Header().Set("X-Accel-Buffering", "no") // or nginx would send it in lumps
			write(w, r)
		}}, err
	})
}
