// Package share makes read-only snapshots of conversations, for a link.
package share

import (
	"cmp"
	"context"
	"encoding/json"
	"slices"
	"strconv"
	"time"

	"github.com/parley-chat/parley/internal/access"
	"github.com/parley-chat/parley/internal/catalog"
	"github.com/parley-chat/parley/internal/chat"
	"github.com/parley-chat/parley/internal/conversation"
	"github.com/parley-chat/parley/internal/fault"
	"github.com/parley-chat/parley/internal/secret"
	"github.com/parley-chat/parley/internal/store"
	"github.com/parley-chat/parley/internal/store/db"
)

const (
	pageSize  = 200
	maxShares = 100 // of one conversation
)

// SharedMessage is all that a share shows of a message. It is a list of what
// is allowed: reasoning, tool calls, notices, authors and ids are not on it.
type SharedMessage struct {
	Role        chat.Role      `json:"role" enum:"user,assistant"`
	Text        string         `json:"text"`
	Files       []string       `json:"files,omitempty" doc:"Their names."`
	Attachments []SharedFile   `json:"attachments,omitempty"`
	Sources     []SharedSource `json:"sources,omitempty"`
	CreatedAt   int64          `json:"createdAt"`
}

// SharedPage is a page of a share, as its reader gets it.
type SharedPage struct {
	Title        string          `json:"title"`
	CreatedAt    int64           `json:"createdAt"`
	MessageCount int64           `json:"messageCount"`
	Items        []SharedMessage `json:"items"`
	Next         string          `json:"next"`
	Digest       string          `json:"digest,omitempty" doc:"In a preview, what identifies all that it would share."`
}

// Selection says what to share.
type Selection struct {
	Questions []string `json:"questions,omitempty" maxItems:"10000" doc:"The ids of the questions to share, each with its answer. Left out, it is the whole active branch."`
}

// ShareInput says what to share, with whom and for how long.
type ShareInput struct {
	Selection
	Audience  access.Audience `json:"audience,omitempty" enum:"project,users,anyone" doc:"Left out, it is users: anyone who is signed in."`
	ExpiresAt int64           `json:"expiresAt,omitempty" doc:"Left out, it lasts until it is revoked."`
	Digest    string          `json:"digest,omitempty" doc:"A preview's. If what would be shared has changed since, the answer is 409."`
}

// Share is a link, as its conversation's owner sees it. The page is /s/{id}.
type Share struct {
	ID           string          `json:"id"`
	Audience     access.Audience `json:"audience" enum:"project,users,anyone"`
	MessageCount int64           `json:"messageCount"`
	CreatedAt    int64           `json:"createdAt"`
	ExpiresAt    int64           `json:"expiresAt,omitempty"`
}

func view(row db.Share) Share {
	return Share{row.ID, access.Audience(row.Audience), row.MessageCount, row.CreatedAt, row.ExpiresAt}
}

// Service makes and opens shares.
type Service struct {
	store         *store.Store
	conversations *conversation.Service
	catalog       *catalog.Service
}

// New makes the service.
func New(s *store.Store, conversations *conversation.Service, c *catalog.Service) *Service {
	return &Service{s, conversations, c}
}

// snapshot copies what is allowed of the selected messages.
func (s *Service) snapshot(ctx context.Context, actor access.Actor, id string, sel Selection) (title string, all []SharedMessage, err error) {
	wanted, taking := map[string]bool{}, sel.Questions == nil
	for _, question := range sel.Questions {
		wanted[question] = true
	}
	var turn []SharedMessage // what is not taken yet
	var previous chat.Role
	c, err := s.conversations.Walk(ctx, actor, id, func(messages []chat.Message) {
		for _, m := range messages {
			// Questions in a row have one answer, and so go together.
			if m.Role == chat.User && previous != chat.User {
				turn, taking = nil, sel.Questions == nil
			}
			taking, previous = taking || m.Role == chat.User && wanted[m.ID], m.Role
			if m.Role == chat.User {
				delete(wanted, m.ID)
			}
			if shown := shared(m); shown.Text != "" || shown.Files != nil {
				turn = append(turn, shown)
			}
			if taking {
				all, turn = append(all, turn...), nil
			}
		}
	})
	switch {
	case err != nil:
	case len(wanted) > 0:
		err = fault.Invalid("questions", "A chosen question is not on the branch that is shown.")
	case len(all) == 0:
		err = fault.Invalid("questions", "There is nothing to share. Choose at least one question.")
	case c.Temporary:
		err = fault.Conflict("A temporary chat cannot be shared. Keep it first.")
	case sel.Questions != nil: // the title may tell of what was left out
		c.Title = cmp.Or(chat.TitleFrom(all[0].Text), "Untitled")
	}
	return c.Title, all, err
}

func digest(title string, all []SharedMessage) string {
	data, _ := json.Marshal(all) // it holds nothing that JSON cannot
	return secret.Hash(title + string(data))
}

// Preview gives the first page of what a share would show, and stores nothing.
func (s *Service) Preview(ctx context.Context, actor access.Actor, id string, sel Selection) (SharedPage, error) {
	title, all, err := s.snapshot(ctx, actor, id, sel)
	return SharedPage{
		Title: title, CreatedAt: time.Now().UnixMilli(), MessageCount: int64(len(all)), Items: all[:min(len(all), pageSize)],
		Digest: digest(title, all),
	}, err
}

// Create stores a snapshot. Later changes to the conversation do not reach it.
func (s *Service) Create(ctx context.Context, actor access.Actor, id string, in ShareInput) (Share, error) {
	title, all, err := s.snapshot(ctx, actor, id, in.Selection)
	if err != nil {
		return Share{}, err
	}
	if in.Digest != "" && in.Digest != digest(title, all) {
		return Share{}, fault.Conflict("The chat has changed since this preview. Go back and preview it again.")
	}
	link, _ := secret.NewToken("")
	row := db.Share{
		ID: link, ConversationID: id, Title: title, Audience: string(cmp.Or(in.Audience, access.SignedIn)),
		MessageCount: int64(len(all)), CreatedAt: time.Now().UnixMilli(), ExpiresAt: in.ExpiresAt,
	}
	if in.Audience == access.Anyone && !s.catalog.PublicShares() {
		return Share{}, fault.Invalid("audience", "An admin has not allowed links that work without signing in.")
	}
	if in.ExpiresAt != 0 && in.ExpiresAt <= row.CreatedAt {
		return Share{}, fault.Invalid("expiresAt", "That time has passed.")
	}
	var pages []string
	files := numberFiles(all)
	for messages := range slices.Chunk(all, pageSize) {
		data, err := json.Marshal(messages)
		if err != nil {
			return Share{}, err
		}
		pages = append(pages, string(data))
	}
	return view(row), s.store.Write(ctx, func(tx *store.Tx) error {
		if others, err := tx.Shares(ctx, id); err != nil || len(others) >= maxShares {
			return cmp.Or(err, fault.Conflict("A conversation can have at most %d links. Revoke one first.", maxShares))
		}
		if err := tx.InsertShare(ctx, db.InsertShareParams(row)); err != nil {
			return err
		}
		for i, id := range files {
			if err := tx.InsertShareFile(ctx, link, int64(i+1), id); err != nil {
				return err
			}
		}
		for i, page := range pages {
			if err := tx.InsertSharePage(ctx, link, int64(i), page); err != nil {
				return err
			}
		}
		return nil
	})
}

// List gives a conversation's shares, newest first, and whether one may be for anyone.
func (s *Service) List(ctx context.Context, actor access.Actor, id string) (list []Share, public bool, err error) {
	row, err := s.store.Conversation(ctx, id)
	if err := cmp.Or(store.OrNotFound(err, "conversation"), actor.Converse(store.Conversation(row))); err != nil {
		return nil, false, err
	}
	rows, err := s.store.Shares(ctx, id)
	list = make([]Share, len(rows))
	for i, row := range rows {
		list[i] = view(row)
	}
	return list, s.catalog.PublicShares(), err
}

// Revoke deletes a share.
func (s *Service) Revoke(ctx context.Context, actor access.Actor, link string) error {
	return s.store.Write(ctx, func(tx *store.Tx) error {
		row, err := tx.Share(ctx, link)
		if err == nil && actor.Converse(store.Conversation(row.Conversation)) != nil {
			return fault.NotFound("share")
		}
		if err != nil {
			return store.OrNotFound(err, "share")
		}
		return tx.DeleteShare(ctx, link)
	})
}

// find reads a share that the actor may open. The actor is zero for someone who is not signed in.
func (s *Service) find(ctx context.Context, actor access.Actor, link string) (db.ShareRow, error) {
	row, err := s.store.Share(ctx, link)
	if err != nil {
		return row, store.OrNotFound(err, "share")
	}
	if at := row.Share.ExpiresAt; at != 0 && at <= time.Now().UnixMilli() {
		return row, fault.NotFound("share")
	}
	return row, actor.OpenShare(access.Audience(row.Share.Audience), store.Conversation(row.Conversation), s.catalog.PublicShares())
}

// Open gives a page of a share.
func (s *Service) Open(ctx context.Context, actor access.Actor, link string, page int64) (p SharedPage, err error) {
	row, err := s.find(ctx, actor, link)
	if err != nil {
		return p, err
	}
	messages, err := s.store.SharePage(ctx, link, page)
	if err != nil {
		return p, store.OrNotFound(err, "page")
	}
	p = SharedPage{Title: row.Share.Title, CreatedAt: row.Share.CreatedAt, MessageCount: row.Share.MessageCount}
	if (page+1)*pageSize < p.MessageCount {
		p.Next = strconv.FormatInt(page+1, 10)
	}
	err = json.Unmarshal([]byte(messages), &p.Items)
	return p, err
}
