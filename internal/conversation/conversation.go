// Package conversation is what people do with conversations: send, read,
// follow, answer, stop, rename, find and delete.
package conversation

import (
	"cmp"
	"context"
	"log/slog"
	"sync"

	"github.com/parley-chat/parley/internal/access"
	"github.com/parley-chat/parley/internal/catalog"
	"github.com/parley-chat/parley/internal/chat"
	"github.com/parley-chat/parley/internal/file"
	"github.com/parley-chat/parley/internal/jobs"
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
	files   *file.Service

	background context.Context
	stop       context.CancelFunc
	jobs       jobs.Runner
	unindexed  chan struct{} // receives when there may be messages to index
	purgeable  chan struct{} // receives when there may be conversations to purge
	indexing   sync.Mutex
	adopting   locks // by origin
}

// New makes the service, before the engine is started.
func New(s *store.Store, bus live.Bus, engine *run.Engine, c *catalog.Service, files *file.Service) *Service {
	service := &Service{
		store: s, bus: bus, engine: engine, catalog: c, files: files, unindexed: make(chan struct{}, 1), purgeable: make(chan struct{}, 1),
	}
	service.background, service.stop = context.WithCancel(context.Background())
	engine.Rested = service.rested
	return service
}

// rested starts the work that waits for an answer to be out of the way.
func (s *Service) rested(c chat.Conversation) {
	if c.Naming {
		s.later("title "+c.ID, func(ctx context.Context) error { return s.name(ctx, c.ID) })
	}
	if c.Summarizing || c.Settings.Context.Summaries && c.Status == chat.Idle {
		s.later("summary "+c.ID, func(ctx context.Context) error { return s.summarize(ctx, c.ID) })
	}
	signal(s.unindexed)
}

// later runs a job in the background. One that a shutdown cuts short is taken up at the next start.
func (s *Service) later(name string, job func(context.Context) error) {
	s.jobs.Go(name, func() { s.report(name, jobs.Guard(func() error { return job(s.background) })) })
}

func (s *Service) report(job string, err error) {
	if err != nil && s.background.Err() == nil {
		slog.Error("background work failed", "job", job, "error", err)
	}
}

func signal(to chan<- struct{}) {
	select {
	case to <- struct{}{}:
	default:
	}
}

// Start takes up the work that an earlier process left undone.
func (s *Service) Start(ctx context.Context) error {
	unfinished, err := s.store.UnfinishedConversations(ctx)
	for _, row := range unfinished {
		if row.Status != chat.Running {
			s.rested(store.Conversation(row))
		}
	}
	signal(s.unindexed)
	s.jobs.Go("index", s.keepIndex)
	s.jobs.Go("purge", s.keepPurging)
	return err
}

// Close ends the background work, after the engine has shut down.
func (s *Service) Close() {
	s.stop()
	s.jobs.Close()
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
	return s.again(ctx, actor, id, model, func(c *run.Change, req run.Request) error { return c.Retry(ctx, actor.UserID, req) })
}

// Regenerate answers again in place of an answer, with another model if one is given.
func (s *Service) Regenerate(ctx context.Context, actor access.Actor, id, messageID string, model *string) error {
	return s.again(ctx, actor, id, model, func(c *run.Change, req run.Request) error { return c.Regenerate(ctx, actor.UserID, messageID, req) })
}

// again has the conversation's agent, as it now is, do something more.
func (s *Service) again(ctx context.Context, actor access.Actor, id string, model *string, fn func(*run.Change, run.Request) error) error {
	c, err := s.find(ctx, actor, id)
	if err != nil {
		return err
	}
	req, err := s.catalog.Pin(ctx, actor, c.AgentID, *cmp.Or(model, &c.Model))
	if err != nil {
		return err
	}
	_, err = s.change(ctx, actor, id, func(c *run.Change) error {
		touch(&c.Row)
		return fn(c, req)
	})
	return err
}

// Show makes the branch through a message the active one, and gives the message's depth.
func (s *Service) Show(ctx context.Context, actor access.Actor, id, messageID string) (depth int64, err error) {
	_, err = s.change(ctx, actor, id, func(c *run.Change) error {
		m, err := c.Message(ctx, id, messageID)
		if depth = m.Depth; err != nil {
			return store.OrNotFound(err, "message")
		}
		return c.Switch(ctx, m)
	})
	return depth, err
}
