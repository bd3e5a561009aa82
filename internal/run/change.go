package run

import (
	"cmp"
	"context"

	"github.com/parley-chat/parley/internal/chat"
	"github.com/parley-chat/parley/internal/live"
	"github.com/parley-chat/parley/internal/store"
	"github.com/parley-chat/parley/internal/store/db"
)

// Change is one transaction on one conversation. Every change to a conversation
// is made through it, so that each is numbered and announced.
type Change struct {
	*store.Tx
	// Row is saved at the end. If the conversation does not exist, it is zero.
	Row db.Conversation

	messages []chat.Message // to announce
	reshaped bool           // readers need a new snapshot
	quiet    bool           // the owner's lists are not told
	wake     bool           // the conversation's run needs a worker
	stop     bool           // the conversation's run must hear that it was stopped
	nudge    bool           // its worker must hear that a pause is over
}

// Change runs fn on a conversation, and gives the conversation as it then is.
func (e *Engine) Change(ctx context.Context, id string, fn func(*Change) error) (chat.Conversation, error) {
	var c Change
	var before db.Conversation
	err := e.store.Write(ctx, func(tx *store.Tx) (err error) {
		if err := tx.Lock(ctx, id); err != nil {
			return err
		}
		if before, err = tx.Conversation(ctx, id); err != nil && !store.Missing(err) {
			return err
		}
		c = Change{Tx: tx, Row: before}
		if err := fn(&c); err != nil || c.Row == before && len(c.messages) == 0 && !c.reshaped {
			return err
		}
		c.Row.Version++
		return tx.SaveConversation(ctx, db.SaveConversationParams(c.Row))
	})
	if err != nil {
		return chat.Conversation{}, err
	}
	now := store.Conversation(c.Row)
	if c.Row.Version != before.Version {
		e.announce(before, now, &c)
	}
	if c.stop {
		e.bus.Publish(live.Workers, &chat.Event{Type: chat.StopEvent, ConversationID: id, RunID: c.Row.RunID})
	}
	if c.nudge {
		e.bus.Publish(live.Workers, &chat.Event{Type: chat.NudgeEvent, ConversationID: id, RunID: c.Row.RunID})
	}
	if c.wake {
		e.wake(c.Row.RunID)
	}
	return now, nil
}

func (e *Engine) announce(before db.Conversation, now chat.Conversation, c *Change) {
	for i, m := range c.messages {
		c.messages[i] = m.Public()
	}
	e.bus.Publish(live.Conversation(now.ID), &chat.Event{
		Type: chat.ChangeEvent, ConversationID: now.ID, Conversation: &now, Messages: c.messages, Reshaped: c.reshaped,
	})
	if before.Version = now.Version; before != c.Row && !c.quiet {
		e.bus.Publish(live.User(now.OwnerID), &chat.Event{Type: chat.ListedEvent, ConversationID: now.ID, Conversation: &now})
	}
}

// Reshape has readers take a new snapshot, for a change to the branch or to marks.
func (c *Change) Reshape() { c.reshaped = true }

// Quiet keeps the change from the owner's lists, for a caller that tells them once after thousands.
func (c *Change) Quiet() { c.quiet = true }

// Create makes the conversation, which must not exist.
func (c *Change) Create(ctx context.Context, row db.Conversation) error {
	c.Row = row
	return c.SaveConversation(ctx, db.SaveConversationParams(row))
}

// put stores a whole message and announces it.
func (c *Change) put(ctx context.Context, m chat.Message) error {
	c.messages = append(c.messages, m)
	return c.PutMessage(ctx, c.Row.ID, m)
}

// mark stores a new state of an open message and announces it. Its parts are
// in its chunks already.
func (c *Change) mark(ctx context.Context, m chat.Message) error {
	c.messages = append(c.messages, m)
	return c.SetMessageState(ctx, db.SetMessageStateParams{ID: m.ID, Status: m.Status, Epoch: m.Epoch, WorkedMs: m.WorkedMs})
}

// attach stores a message at the end of the active branch.
func (c *Change) attach(ctx context.Context, m chat.Message) (chat.Message, error) {
	m.ParentID, m.Depth = c.Row.LeafID, c.Row.LeafDepth+1
	if err := c.put(ctx, m); err != nil {
		return m, err
	}
	c.Row.LeafID, c.Row.LeafDepth, c.Row.Preview = m.ID, m.Depth, cmp.Or(m.Label(), c.Row.Preview)
	return m, c.ExtendPath(ctx, m.ID)
}

// fold stores a finished answer whole, in place of its chunks.
func (c *Change) fold(ctx context.Context, m chat.Message) error {
	if err := c.put(ctx, m); err != nil {
		return err
	}
	c.Row.Preview = cmp.Or(m.Label(), c.Row.Preview)
	if err := c.KeepLasting(ctx, m); err != nil {
		return err
	}
	if err := c.DeleteChunks(ctx, m.ID); err != nil {
		return err
	}
	return c.MarkUnindexed(ctx, m.ID)
}

func (c *Change) saveRun(ctx context.Context, r db.Run) error {
	return c.SaveRun(ctx, db.SaveRunParams(r))
}

// requeue saves a run for a worker to look at. One that has a worker keeps it.
func (c *Change) requeue(ctx context.Context, r db.Run) error {
	if r.Status != running {
		r.Status, c.wake = queued, true
	} else {
		c.nudge = true
	}
	c.Row.Status = chat.Running
	return c.saveRun(ctx, r)
}
