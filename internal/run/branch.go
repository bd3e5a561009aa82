package run

import (
	"cmp"
	"context"
	"slices"

	"github.com/parley-chat/parley/internal/chat"
	"github.com/parley-chat/parley/internal/fault"
	"github.com/parley-chat/parley/internal/store"
	"github.com/parley-chat/parley/internal/store/db"
)

// ErrBusy refuses a change to the branch that a run is writing.
var ErrBusy = fault.Conflict("An answer is under way. Wait for it, or stop it first.")

// extend makes a stored message, a child of the leaf, the new leaf.
func (c *Change) extend(ctx context.Context, m chat.Message) error {
	label := m.Label()
	c.Row.LeafID, c.Row.LeafDepth, c.Row.Preview = m.ID, m.Depth, cmp.Or(label, c.Row.Preview)
	entry := db.ExtendPathParams{ConversationID: c.Row.ID, Depth: m.Depth, MessageID: m.ID}
	if m.Role == chat.User {
		entry.Asked, entry.Label = true, label
	}
	return c.ExtendPath(ctx, entry)
}

// Cut ends the active branch at a depth. What lay beyond stays, as another branch.
func (c *Change) Cut(ctx context.Context, depth int64) (err error) {
	if c.Row.Status.Busy() {
		return ErrBusy
	}
	if c.Row.LeafID, err = c.PathAt(ctx, c.Row.ID, depth); err != nil && !store.Missing(err) {
		return err
	}
	c.Row.LeafDepth, c.Row.Status, c.Row.RunID, c.Row.Preview, c.reshaped = depth, chat.Idle, "", "", true
	if c.Row.ContextFrom > depth {
		c.Row.ContextFrom = 0
	}
	c.Row.OutputsFrom = min(c.Row.OutputsFrom, depth)
	return c.CutPath(ctx, c.Row.ID, depth)
}

// Active reports whether a message is on the active branch.
func (c *Change) Active(ctx context.Context, m db.Message) (bool, error) {
	id, err := c.PathAt(ctx, c.Row.ID, m.Depth)
	if store.Missing(err) {
		return false, nil
	}
	return id == m.ID, err
}

// Rewind ends the active branch just before one of its messages, so that the
// next one becomes another version of it.
func (c *Change) Rewind(ctx context.Context, messageID string, role chat.Role) error {
	m, err := c.Message(ctx, c.Row.ID, messageID)
	if err != nil {
		return store.OrNotFound(err, "message")
	}
	if m.Role != role {
		return fault.Invalid("", "Only a question can be edited, and only an answer made again.")
	}
	if active, err := c.Active(ctx, m); err != nil || !active {
		return cmp.Or(err, fault.Conflict("That message is not on the branch that is shown any more."))
	}
	return c.Cut(ctx, m.Depth-1)
}

// Regenerate answers again in place of an answer, which stays as another branch.
func (c *Change) Regenerate(ctx context.Context, userID, messageID string, req Request) error {
	request, err := req.encode()
	if err != nil {
		return err
	}
	if err := c.Rewind(ctx, messageID, chat.Assistant); err != nil {
		return err
	}
	if c.Row.LeafDepth == 0 {
		return fault.Conflict("There is no question before this answer.")
	}
	return c.start(ctx, userID, nil, request)
}

// Switch makes the branch that goes through a message the active one. Below
// the message it follows the newest versions.
func (c *Change) Switch(ctx context.Context, through db.Message) error {
	if active, err := c.Active(ctx, through); err != nil || active || through.Depth == 0 {
		return err
	}
	for {
		child, err := c.NewestChild(ctx, c.Row.ID, through.ID)
		if store.Missing(err) {
			return c.SetLeaf(ctx, through)
		}
		if err != nil {
			return err
		}
		through = child
	}
}

// SetLeaf makes the branch that ends with a message the active one. It costs
// what the two branches do not share.
func (c *Change) SetLeaf(ctx context.Context, leaf db.Message) error {
	rows := []db.Message{leaf}
	for top := leaf; top.ParentID != ""; rows = append(rows, top) {
		var err error
		if top, err = c.Message(ctx, c.Row.ID, top.ParentID); err != nil {
			return err
		}
		if shared, err := c.Active(ctx, top); err != nil {
			return err
		} else if shared {
			break
		}
	}
	slices.Reverse(rows)
	branch, err := store.Messages(ctx, c.Queries, rows)
	if err != nil {
		return err
	}
	return c.Follow(ctx, branch)
}

// Follow makes stored messages, each the parent of the next, the end of the active branch.
func (c *Change) Follow(ctx context.Context, branch []chat.Message) error {
	if err := c.Cut(ctx, branch[0].Depth-1); err != nil {
		return err
	}
	for _, m := range branch {
		if err := c.extend(ctx, m); err != nil {
			return err
		}
	}
	leaf := branch[len(branch)-1]
	if c.Row.RunID = leaf.RunID; leaf.RunID != "" && leaf.Status != chat.MessageCompleted {
		c.Row.Status = chat.Status(leaf.Status) // failed or interrupted, and it can be retried
	}
	return nil
}
