package api

import (
	"cmp"
	"context"

	"github.com/google/uuid"

	"github.com/parley-chat/parley/internal/chat"
	"github.com/parley-chat/parley/internal/conversation"
	"github.com/parley-chat/parley/internal/fault"
)

// Sending is a message to send.
type Sending struct {
	ClientID string `json:"clientId" minLength:"1" doc:"Made up by the sender. Sending the same one again stores nothing more."`
	AgentID  string `json:"agentId"`
	Model    string `json:"model,omitempty" doc:"In place of the agent's own, as provider/model."`
	Text     string `json:"text"`
	TimeZone string `json:"timeZone,omitempty" maxLength:"64" example:"Europe/Lisbon"`
}

// Title is a conversation's new title.
type Title struct {
	Title string `json:"title" maxLength:"200"`
}

// Retry may pick another model.
type Retry struct {
	Model *string `json:"model,omitempty" doc:"provider/model, or empty for the agent's own. Left out, it stays as it was."`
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
	searchInput struct {
		Q      string `query:"q" maxLength:"500" doc:"Words, or their starts, that a title or one message must have."`
		Cursor string `query:"cursor"`
	}
	olderInput struct {
		Opened
		Before string `query:"before" required:"true" doc:"A message's id."`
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
		func(ctx context.Context, who caller, in *searchInput) (List[chat.Conversation], error) {
			return page(s.Conversations.List(ctx, who.Actor, in.Q, in.Cursor))
		})
	reply(s, operation("GET /api/conversations/{id}", "getConversation", "Open a conversation at its newest 50 messages"),
		func(ctx context.Context, who caller, in *Opened) (chat.View, error) {
			return s.Conversations.Open(ctx, who.Actor, in.id())
		})
	reply(s, operation("PATCH /api/conversations/{id}", "renameConversation", "Rename a conversation"),
		func(ctx context.Context, who caller, in *openedWith[Title]) (chat.Conversation, error) {
			return s.Conversations.Rename(ctx, who.Actor, in.id(), in.Body.Title)
		})
	act(s, operation("DELETE /api/conversations/{id}", "deleteConversation", "Move a conversation to the trash"),
		func(ctx context.Context, who caller, in *Opened) error {
			return s.Conversations.Delete(ctx, who.Actor, in.id())
		})
	reply(s, operation("POST /api/conversations/{id}/restore", "restoreConversation", "Take a conversation out of the trash"),
		func(ctx context.Context, who caller, in *Opened) (chat.Conversation, error) {
			return s.Conversations.Restore(ctx, who.Actor, in.id())
		})

	reply(s, operation("GET /api/conversations/{id}/messages", "listMessages", "Read the 50 messages before one, oldest first"),
		func(ctx context.Context, who caller, in *olderInput) (List[chat.Message], error) {
			return list(s.Conversations.Before(ctx, who.Actor, in.id(), in.Before))
		})
	reply(s, operation("POST /api/conversations/{id}/messages", "sendMessage", "Send a message, creating the conversation on first use"), s.send)
	act(s, operation("POST /api/conversations/{id}/stop", "stopRun", "Stop the run"),
		func(ctx context.Context, who caller, in *Opened) error {
			return s.Conversations.Stop(ctx, who.Actor, in.id())
		})
	act(s, operation("POST /api/conversations/{id}/retry", "retryRun", "Go on after a failure, a stop or the step limit"),
		func(ctx context.Context, who caller, in *openedWith[*Retry]) error {
			return s.Conversations.Retry(ctx, who.Actor, in.id(), cmp.Or(in.Body, &Retry{}).Model)
		})
	act(s, operation("POST /api/conversations/{id}/pauses/{pauseId}", "answerPause", "Approve or deny a tool call"),
		func(ctx context.Context, who caller, in *answerInput) error {
			_, err := s.Conversations.Answer(ctx, who.Actor, in.id(), in.PauseID, in.Body)
			return err
		})
}

func (s *Server) send(ctx context.Context, who caller, in *openedWith[Sending]) (conversation.Receipt, error) {
	if in.id() == "" {
		return conversation.Receipt{}, fault.Invalid("", "A conversation's id must be a UUID.")
	}
	b := in.Body
	return s.Conversations.Send(ctx, who.Actor, conversation.Post{
		ConversationID: in.id(), AgentID: b.AgentID, Model: b.Model, TimeZone: b.TimeZone,
		Texts: []conversation.Text{{ClientID: b.ClientID, Text: b.Text}},
	})
}
