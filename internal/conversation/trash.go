package conversation

import (
	"context"
	"time"

	"github.com/parley-chat/parley/internal/access"
	"github.com/parley-chat/parley/internal/agent"
	"github.com/parley-chat/parley/internal/chat"
	"github.com/parley-chat/parley/internal/fault"
	"github.com/parley-chat/parley/internal/run"
	"github.com/parley-chat/parley/internal/store"
	"github.com/parley-chat/parley/internal/store/db"
)

const (
	trashLasts     = 30 * 24 * time.Hour
	temporaryLasts = 23 * time.Hour // so that it is gone within a day
	purgeEvery     = 10 * time.Minute

	// hidden is the deleted_at of a conversation that is being copied in or purged.
	hidden = -1
)

// touch notes that a conversation was used.
func touch(row *db.Conversation) {
	now := time.Now()
	if row.UpdatedAt = now.UnixMilli(); row.Fleeting {
		row.PurgeAt = now.Add(temporaryLasts).UnixMilli()
	}
}

// Delete moves a conversation to the trash, and stops its run. A temporary one is purged instead.
func (s *Service) Delete(ctx context.Context, actor access.Actor, id string) error {
	c, err := s.change(ctx, actor, id, func(c *run.Change) error {
		now := time.Now()
		if c.Row.DeletedAt, c.Row.PurgeAt = now.UnixMilli(), now.Add(trashLasts).UnixMilli(); c.Row.Fleeting {
			c.Row.DeletedAt, c.Row.PurgeAt = hidden, now.UnixMilli()
		}
		return c.Stop(ctx)
	})
	if c.Temporary {
		signal(s.purgeable)
	}
	return err
}

// DeleteAll moves all of the actor's conversations to the trash.
func (s *Service) DeleteAll(ctx context.Context, actor access.Actor) error {
	return s.each(ctx, actor, Filter{}, func(id string) error { return s.Delete(ctx, actor, id) })
}

// inTrash changes a conversation of the actor's that is in the trash.
func (s *Service) inTrash(ctx context.Context, actor access.Actor, id string, fn func(*run.Change) error) (chat.Conversation, error) {
	return s.engine.Change(ctx, id, func(c *run.Change) error {
		if c.Row.DeletedAt == hidden || actor.Restore(store.Conversation(c.Row)) != nil {
			return fault.NotFound("conversation")
		}
		if c.Row.DeletedAt == 0 {
			return nil // it was restored in another tab
		}
		return fn(c)
	})
}

// Restore takes a conversation out of the trash.
func (s *Service) Restore(ctx context.Context, actor access.Actor, id string) (chat.Conversation, error) {
	return s.inTrash(ctx, actor, id, func(c *run.Change) error {
		c.Row.DeletedAt, c.Row.PurgeAt = 0, 0
		if err := refile(ctx, c, actor); err != nil {
			return err
		}
		return c.StartNext(ctx)
	})
}

// Discard deletes a conversation that is in the trash for good.
func (s *Service) Discard(ctx context.Context, actor access.Actor, id string) error {
	defer signal(s.purgeable)
	_, err := s.inTrash(ctx, actor, id, func(c *run.Change) error {
		c.Row.DeletedAt, c.Row.PurgeAt = hidden, time.Now().UnixMilli()
		return nil
	})
	return err
}

// EmptyTrash deletes all that is in the actor's trash for good.
func (s *Service) EmptyTrash(ctx context.Context, actor access.Actor) error {
	return s.each(ctx, actor, Filter{Section: SectionTrash}, func(id string) error { return s.Discard(ctx, actor, id) })
}

// Clear deletes a conversation's messages and files, and keeps the rest of it.
func (s *Service) Clear(ctx context.Context, actor access.Actor, id string) error {
	_, err := s.change(ctx, actor, id, func(c *run.Change) error {
		if err := c.Cut(ctx, 0); err != nil {
			return err
		}
		c.SetBoundary(agent.Boundary{})
		c.Row.SummaryError = ""
		if err := setTitle(ctx, c, c.Row.Title); err != nil { // it may have been findable only through the first message
			return err
		}
		for _, remove := range []func(context.Context, string) error{c.ClearQueue, c.DeleteRuns, c.UnindexMessages, c.DeleteSentPieces} {
			if err := remove(ctx, id); err != nil {
				return err
			}
		}
		for {
			if deleted, err := c.DeleteSomeMessages(ctx, id); err != nil || deleted == 0 {
				return err
			}
		}
	})
	if err != nil {
		return err
	}
	return s.files.Detach(context.WithoutCancel(ctx), id)
}

func (s *Service) keepPurging() {
	for {
		s.report("purge conversations", s.purgeDue(s.background, time.Now()))
		s.report("delete old files", s.files.Sweep(s.background, time.Now()))
		select {
		case <-s.purgeable:
		case <-time.After(purgeEvery):
		case <-s.background.Done():
			return
		}
	}
}

// purgeDue deletes the conversations whose time is up by now, with all that they own.
func (s *Service) purgeDue(ctx context.Context, now time.Time) error {
	for {
		ids, err := s.store.ConversationsToPurge(ctx, now.UnixMilli())
		if err != nil || len(ids) == 0 {
			return err
		}
		for _, id := range ids {
			if err := s.purge(ctx, id, now); err != nil {
				return err
			}
		}
	}
}

// purge works in small transactions, so that a huge conversation holds up no other.
func (s *Service) purge(ctx context.Context, id string, now time.Time) error {
	due := false
	_, err := s.engine.Change(ctx, id, func(c *run.Change) error {
		if due = c.Row.PurgeAt > 0 && c.Row.PurgeAt <= now.UnixMilli(); !due { // it was restored meanwhile
			return nil
		}
		c.Row.DeletedAt, c.Row.Status = hidden, chat.Idle
		return c.DeleteRuns(ctx, id) // a worker that is left finds that its run has gone
	})
	if err != nil || !due {
		return err
	}
	if err := s.files.Detach(ctx, id); err != nil {
		return err
	}
	for deleted := int64(1); deleted > 0 && err == nil; {
		err = s.store.Write(ctx, func(tx *store.Tx) (err error) {
			if deleted, err = tx.DeleteSomeMessages(ctx, id); err != nil || deleted > 0 {
				return err
			}
			return tx.DeleteConversation(ctx, id)
		})
	}
	return err
}
