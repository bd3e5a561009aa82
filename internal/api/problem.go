package api

import (
	"context"
	"encoding/json"
	"errors"
	"log/slog"
	"net/http"
	"strings"
	"syscall"

	"github.com/danielgtaylor/huma/v2"

	"github.com/parley-chat/parley/internal/fault"
	"github.com/parley-chat/parley/internal/store"
)

func init() {
	huma.DefaultArrayNullable = false
	plain := huma.NewError
	huma.NewError = func(status int, message string, causes ...error) huma.StatusError {
		model := plain(status, message, causes...).(*huma.ErrorModel)
		var details []string
		for _, detail := range model.Errors {
			detail.Value = nil // it is the input, which may be a password or a key
			details = append(details, strings.TrimPrefix(detail.Location, "body.")+": "+detail.Message)
		}
		if message == "validation failed" {
			model.Detail = strings.Join(details, "; ")
		}
		return model
	}
}

var statuses = map[fault.Kind]int{
	fault.KindInvalid:         http.StatusUnprocessableEntity,
	fault.KindUnauthenticated: http.StatusUnauthorized,
	fault.KindNotFound:        http.StatusNotFound,
	fault.KindConflict:        http.StatusConflict,
	fault.KindTooMany:         http.StatusTooManyRequests,
	fault.KindTooLarge:        http.StatusRequestEntityTooLarge,
}

// problem gives an error as the caller is to see it.
func problem(ctx context.Context, err error) huma.StatusError {
	if refusal, ok := errors.AsType[*fault.Error](err); ok {
		var details []error
		if refusal.Field != "" {
			details = append(details, &huma.ErrorDetail{Location: "body." + refusal.Field, Message: refusal.Message})
		}
		return huma.NewError(statuses[refusal.Kind], refusal.Message, details...)
	}
	if ctx.Err() == nil {
		slog.Error("serve a request", "error", err)
	}
	if store.Unavailable(err) || errors.Is(err, syscall.ENOSPC) || errors.Is(err, syscall.EDQUOT) || errors.Is(err, syscall.EFBIG) {
		return huma.Error503ServiceUnavailable("Parley cannot use its storage just now; its disk may be full. Nothing was lost. Try again shortly.")
	}
	return huma.Error500InternalServerError("Something went wrong inside Parley. The server's log has the cause.")
}

func writeProblem(w http.ResponseWriter, p huma.StatusError) {
	if p.GetStatus() == http.StatusUnauthorized {
		w.Header().Set("WWW-Authenticate", "Bearer")
	}
	w.Header().Set("Content-Type", "application/problem+json")
	w.WriteHeader(p.GetStatus())
	_ = json.NewEncoder(w).Encode(p)
}
