package main

import (
	"context"
	"fmt"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"
	"github.com/google/uuid"

	"github.com/parley-chat/parley/internal/chat"
)

// socketSession is a tab of the web app: it posts each message, and follows
// the answer over its one WebSocket.
type socketSession struct {
	user client
	conn *websocket.Conn
}

func loginSocket(ctx context.Context, user client) (session, error) {
	conn, _, err := websocket.Dial(ctx, user.base+"/api/live", &websocket.DialOptions{HTTPClient: httpClient, HTTPHeader: user.header})
	if err != nil {
		return nil, err
	}
	context.AfterFunc(ctx, func() { _ = conn.CloseNow() })
	return socketSession{user, conn}, user.send(ctx, "GET", "/api/conversations", nil)
}

func (s socketSession) send(ctx context.Context, id, text string, yield func(string)) error {
	body := fmt.Appendf(nil, `{"clientId":%q,"agentId":"bench","text":%q,"timeZone":"Europe/Lisbon"}`, uuid.New(), text)
	if err := s.user.send(ctx, "POST", "/api/conversations/"+id+"/messages", body); err != nil {
		return err
	}
	if err := s.command(ctx, "subscribe", id); err != nil {
		return err
	}
	if err := s.follow(ctx, id, yield); err != nil {
		return err
	}
	return s.command(ctx, "unsubscribe", id)
}

func (s socketSession) command(ctx context.Context, kind, id string) error {
	return wsjson.Write(ctx, s.conn, map[string]string{"type": kind, "conversationId": id})
}

// follow yields the text of a conversation's answer until the answer ends.
func (s socketSession) follow(ctx context.Context, id string, yield func(string)) error {
	answer, shown := chat.NewDraft(chat.Message{Status: chat.MessageRunning}), 0
	for answer.Status == chat.MessageRunning {
		var event chat.Event
		if err := wsjson.Read(ctx, s.conn, &event); err != nil {
			return err
		}
		if event.ConversationID != id {
			continue
		}
		if event.View != nil {
			event.Messages = event.View.Messages
		}
		for _, m := range event.Messages {
			if m.Role == chat.Assistant {
				answer = chat.NewDraft(m)
			}
		}
		if event.Edit != nil {
			answer.Apply(*event.Edit)
		}
		if text := answer.Text(); len(text) > shown {
			yield(text[shown:])
			shown = len(text)
		}
	}
	if answer.Status != chat.MessageCompleted {
		return fmt.Errorf("the answer is %s", answer.Status)
	}
	return nil
}
