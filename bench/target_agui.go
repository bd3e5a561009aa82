package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/google/uuid"
)

// aguiSession is a program that uses the AG-UI endpoint: one request for each turn.
type aguiSession struct{ user client }

func loginAGUI(ctx context.Context, user client) (session, error) {
	return aguiSession{user}, user.send(ctx, "GET", "/api/conversations", nil)
}

func (s aguiSession) send(ctx context.Context, id, text string, yield func(string)) error {
	body := fmt.Appendf(nil, `{"threadId":%q,"runId":%q,"state":{},"tools":[],"context":[],"forwardedProps":{},`+
		`"messages":[{"id":%q,"role":"user","content":%q}]}`, id, uuid.New(), uuid.New(), text)
	outcome := errors.New("the stream ended without RUN_FINISHED")
	err := stream(ctx, s.user, "/api/chat/bench/message", body, func(e struct{ Type, Message, Delta string }) error {
		switch e.Type {
		case "TEXT_MESSAGE_CONTENT":
			yield(e.Delta)
		case "RUN_ERROR":
			return errors.New(e.Message)
		case "RUN_FINISHED":
			outcome = nil
		}
		return nil
	})
	return cmp.Or(err, outcome)
}
