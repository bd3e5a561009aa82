package run

import (
	"context"

	"github.com/parley-chat/parley/internal/chat"
	"github.com/parley-chat/parley/internal/fault"
	"github.com/parley-chat/parley/internal/store"
)

// Stop tells the conversation's run, if it has one, to stop.
func (c *Change) Stop(ctx context.Context) error {
	if !c.Row.Status.Busy() {
		return nil
	}
	r, err := c.Run(ctx, c.Row.RunID)
	if err != nil {
		return err
	}
	r.Stop, c.stop = true, true
	return c.requeue(ctx, r)
}

// Retry lets the last answer go on from its last finished step, after a
// failure, a Stop or the step limit. The agent and model are as in req, since
// whoever retries may have mended or changed them.
func (c *Change) Retry(ctx context.Context, userID string, req Request) error {
	if c.Row.Status.Busy() {
		return nil // a second click
	}
	nothing := fault.Conflict("There is no unfinished answer of yours to go on with.")
	r, err := c.Run(ctx, c.Row.RunID)
	if store.Missing(err) || err == nil && r.MessageID != c.Row.LeafID {
		return nothing
	}
	if err != nil {
		return err
	}
	answer, err := store.LoadMessage(ctx, c.Queries, c.Row.ID, r.MessageID)
	if err != nil {
		return err
	}
	var last chat.Notice
	if n := len(answer.Parts); n > 0 && answer.Parts[n-1].Notice != nil {
		last = *answer.Parts[n-1].Notice
	}
	if r.UserID != userID || answer.Status == chat.MessageCompleted && last.Kind != chat.NoticeStepLimit {
		return nothing
	}
	if last.Kind == chat.NoticeError {
		answer.Parts[len(answer.Parts)-1] = chat.NewNotice(chat.NoticeRetry, last.Subject, last.Detail)
	}
	answer.Status = chat.MessageRunning
	if err := c.put(ctx, answer); err != nil {
		return err
	}

	before, err := DecodeRequest(r.Request)
	if err != nil {
		return err
	}
	req.Tools = before.Tools
	if r.Request, err = req.encode(c.Row); err != nil {
		return err
	}
	c.Use(req.AgentID, req.Model)
	r.Stop, r.Crashes = false, 0
	return c.requeue(ctx, r)
}
