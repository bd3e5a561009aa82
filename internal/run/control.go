package run

import (
	"context"
	"encoding/json"

	"github.com/parley-chat/parley/internal/chat"
	"github.com/parley-chat/parley/internal/fault"
	"github.com/parley-chat/parley/internal/store"
	"github.com/parley-chat/parley/internal/store/db"
)

// A pause is open until it is answered or withdrawn, and closed once its run
// has acted on that, or has ended.
const (
	pauseOpen      = "open"
	pauseAnswered  = "answered"
	pauseWithdrawn = "withdrawn"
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

// Answer replies to a pause. The first reply stands: the same one again changes
// nothing, and any other is a conflict.
func (c *Change) Answer(ctx context.Context, userID, pauseID string, answer chat.Answer) error {
	row, err := c.Pause(ctx, pauseID)
	if err != nil {
		return store.OrNotFound(err, "pause")
	}
	pause := row.Pause
	if row.ConversationID != c.Row.ID || pause.UserID != userID {
		return fault.NotFound("pause")
	}
	data, err := json.Marshal(answer)
	if err != nil || pause.Answer == string(data) {
		return err
	}
	if pause.Answer != "" {
		return fault.Conflict("This was answered already.")
	}
	r, err := c.Run(ctx, pause.RunID)
	if err != nil {
		return err
	}
	if pause.Status != pauseOpen || r.Stop {
		return fault.Conflict("This request was cancelled, so nothing was run.")
	}
	pause.Status, pause.Answer = pauseAnswered, string(data)
	if err := c.SavePause(ctx, db.SavePauseParams(pause)); err != nil {
		return err
	}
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
	if r.Request, err = req.encode(); err != nil {
		return err
	}
	c.Use(req.AgentID, req.Model)
	r.Stop, r.Crashes = false, 0
	return c.requeue(ctx, r)
}
