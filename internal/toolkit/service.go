// Package toolkit holds the systems that agents are connected to, and the ways
// to sign in to them. Each comes from the config file, where it is read-only
// and open to everyone, or from the web app.
package toolkit

import (
	"bytes"
	"context"
	"sync"

	"github.com/parley-chat/parley/internal/access"
	"github.com/parley-chat/parley/internal/chat"
	"github.com/parley-chat/parley/internal/config"
	"github.com/parley-chat/parley/internal/file"
	"github.com/parley-chat/parley/internal/outbound"
	"github.com/parley-chat/parley/internal/secret"
	"github.com/parley-chat/parley/internal/store"
	"github.com/parley-chat/parley/internal/store/db"
	"github.com/parley-chat/parley/internal/tool"
	"github.com/parley-chat/parley/internal/tool/attach"
)

// Service keeps toolkits and the connections to them.
type Service struct {
	// Connected, if set before the first request, is called when a user has connected their account to a toolkit.
	Connected func(ctx context.Context, actor access.Actor, toolkitID string) error

	store       *store.Store
	box         *secret.Box
	files       *file.Service
	configured  []config.Toolkit
	pool        pool
	guard       *outbound.Guard
	savingHosts sync.Mutex
}

// New contacts nothing.
func New(ctx context.Context, s *store.Store, box *secret.Box, files *file.Service, conf config.File) (*Service, error) {
	c := &Service{store: s, box: box, files: files, configured: conf.Toolkits, guard: outbound.NewGuard()}
	return c, c.loadHosts(ctx)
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
	k, err := c.pooledKit(ctx, t, userID)
	if err == nil && k.unconnected() && !t.Shared {
		err = c.offerAccount(ctx, t, userID)
	}
	return tool.Source{ID: id, Name: t.Name, Toolkit: k, Address: t.address(), Unconnected: k.unconnected()}, err
}

// Guard gives the guard that follows the admins' allowed hosts.
func (c *Service) Guard() *outbound.Guard { return c.guard }

// Files gives the way for any tool to store a file in its conversation.
func (c *Service) Files() attach.Files { return c.keepFile }

// keepFile is an attach.Files.
func (c *Service) keepFile(ctx context.Context, in tool.Input, f chat.Attachment, data []byte) (string, error) {
	ctx = context.WithoutCancel(ctx) // the call has had its effect
	conversation, err := c.store.Conversation(ctx, in.ConversationID)
	if err != nil {
		return "", err
	}
	actor := access.Actor{UserID: in.UserID, ProjectID: conversation.ProjectID}
	stored, err := c.files.Attach(ctx, actor, conversation.ID, f.Name, f.MediaType, bytes.NewReader(data))
	return stored.ID, err
}
