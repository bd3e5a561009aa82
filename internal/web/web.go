// Package web searches the web and reads its pages, for agents and for collections.
package web

import (
	"context"
	"net/http"
	"sync"
	"sync/atomic"

	"github.com/parley-chat/parley/internal/config"
	"github.com/parley-chat/parley/internal/outbound"
	"github.com/parley-chat/parley/internal/secret"
	"github.com/parley-chat/parley/internal/store"
)

// Service is the way to the web.
type Service struct {
	store    *store.Store
	box      *secret.Box
	browser  *http.Client
	readOnly bool // the config file sets the search

	saving sync.Mutex
	search atomic.Pointer[config.Search]
}

// Open loads the settings, unless the config file has them. It contacts nothing.
func Open(ctx context.Context, s *store.Store, box *secret.Box, configured *config.Search, guard *outbound.Guard) (*Service, error) {
	w := &Service{store: s, box: box, browser: guard.Browser, readOnly: configured != nil}
	if w.readOnly {
		w.search.Store(configured)
		return w, nil
	}
	return w, w.load(ctx)
}
