package providers

import (
	"context"
	"errors"
	"fmt"
	"net/url"
	"sync"

	"github.com/parley-chat/parley/internal/llm"
)

// lazy puts off load until first use, and keeps only a success: credentials may be set up while Parley runs.
func lazy[T any](load func(context.Context) (T, error)) func(context.Context) (T, error) {
	var (
		mu     sync.Mutex
		value  T
		loaded bool
	)
	return func(ctx context.Context) (T, error) {
		mu.Lock()
		defer mu.Unlock()
		var err error
		if !loaded {
			value, err = load(ctx)
			loaded = err == nil
		}
		return value, err
	}
}

func signInFailed(cloud string, err error) error {
	_, unreachable := errors.AsType[*url.Error](err)
	return &llm.Error{Retry: unreachable, Message: fmt.Sprintf("Signing in to %s failed: %v", cloud, err)}
}
