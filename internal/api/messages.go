package api

import (
	"cmp"
	"context"

	"github.com/parley-chat/parley/internal/chat"
	"github.com/parley-chat/parley/internal/conversation"
	"github.com/parley-chat/parley/internal/fault"
)

// Sending is a message to send.
type Sending struct {
	ClientID     string            `json:"clientId" minLength:"1" doc:"Made up by the sender. Sending the same one again stores nothing more."`
	AgentID      string            `json:"agentId"`
	Model        string            `json:"model,omitempty" doc:"In place of the agent's own, as provider/model."`
	Text         string            `json:"text"`
	Files        []string          `json:"files,omitempty" maxItems:"1000" uniqueItems:"true" doc:"The ids of files to attach: from POST /api/attachments, or of the library."`
	TimeZone     string            `json:"timeZone,omitempty" maxLength:"64" example:"Europe/Lisbon"`
	Replaces     string            `json:"replaces,omitempty" doc:"A question on the active branch, of which this becomes another version."`
	Settings     chat.Settings     `json:"settings,omitzero" doc:"For a new conversation."`
	Participants chat.Participants `json:"participants,omitzero" doc:"For a new conversation."`
	Temporary    bool              `json:"temporary,omitempty" doc:"For a new conversation."`
}

// Through names the message that a branch goes through.
type Through struct {
	MessageID string `json:"messageId"`
}

// UpTo names the last message to take.
type UpTo struct {
	MessageID string `json:"messageId,omitempty" doc:"Left out, it is the end of the active branch."`
}

// Place is where a message is on its branch.
type Place struct {
	Depth int64 `json:"depth"`
}

// Pin keeps a message in the model's context, or no longer.
type Pin struct {
	Pinned bool `json:"pinned"`
}

// Rating is feedback on an answer.
type Rating struct {
	MessageID string `json:"messageId"`
	chat.Feedback
}

// InConversation names one message of a conversation.
type InConversation struct {
	Opened
	MessageID string `path:"messageId"`
}

type (
	pageInput struct {
		Opened
		Before string `query:"before" doc:"A message's id, for the page that leads up to it."`
		From   int64  `query:"from" minimum:"0" maximum:"1000000000" doc:"A depth, for the page that starts there."`
	}
	outlineInput struct {
		Opened
		Sample bool  `query:"sample" doc:"Only up to six turns, spread from the first to the last."`
		Cursor int64 `query:"cursor"`
	}
	messageWith[B any] struct {
		InConversation
		Body B
	}
)

func (s *Server) messageRoutes() {
	const at = "/api/conversations/{id}"
	reply(s, operation("POST "+at+"/messages", "sendMessage", "Send a message, creating the conversation on first use"), s.send)
	reply(s, operation("GET "+at+"/messages", "listMessages", "Read 50 messages of the active branch, oldest first"),
		func(ctx context.Context, who caller, in *pageInput) (conversation.Page, error) {
			return s.Conversations.Page(ctx, who.Actor, in.id(), in.Before, in.From)
		})
	act(s, operation("DELETE "+at+"/messages", "clearConversation", "Delete all messages for good, and keep the conversation"),
		func(ctx context.Context, who caller, in *Opened) error {
			return s.Conversations.Clear(ctx, who.Actor, in.id())
		})
	reply(s, operation("GET "+at+"/messages/{messageId}", "getMessage", "Read one message, with its results whole"),
		func(ctx context.Context, who caller, in *InConversation) (chat.Message, error) {
			return s.Conversations.Message(ctx, who.Actor, in.id(), in.MessageID)
		})
	reply(s, operation("GET "+at+"/outline", "getOutline", "List the user's turns on the active branch"),
		func(ctx context.Context, who caller, in *outlineInput) (List[conversation.Turn], error) {
			if in.Sample {
				return list(s.Conversations.Markers(ctx, who.Actor, in.id()))
			}
			return page(s.Conversations.Outline(ctx, who.Actor, in.id(), in.Cursor))
		})

	act(s, operation("POST "+at+"/messages/{messageId}/regenerate", "regenerate", "Answer again, on a new branch"),
		func(ctx context.Context, who caller, in *messageWith[*Retry]) error {
			return s.Conversations.Regenerate(ctx, who.Actor, in.id(), in.MessageID, in.Body.model())
		})
	reply(s, operation("POST "+at+"/branch", "showBranch", "Make the branch through a message the active one"),
		func(ctx context.Context, who caller, in *openedWith[Through]) (Place, error) {
			depth, err := s.Conversations.Show(ctx, who.Actor, in.id(), in.Body.MessageID)
			return Place{depth}, err
		})
	reply(s, operation("POST "+at+"/fork", "fork", "Copy a branch into a new conversation"),
		func(ctx context.Context, who caller, in *openedWith[*UpTo]) (chat.Conversation, error) {
			return s.Conversations.Fork(ctx, who.Actor, in.id(), cmp.Or(in.Body, &UpTo{}).MessageID)
		})

	reply(s, operation("PUT "+at+"/messages/{messageId}/pin", "pinMessage", "Keep a message in the model's context, or no longer"),
		func(ctx context.Context, who caller, in *messageWith[Pin]) (chat.Marks, error) {
			return s.Conversations.Pin(ctx, who.Actor, in.id(), in.MessageID, in.Body.Pinned)
		})
	act(s, operation("POST /api/feedback", "rate", "Rate an answer, in place of my earlier rating"),
		func(ctx context.Context, who caller, in *withBody[Rating]) error {
			return s.Conversations.Rate(ctx, who.Actor, in.Body.MessageID, &in.Body.Feedback)
		})
	act(s, operation("DELETE /api/feedback/{messageId}", "unrate", "Take back my rating of an answer"),
		func(ctx context.Context, who caller, in *struct {
			MessageID string `path:"messageId"`
		}) error {
			return s.Conversations.Rate(ctx, who.Actor, in.MessageID, nil)
		})
}

func (s *Server) send(ctx context.Context, who caller, in *openedWith[Sending]) (conversation.Receipt, error) {
	if in.id() == "" {
		return conversation.Receipt{}, fault.Invalid("", "A conversation's id must be a UUID.")
	}
	b := in.Body
	return s.Conversations.Send(ctx, who.Actor, conversation.Post{
		ConversationID: in.id(), AgentID: b.AgentID, Model: b.Model, TimeZone: b.TimeZone,
		Texts: []conversation.Text{{ClientID: b.ClientID, Text: b.Text, FileIDs: b.Files}}, Replaces: b.Replaces, Settings: b.Settings, Temporary: b.Temporary,
		Participants: b.Participants,
	})
}
