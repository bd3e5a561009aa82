package api

import (
	"cmp"
	"context"

	"github.com/google/uuid"

	"github.com/parley-chat/parley/internal/agent"
	"github.com/parley-chat/parley/internal/chat"
	"github.com/parley-chat/parley/internal/conversation"
)

// Retry may pick another model.
type Retry struct {
	Model *string `json:"model,omitempty" doc:"provider/model, or empty for the agent's own. Left out, it stays as it was."`
}

func (r *Retry) model() *string { return cmp.Or(r, &Retry{}).Model }

// Optimized says what came of making room.
type Optimized struct {
	Changed bool `json:"changed" doc:"False if there was nothing to summarise or to drop."`
}

// Opened names the conversation that a route is about.
type Opened struct {
	ID string `path:"id" doc:"A UUID."`
}

// id is in the form in which it is stored, since some programs write UUIDs in capitals.
func (o Opened) id() string {
	id, _ := canonical(o.ID)
	return id
}

func canonical(text string) (string, bool) {
	id, err := uuid.Parse(text)
	if err != nil || len(text) != len(id.String()) {
		return "", false
	}
	return id.String(), true
}

type (
	listInput struct {
		conversation.Filter
		Cursor string `query:"cursor"`
	}
	openedWith[B any] struct {
		Opened
		Body B
	}
	answerInput struct {
		Opened
		PauseID string `path:"pauseId"`
		Body    chat.Answer
	}
)

func (s *Server) conversationRoutes() {
	reply(s, operation("GET /api/conversations", "listConversations", "List my conversations, newest first"),
		func(ctx context.Context, who caller, in *listInput) (List[chat.Conversation], error) {
			return page(s.Conversations.List(ctx, who.Actor, in.Filter, in.Cursor))
		})
	reply(s, operation("GET /api/conversations/{id}", "getConversation", "Open a conversation at its newest 50 messages"),
		func(ctx context.Context, who caller, in *Opened) (chat.View, error) {
			return s.Conversations.Open(ctx, who.Actor, in.id())
		})
	reply(s, operation("PATCH /api/conversations/{id}", "updateConversation", "Rename, pin, move or adjust a conversation"),
		func(ctx context.Context, who caller, in *openedWith[conversation.Update]) (chat.Conversation, error) {
			return s.Conversations.Update(ctx, who.Actor, in.id(), in.Body)
		})

	act(s, operation("POST /api/conversations/{id}/stop", "stopRun", "Stop the run"),
		func(ctx context.Context, who caller, in *Opened) error {
			return s.Conversations.Stop(ctx, who.Actor, in.id())
		})
	act(s, operation("POST /api/conversations/{id}/retry", "retryRun", "Go on after a failure, a stop or the step limit"),
		func(ctx context.Context, who caller, in *openedWith[*Retry]) error {
			return s.Conversations.Retry(ctx, who.Actor, in.id(), in.Body.model())
		})
	act(s, operation("POST /api/conversations/{id}/pauses/{pauseId}", "answerPause", "Answer an approval, a question, a form or a plan"),
		func(ctx context.Context, who caller, in *answerInput) error {
			_, err := s.Conversations.Answer(ctx, who.Actor, in.id(), in.PauseID, in.Body)
			return err
		})

	reply(s, operation("GET /api/conversations/{id}/context", "getContext", "Say how full the model's context is"),
		func(ctx context.Context, who caller, in *Opened) (agent.Meter, error) {
			return s.Conversations.Meter(ctx, who.Actor, in.id())
		})
	reply(s, operation("POST /api/conversations/{id}/optimize", "optimizeContext", "Make room in the model's context now"),
		func(ctx context.Context, who caller, in *Opened) (Optimized, error) {
			changed, err := s.Conversations.Optimize(ctx, who.Actor, in.id())
			return Optimized{changed}, err
		})
}
