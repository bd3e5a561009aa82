// Package toolkit holds the systems that agents are connected to. Each comes
// from the config file, where it is read-only and open to everyone, or from the web app.
package toolkit

import (
	"context"

	"github.com/parley-chat/parley/internal/access"
	"github.com/parley-chat/parley/internal/config"
	"github.com/parley-chat/parley/internal/file"
	"github.com/parley-chat/parley/internal/secret"
	"github.com/parley-chat/parley/internal/store"
	"github.com/parley-chat/parley/internal/store/db"
	"github.com/parley-chat/parley/internal/tool"
)

// Service keeps toolkits and the connections to them.
type Service struct {
	// Connected, if set before the first request, is called when a user has connected their account to a toolkit.
	Connected func(ctx context.Context, actor access.Actor, toolkitID string) error

	store      *store.Store
	box        *secret.Box
	files      *file.Service
	configured []config.Toolkit
	pool       pool
}

// New contacts nothing.
func New(_ context.Context, s *store.Store, box *secret.Box, files *file.Service, conf config.File) (*Service, error) {
	return &Service{store: s, box: box, files: files, configured: conf.Toolkits}, nil
}

// Close ends the connections to toolkits.
func (c *Service) Close() { c.pool.close() }

// Name gives a toolkit's name, if check allows it. It only reads from q.
func (c *Service) Name(ctx context.Context, q *db.Queries, id string, check func(access.Resource) error) (string, error) {
	t, err := c.findToolkit(ctx, q, id, check)
	return t.Name, err
}

// Open makes a toolkit ready for a user's run, if check allows it. It contacts nothing.
func (c *Service) Open(ctx context.Context, userID, id string, check func(access.Resource) error) (tool.Source, error) {
	t, err := c.findToolkit(ctx, c.store.Queries, id, check)
	if err != nil {
		return tool.Source{}, err
	}
	return tool.Source{ID: id, Name: t.Name, Toolkit: c.pool.get(t), Address: t.server.URL}, nil
}
