package run

import (
	"cmp"
	"context"

	"github.com/parley-chat/parley/internal/chat"
	"github.com/parley-chat/parley/internal/fault"
	"github.com/parley-chat/parley/internal/store"
	"github.com/parley-chat/parley/internal/store/db"
)

// ErrBusy refuses a change to the branch that a run is writing.
var ErrBusy = fault.Conflict("An answer is under way. Wait for it, or stop it first.")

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
	request, err := req.encode(c.Row)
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

// Switch makes the branch that goes through a message the active one. Of
// several, it takes the one that was written to last.
func (c *Change) Switch(ctx context.Context, through db.Message) error {
	if active, err := c.Active(ctx, through); err != nil || active || through.Depth == 0 {
		return err
	}
	leafID, err := c.NewestLeaf(ctx, c.Row.ID, through.ID)
	if err != nil {
		return err
	}
	return c.SetLeaf(ctx, leafID)
}

// SetLeaf makes the branch that ends with a message the active one. It costs
// what the two branches do not share.
func (c *Change) SetLeaf(ctx context.Context, id string) error {
	leaf, err := store.LoadMessage(ctx, c.Queries, c.Row.ID, id)
	if err != nil {
		return err
	}
	shared, err := c.SharedDepth(ctx, id)
	if err != nil {
		return err
	}
	if err := c.Cut(ctx, shared); err != nil {
		return err
	}
	c.Row.LeafID, c.Row.LeafDepth, c.Row.Preview, c.Row.RunID = id, leaf.Depth, leaf.Label(), leaf.RunID
	if leaf.RunID != "" && leaf.Status != chat.MessageCompleted {
		c.Row.Status = chat.Status(leaf.Status) // failed or interrupted, and it can be retried
	}
	return c.FillPath(ctx, id, shared)
}
