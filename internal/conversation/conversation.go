// Package conversation is what people do with conversations: send, read,
// follow, answer, stop, rename, find and delete.
package conversation

import (
	"cmp"
	"context"
	"strings"
	"sync"
	"time"

	"github.com/parley-chat/parley/internal/access"
	"github.com/parley-chat/parley/internal/catalog"
	"github.com/parley-chat/parley/internal/chat"
	"github.com/parley-chat/parley/internal/fault"
	"github.com/parley-chat/parley/internal/live"
	"github.com/parley-chat/parley/internal/run"
	"github.com/parley-chat/parley/internal/store"
)

// Service acts on conversations for an actor.
type Service struct {
	store   *store.Store
	bus     live.Bus
	engine  *run.Engine
	catalog *catalog.Service

	background context.Context
	stop       context.CancelFunc
	jobs       sync.WaitGroup
	naming     sync.Map      // the ids of the conversations that are being titled
	unindexed  chan struct{} // receives when there may be messages to index
	indexing   sync.Mutex
}

// New makes the service, before the engine is started.
func New(s *store.Store, bus live.Bus, engine *run.Engine, c *catalog.Service) *Service {
	service := &Service{store: s, bus: bus, engine: engine, catalog: c, unindexed: make(chan struct{}, 1)}
	service.background, service.stop = context.WithCancel(context.Background())
	engine.Rested = func(c chat.Conversation) {
		service.nameLater(c)
		service.indexLater()
	}
	return service
}

// Start takes up the titles and the indexing that an earlier process left undone.
func (s *Service) Start(ctx context.Context) error {
	unnamed, err := s.store.UnnamedConversations(ctx)
	for _, row := range unnamed {
		if row.Status != chat.Running {
			s.nameLater(store.Conversation(row))
		}
	}
	s.indexLater()
	s.jobs.Go(s.keepIndex)
	return err
}

// Close ends the background work, after the engine has shut down.
func (s *Service) Close() {
	s.stop()
	s.jobs.Wait()
}

// change is the engine's Change, for a conversation that the actor takes part in.
func (s *Service) change(ctx context.Context, actor access.Actor, id string, fn func(*run.Change) error) (chat.Conversation, error) {
	return s.engine.Change(ctx, id, func(c *run.Change) error {
		if err := actor.Converse(store.Conversation(c.Row)); err != nil {
			return err
		}
		return fn(c)
	})
}

// find reads a conversation that the actor takes part in.
func (s *Service) find(ctx context.Context, actor access.Actor, id string) (chat.Conversation, error) {
	row, err := s.store.Conversation(ctx, id)
	if err != nil {
		return chat.Conversation{}, store.OrNotFound(err, "conversation")
	}
	c := store.Conversation(row)
	return c, actor.Converse(c)
}

// Stop stops the run, if there is one. Its finished steps stay.
func (s *Service) Stop(ctx context.Context, actor access.Actor, id string) error {
	_, err := s.change(ctx, actor, id, func(c *run.Change) error { return c.Stop(ctx) })
	return err
}

// Answer replies to one of the run's pauses.
func (s *Service) Answer(ctx context.Context, actor access.Actor, id, pauseID string, answer chat.Answer) (chat.Conversation, error) {
	return s.change(ctx, actor, id, func(c *run.Change) error { return c.Answer(ctx, actor.UserID, pauseID, answer) })
}

// Retry goes on with the last answer, with another model if one is given.
func (s *Service) Retry(ctx context.Context, actor access.Actor, id string, model *string) error {
	c, err := s.find(ctx, actor, id)
	if err != nil {
		return err
	}
	req, err := s.catalog.Pin(ctx, actor, c.AgentID, *cmp.Or(model, &c.Model))
	if err != nil {
		return err
	}
	_, err = s.change(ctx, actor, id, func(c *run.Change) error { return c.Retry(ctx, actor.UserID, req) })
	return err
}

// Rename sets the title.
func (s *Service) Rename(ctx context.Context, actor access.Actor, id, title string) (chat.Conversation, error) {
	if title = strings.Join(strings.Fields(title), " "); title == "" {
		return chat.Conversation{}, fault.Invalid("title", "Enter a title.")
	}
	return s.change(ctx, actor, id, func(c *run.Change) error { return setTitle(ctx, c, title) })
}

// Delete moves a conversation to the trash, and stops its run.
func (s *Service) Delete(ctx context.Context, actor access.Actor, id string) error {
	_, err := s.change(ctx, actor, id, func(c *run.Change) error {
		c.Row.DeletedAt = time.Now().UnixMilli()
		return c.Stop(ctx)
	})
	return err
}

// Restore takes a conversation out of the trash.
func (s *Service) Restore(ctx context.Context, actor access.Actor, id string) (chat.Conversation, error) {
	return s.engine.Change(ctx, id, func(c *run.Change) error {
		if err := actor.Restore(store.Conversation(c.Row)); err != nil {
			return err
		}
		c.Row.DeletedAt = 0
		return c.StartNext(ctx)
	})
}
