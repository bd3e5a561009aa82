package run

import (
	"context"
	"encoding/json"
	"time"

	"github.com/parley-chat/parley/internal/chat"
	"github.com/parley-chat/parley/internal/fault"
	"github.com/parley-chat/parley/internal/store"
	"github.com/parley-chat/parley/internal/store/db"
)

// MaxQueued is how many messages can wait in one conversation.
const MaxQueued = 50

// Request says who is to answer a message, and how.
type Request struct {
	AgentID      string         `json:"agentId"`
	AgentVersion int64          `json:"agentVersion"`
	Model        string         `json:"model,omitempty"` // in place of the agent's own
	Tools        []FrontendTool `json:"tools,omitempty"`
}

// FrontendTool is a tool that the caller's own program runs.
type FrontendTool struct {
	Name        string          `json:"name"`
	Description string          `json:"description"`
	Parameters  json.RawMessage `json:"parameters,omitempty"`
}

// encode gives the stored form. Two requests match if theirs are equal.
func (r Request) encode() (string, error) {
	data, err := json.Marshal(r)
	return string(data), err
}

func decodeRequest(stored string) (r Request, err error) {
	err = json.Unmarshal([]byte(stored), &r)
	return r, err
}

// Submit stores one person's messages. They start a run, or queue behind the
// one that there is. It gives them as they were stored.
func (c *Change) Submit(ctx context.Context, messages []chat.Message, req Request) ([]chat.Message, error) {
	request, err := req.encode()
	if err != nil {
		return nil, err
	}
	first := len(c.messages)
	if c.Row.Status.Busy() {
		err = c.enqueue(ctx, messages, request)
	} else {
		err = c.start(ctx, messages, request)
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

	// Whoever writes instead of answering has moved on.
	withdrawn, err := c.WithdrawPauses(ctx, c.Row.RunID, messages[0].AuthorID)
	if err != nil || withdrawn == 0 {
		return err
	}
	r, err := c.Run(ctx, c.Row.RunID)
	if err != nil {
		return err
	}
	if r.Request != request {
		return c.Stop(ctx) // the message cannot join, and the run has nobody left to work for
	}
	return c.requeue(ctx, r)
}

// start begins a run that answers messages.
func (c *Change) start(ctx context.Context, messages []chat.Message, request string) error {
	r := db.Run{
		ID: chat.NewID(), ConversationID: c.Row.ID, UserID: messages[0].AuthorID, Request: request, CreatedAt: time.Now().UnixMilli(),
	}
	if _, _, err := c.open(ctx, &r, messages); err != nil {
		return err
	}
	c.Row.RunID = r.ID
	return c.requeue(ctx, r)
}

// open puts questions on the branch, followed by an empty answer for the run to write.
func (c *Change) open(ctx context.Context, r *db.Run, questions []chat.Message) (asked []chat.Message, answer chat.Message, err error) {
	req, err := decodeRequest(r.Request)
	if err != nil {
		return nil, answer, err
	}
	c.use(req)
	for _, m := range questions {
		m.Status, m.RunID = chat.MessageCompleted, r.ID
		if m, err = c.attach(ctx, m); err != nil {
			return nil, answer, err
		}
		if err := c.MarkUnindexed(ctx, m.ID); err != nil {
			return nil, answer, err
		}
		asked = append(asked, m)
	}
	answer, err = c.attach(ctx, chat.Message{
		ID: chat.NewID(), Role: chat.Assistant, AuthorID: req.AgentID, Status: chat.MessageRunning, Parts: []chat.Part{},
		RunID: r.ID, Epoch: r.Epoch, CreatedAt: time.Now().UnixMilli(),
	})
	r.MessageID = answer.ID
	return asked, answer, err
}

// use makes a request's agent and model the conversation's. Another model may
// have room for what the last one had to leave out.
func (c *Change) use(req Request) {
	if c.Row.AgentID != req.AgentID || c.Row.Model != req.Model {
		c.Row.AgentID, c.Row.Model, c.Row.ContextFrom = req.AgentID, req.Model, 0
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
	return c.start(ctx, messages, request)
}
