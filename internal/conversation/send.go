package conversation

import (
	"cmp"
	"context"
	"fmt"
	"path"
	"slices"
	"strings"
	"sync"
	"time"
	_ "time/tzdata" // the sender's zone may be one that this machine lacks

	"github.com/parley-chat/parley/internal/access"
	"github.com/parley-chat/parley/internal/catalog"
	"github.com/parley-chat/parley/internal/chat"
	"github.com/parley-chat/parley/internal/config"
	"github.com/parley-chat/parley/internal/fault"
	"github.com/parley-chat/parley/internal/run"
	"github.com/parley-chat/parley/internal/store"
	"github.com/parley-chat/parley/internal/store/db"
)

const (
	maxMessageBytes  = 2 << 20
	maxClientIDBytes = 200
)

// Post is what a person sends at one time.
type Post struct {
	ConversationID string // created on first use
	AgentID        string
	Model          string
	Texts          []Text
	TimeZone       string
	Context        string // from the sender's program, for the model alone
	Tools          []run.FrontendTool
	Replaces       string // a question that this is another version of

	// For a new conversation.
	Settings     chat.Settings
	Participants chat.Participants
	Temporary    bool
}

// Text is one message of a post.
type Text struct {
	ClientID string // a message whose id was seen before is not stored again
	Text     string
	Enclosed []Enclosed // files that are not uploaded yet
	FileIDs  []string
}

// Receipt says that a post is stored.
type Receipt struct {
	Conversation chat.Conversation `json:"conversation"`
	Message      chat.Message      `json:"message" doc:"The post's last message."`
	Repeat       bool              `json:"-"` // all of it had been sent before
}

// Send stores a post and has it answered. It has at least one text.
func (s *Service) Send(ctx context.Context, actor access.Actor, p Post) (r Receipt, err error) {
	if err := s.stage(ctx, actor, p); err != nil {
		return r, err
	}
	messages, err := compose(actor, p, time.Now())
	if err != nil {
		return r, err
	}
	req, err := s.catalog.Pin(ctx, actor, p.AgentID, p.Model)
	if err != nil {
		return r, err
	}
	req.Tools = p.Tools
	err = cmp.Or(s.checkSettings(ctx, actor, req, p.Settings), s.catalog.CheckParticipants(ctx, actor, p.Participants, chat.Participants{}))
	if err != nil {
		return r, err
	}
	if err := s.complete(ctx, actor, p, req, messages); err != nil {
		return r, err
	}

	r.Conversation, err = s.engine.Change(ctx, p.ConversationID, func(c *run.Change) error {
		now, fresh := messages[0].CreatedAt, messages
		if c.Row.ID == "" {
			err = c.Create(ctx, db.Conversation{
				ID: p.ConversationID, ProjectID: actor.ProjectID, OwnerID: actor.UserID, Status: chat.Idle, CreatedAt: now, UpdatedAt: now,
				Naming:   s.catalog.Titles() == config.TitlesByModel && !p.Temporary,
				Settings: p.Settings.Encode(), Participants: p.Participants.Encode(), Fleeting: p.Temporary,
			})
		} else if c.Row.DeletedAt > 0 && actor.Restore(store.Conversation(c.Row)) == nil {
			err = fault.New(fault.KindNotFound, "The conversation %s is in the trash. Restore it, or start another.", c.Row.ID)
		} else if err = actor.Converse(store.Conversation(c.Row)); err == nil {
			fresh, r.Message, err = dropRepeats(ctx, c, messages)
		}
		if r.Repeat = len(fresh) == 0; err != nil || r.Repeat {
			return err
		}
		if p.Replaces != "" {
			if err := c.Rewind(ctx, p.Replaces, chat.User); err != nil {
				return err
			}
		}
		if fresh, err = claimFiles(ctx, c, actor, fresh); err != nil {
			return err
		}
		touch(&c.Row)
		c.Row.Title = cmp.Or(c.Row.Title, fresh[0].Label()) // only now does a message of files alone have their names
		if fresh, err = c.Submit(ctx, fresh, req); err == nil {
			r.Message = fresh[len(fresh)-1]
		}
		return err
	})
	return r, err
}

// complete checks each message's files, and adds what it picks with a slash.
func (s *Service) complete(ctx context.Context, actor access.Actor, p Post, req run.Request, messages []chat.Message) error {
	for i, m := range messages {
		if !catalog.MayPick(m.Text()) && !hasFile(m) {
			continue
		}
		c, err := s.find(ctx, actor, p.ConversationID)
		if fault.Is(err, fault.KindNotFound) {
			c = chat.Conversation{Settings: p.Settings, Participants: p.Participants}
		} else if err != nil {
			return err
		}
		req := req.Under(c.Settings, c.Participants)
		if err := s.checkFiles(ctx, actor, req, m); err != nil {
			return err
		}
		part, err := s.catalog.Direct(ctx, actor, req, m.Text())
		if err != nil {
			return err
		} else if len(part.Picks) > 0 {
			messages[i].Parts = append(m.Parts, part)
		}
	}
	return nil
}

// dropRepeats gives the messages that are new, and the stored form of the last that is not.
func dropRepeats(ctx context.Context, c *run.Change, messages []chat.Message) (fresh []chat.Message, repeated chat.Message, err error) {
	for _, m := range messages {
		row, err := c.MessageByClientID(ctx, c.Row.ID, m.ClientID)
		if store.Missing(err) {
			fresh = append(fresh, m)
			continue
		}
		if err == nil {
			repeated, err = store.Message(ctx, c.Queries, row)
		}
		if err != nil {
			return nil, repeated, err
		}
	}
	return fresh, repeated.Public(), nil
}

// compose makes the messages of a post. Each carries its date and sender, so
// that the system prompt needs no clock and stays the same.
func compose(actor access.Actor, p Post, now time.Time) (messages []chat.Message, err error) {
	zone := location(p.TimeZone)
	stamp := fmt.Sprintf("<context>Sent by %s on %s (%s).</context>", actor.Name, now.In(zone).Format("Monday 2 January 2006, 15:04"), zone)
	for _, t := range p.Texts {
		switch {
		case strings.TrimSpace(t.Text) == "" && len(t.FileIDs) == 0:
			return nil, fault.Invalid("text", "The message is empty.")
		case len(t.Text)+len(p.Context) > maxMessageBytes:
			return nil, fault.New(fault.KindTooLarge, "A message can have at most %d MiB of text.", maxMessageBytes>>20)
		case len(t.ClientID) > maxClientIDBytes:
			return nil, fault.Invalid("clientId", "A message's id can have at most %d characters.", maxClientIDBytes)
		case t.ClientID != "" && slices.ContainsFunc(messages, func(m chat.Message) bool { return m.ClientID == t.ClientID }):
			continue
		}
		var parts []chat.Part
		if strings.TrimSpace(t.Text) != "" {
			parts = append(parts, chat.Part{Type: chat.TextPart, Text: t.Text})
		}
		for _, id := range t.FileIDs {
			parts = append(parts, chat.Part{Type: chat.FilePart, File: &chat.Attachment{ID: id}})
		}
		messages = append(messages, chat.Message{
			ID: chat.NewID(), ClientID: t.ClientID, Role: chat.User, AuthorID: actor.UserID, CreatedAt: now.UnixMilli(),
			Parts: append(parts, chat.Part{Type: chat.ContextPart, Text: stamp}),
		})
		if len(messages) > run.MaxQueued {
			return nil, fault.New(fault.KindTooMany, "At most %d messages can be sent at once.", run.MaxQueued)
		}
	}
	if last := &messages[len(messages)-1]; p.Context != "" {
		last.Parts = append(last.Parts, chat.Part{Type: chat.ContextPart, Text: "<context>\n" + p.Context + "\n</context>"})
	}
	return messages, nil
}

var zones sync.Map // loading one reads a file

// location falls back to UTC, which the stamp then names, rather than refuse a
// message over a zone that the browser made up.
func location(name string) *time.Location {
	if zone, ok := zones.Load(name); ok {
		return zone.(*time.Location)
	}
	zone, err := time.LoadLocation(name)
	if err != nil || name == "Local" || name != path.Clean(name) {
		return time.UTC
	}
	zones.Store(name, zone)
	return zone
}
