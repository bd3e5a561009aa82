package run

import (
	"context"
	"slices"
	"time"

	"github.com/parley-chat/parley/internal/agent"
	"github.com/parley-chat/parley/internal/chat"
	"github.com/parley-chat/parley/internal/fault"
	"github.com/parley-chat/parley/internal/store"
	"github.com/parley-chat/parley/internal/store/db"
)

// MaxQueued is how many messages can wait in one conversation.
const MaxQueued = 50

// Submit stores one person's messages. They start a run, or queue behind the
// one that there is. It gives them as they were stored.
func (c *Change) Submit(ctx context.Context, messages []chat.Message, req Request) ([]chat.Message, error) {
	request, err := req.encode(c.Row)
	if err != nil {
		return nil, err
	}
	first := len(c.messages)
	if c.Row.Status.Busy() {
		err = c.enqueue(ctx, messages, request)
	} else {
		err = c.start(ctx, messages[0].AuthorID, messages, request)
	}
	if err != nil {
		return nil, err
	}
	return append([]chat.Message(nil), c.messages[first:first+len(messages)]...), nil
}

func (c *Change) enqueue(ctx context.Context, messages []chat.Message, request string) error {
	ahead, err := c.Queue(ctx, c.Row.ID)
	if err != nil {
		return err
	}
	if len(ahead)+len(messages) > MaxQueued {
		return fault.New(fault.KindTooMany, "At most %d messages can wait for an answer. Wait for this one, or stop it.", MaxQueued)
	}
	var position int64
	if len(ahead) > 0 {
		position = ahead[len(ahead)-1].Position
	}
	for _, m := range messages {
		m.Status = chat.MessageQueued
		position++
		if err := c.put(ctx, m); err != nil {
			return err
		}
		if err := c.Enqueue(ctx, db.EnqueueParams{ConversationID: c.Row.ID, Position: position, MessageID: m.ID, Request: request}); err != nil {
			return err
		}
	}

	before, err := c.Run(ctx, c.Row.RunID)
	if err != nil {
		return err
	}
	r, err := c.giveWay(ctx, before)
	if err != nil {
		return err
	}
	if act, err := c.HasPauseToAct(ctx, r.ID); err != nil || !act {
		return err
	}
	return c.requeue(ctx, r)
}

// giveWay withdraws a run's pauses if its user has a message in the queue:
// whoever writes instead of answering has moved on.
func (c *Change) giveWay(ctx context.Context, r db.Run) (db.Run, error) {
	queue, err := c.Queue(ctx, c.Row.ID)
	theirs := slices.IndexFunc(queue, func(row db.QueueRow) bool { return row.Message.AuthorID == r.UserID })
	if err != nil || theirs < 0 {
		return r, err
	}
	withdrawn, err := c.WithdrawPauses(ctx, r.ID, r.UserID)
	if withdrawn > 0 && queue[theirs].Request != r.Request {
		r.Stop, c.stop = true, true // the message cannot join, and the run has nobody left to work for
	}
	return r, err
}

// start begins a run that answers messages, or with none the branch as it is.
func (c *Change) start(ctx context.Context, userID string, messages []chat.Message, request string) error {
	r := db.Run{
		ID: chat.NewID(), ConversationID: c.Row.ID, UserID: userID, Request: request, CreatedAt: time.Now().UnixMilli(),
	}
	if _, err := c.open(ctx, &r, messages); err != nil {
		return err
	}
	c.Row.RunID = r.ID
	return c.requeue(ctx, r)
}

// open puts questions on the branch, followed by an empty answer for the run to write.
func (c *Change) open(ctx context.Context, r *db.Run, questions []chat.Message) (answer chat.Message, err error) {
	req, err := DecodeRequest(r.Request)
	if err != nil {
		return answer, err
	}
	c.Use(req.AgentID, req.Model)
	for _, m := range questions {
		m.Status, m.RunID = chat.MessageCompleted, r.ID
		if m, err = c.attach(ctx, m); err != nil {
			return answer, err
		}
		if err := c.MarkUnindexed(ctx, m.ID); err != nil {
			return answer, err
		}
	}
	answer, err = c.attach(ctx, chat.Message{
		ID: chat.NewID(), Role: chat.Assistant, AuthorID: req.AgentID, Status: chat.MessageRunning, Parts: []chat.Part{},
		RunID: r.ID, Epoch: r.Epoch, CreatedAt: time.Now().UnixMilli(),
	})
	r.MessageID = answer.ID
	return answer, err
}

// Use makes an agent and a model the conversation's. Another model may
// have room for what the last one had to leave out.
func (c *Change) Use(agentID, model string) {
	if c.Row.AgentID != agentID || c.Row.Model != model {
		c.Row.Participants = chat.DecodeParticipants(c.Row.Participants).Switch(c.Row.AgentID, agentID).Encode()
		c.Row.AgentID, c.Row.Model = agentID, model
		c.SetBoundary(agent.Boundary{})
	}
}

// take removes the first messages from the queue, as many as share one sender
// and one request. With a run, it takes only those that may join it.
func (c *Change) take(ctx context.Context, joining *db.Run) (messages []chat.Message, request string, err error) {
	rows, err := c.Queue(ctx, c.Row.ID)
	if err != nil || len(rows) == 0 {
		return nil, "", err
	}
	sender, request := rows[0].Message.AuthorID, rows[0].Request
	if joining != nil && (joining.UserID != sender || joining.Request != request) {
		return nil, "", nil
	}
	for _, row := range rows {
		if row.Message.AuthorID != sender || row.Request != request {
			break
		}
		m, err := store.Message(ctx, c.Queries, row.Message)
		if err != nil {
			return nil, "", err
		}
		messages = append(messages, m)
	}
	return messages, request, c.Dequeue(ctx, c.Row.ID, rows[len(messages)-1].Position)
}

// StartNext begins a run for the first queued message, if the conversation is
// free and not in the trash.
func (c *Change) StartNext(ctx context.Context) error {
	if c.Row.Status.Busy() || c.Row.DeletedAt != 0 {
		return nil
	}
	messages, request, err := c.take(ctx, nil)
	if err != nil || len(messages) == 0 {
		return err
	}
	return c.start(ctx, messages[0].AuthorID, messages, request)
}
