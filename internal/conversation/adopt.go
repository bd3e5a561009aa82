package conversation

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"time"

	"github.com/parley-chat/parley/internal/access"
	"github.com/parley-chat/parley/internal/catalog"
	"github.com/parley-chat/parley/internal/chat"
	"github.com/parley-chat/parley/internal/fault"
	"github.com/parley-chat/parley/internal/run"
	"github.com/parley-chat/parley/internal/store"
	"github.com/parley-chat/parley/internal/store/db"
	"github.com/parley-chat/parley/internal/words"
)

const (
	adoptBatch = 200       // messages in one transaction, so that others get their turn
	adoptLimit = time.Hour // after which what a crash left of a copy is purged
)

// adoption is a tree on its way into the database.
type adoption struct {
	*Service
	actor access.Actor
	tree  Tree
	row   db.Conversation
	isNew bool

	fresh  []chat.Message        // with their own ids, parents first
	known  []chat.Message        // those with files that are stored already, with their stored ids
	marks  map[string]chat.Marks // by those ids
	copies map[string]string     // the ids of files here, by those that the tree gave them
	leafID string
}

// Adopt stores a tree as a conversation of the actor's, which appears whole or
// not at all. If they have one of the same origin, it gets the messages that it
// lacks. Adopt reports whether anything was added. Different trees may be
// adopted at the same time, and then share commits. After trees with an origin,
// the caller calls Relist.
func (s *Service) Adopt(ctx context.Context, actor access.Actor, t Tree, files Files) (c chat.Conversation, added bool, err error) {
	if t.Origin != "" {
		defer s.adopting.lock(actor.UserID + t.Origin)()
	}
	t.CreatedAt = cmp.Or(plausible(t.CreatedAt), plausible(t.UpdatedAt), time.Now().UnixMilli())
	a := &adoption{Service: s, actor: actor, tree: t, marks: map[string]chat.Marks{}, copies: map[string]string{}}
	if err := a.find(ctx); err != nil {
		return c, false, err
	}
	if err := a.plan(ctx); err != nil {
		return c, false, err
	}
	if added, err = a.fillFiles(ctx, files); err != nil || !a.isNew && len(a.fresh) == 0 {
		return store.Conversation(a.row), added, err
	}
	if a.isNew {
		if err := a.describe(ctx); err != nil {
			return c, false, err
		}
	}

	// Files need the conversation to be there, so that they go with it should this fail.
	for rest, first := a.fresh, true; ; first = false {
		batch := rest[:min(len(rest), adoptBatch)]
		if first && a.isNew && slices.ContainsFunc(batch, hasFile) {
			batch = nil
		}
		if rest = rest[len(batch):]; len(batch) > 0 {
			err = a.copyFiles(ctx, batch, files)
		}
		if err == nil {
			c, err = a.write(ctx, batch, first, len(rest) == 0)
		}
		if err != nil || len(rest) == 0 {
			return c, err == nil, err
		}
	}
}

// find looks for the conversation that the tree is already.
func (a *adoption) find(ctx context.Context) (err error) {
	origin := a.tree.Origin
	a.row, err = a.store.ConversationByOrigin(ctx, a.actor.UserID, origin)
	if id, own := strings.CutPrefix(origin, ownOrigin); own && store.Missing(err) {
		a.row, err = a.store.Conversation(ctx, id)
	}
	if a.isNew = a.actor.Converse(store.Conversation(a.row)) != nil || a.row.Fleeting; a.isNew {
		a.row = db.Conversation{ID: chat.NewID()}
	}
	return ignoreMissing(err)
}

// plan picks the messages that are new, and gives them their ids. Each keeps
// the id that it first had as its client id, by which it is known again.
func (a *adoption) plan(ctx context.Context) error {
	messages, err := ordered(a.tree)
	if err != nil {
		return err
	}
	stored, err := a.store.MessageIDs(ctx, a.row.ID)
	if err != nil {
		return err
	}
	had, ids, callIDs := map[string]string{}, make(map[string]string, len(messages)), map[string]bool{}
	for _, row := range stored {
		had[row.ClientID] = row.ID
	}
	seen, newest := make(map[string]bool, len(messages)), a.tree.CreatedAt
	for _, m := range messages {
		key := cmp.Or(m.ClientID, m.ID)
		if seen[key] || len(key) > maxClientIDBytes {
			return fault.Invalid("", "The id %q is too long, or two messages have it.", chat.Clip(key, 80))
		}
		if seen[key], ids[m.ID] = true, had[key]; had[key] != "" {
			if m.ID = had[key]; hasFile(m) {
				a.known = append(a.known, tidy(m, map[string]bool{}))
			}
			continue
		}
		id := chat.NewID()
		ids[m.ID], a.marks[id] = id, a.tree.Marks[m.ID]
		m.ID, m.ClientID, m.ParentID, m.AuthorID = id, key, ids[m.ParentID], chat.Clip(cmp.Or(m.AuthorID, catalog.DefaultAgent), 100)
		if m.Role == chat.User {
			m.AuthorID = a.actor.UserID
		}
		a.fresh, newest = append(a.fresh, tidy(m, callIDs)), max(newest, m.CreatedAt)
	}
	a.leafID = cmp.Or(ids[a.tree.LeafID], ids[newestLeaf(messages)])
	// A date from the future would keep it on top of the list.
	a.tree.UpdatedAt = min(cmp.Or(max(a.tree.UpdatedAt, 0), newest), time.Now().UnixMilli())
	return nil
}

// describe makes a new conversation's row. An agent or a model that is not here gives way to the default.
func (a *adoption) describe(ctx context.Context) error {
	t := a.tree
	a.row = db.Conversation{
		ID: a.row.ID, ProjectID: a.actor.ProjectID, OwnerID: a.actor.UserID, Origin: t.Origin, Title: chat.Clip(oneLine(t.Title), 600),
		Pinned: t.Pinned, Status: chat.Idle, AgentID: catalog.DefaultAgent, Settings: tidySettings(t.Settings).Encode(),
		CreatedAt: t.CreatedAt, DeletedAt: hidden, PurgeAt: time.Now().Add(adoptLimit).UnixMilli(),
	}
	if len(a.fresh) > 0 {
		a.row.Title = cmp.Or(a.row.Title, a.fresh[0].Label())
	}
	a.row.Title = cmp.Or(a.row.Title, "Untitled")
	for _, try := range [][2]string{{t.AgentID, t.Model}, {t.AgentID, ""}} {
		if req, err := a.catalog.Pin(ctx, a.actor, try[0], try[1]); err == nil {
			a.row.AgentID, a.row.Model = req.AgentID, req.Model
			break
		}
	}
	// A file from elsewhere does not get to say what runs unasked, or with which of the user's toolkits.
	if settings := tidySettings(t.Settings); t.Origin == "" {
		a.row.Participants = t.Participants.Switch("", a.row.AgentID).Encode()
	} else if settings.Permission == chat.Automatic {
		settings.Permission = ""
		a.row.Settings = settings.Encode()
	}
	if oneLine(t.Folder) == "" {
		return nil
	}
	folder, err := a.SaveFolder(ctx, a.actor, "", chat.Clip(t.Folder, 400))
	a.row.FolderID = folder.ID
	return err
}

// write stores a batch of messages, and with the last one shows the conversation.
func (a *adoption) write(ctx context.Context, batch []chat.Message, first, last bool) (chat.Conversation, error) {
	found := make([][]string, len(batch))
	for i, m := range batch {
		found[i] = words.Of(searchable(m))
	}
	return a.engine.Change(ctx, a.row.ID, func(c *run.Change) error {
		if a.tree.Origin != "" {
			c.Quiet()
		}
		if first && a.isNew {
			if err := c.Create(ctx, a.row); err != nil {
				return err
			}
		} else if c.Row.ID == "" || !a.isNew && c.Row.DeletedAt != 0 {
			return fault.Conflict("It was deleted meanwhile.")
		}
		for i, m := range batch {
			if err := a.put(ctx, c, m, found[i]); err != nil {
				return err
			}
		}
		if !last {
			return nil
		}
		c.Reshape()
		if c.Row.UpdatedAt = max(c.Row.UpdatedAt, a.tree.UpdatedAt); !a.isNew {
			return a.advance(ctx, c)
		}
		c.Row.DeletedAt, c.Row.PurgeAt = 0, 0
		if a.leafID != "" {
			if err := c.SetLeaf(ctx, a.leafID); err != nil {
				return err
			}
		}
		return cmp.Or(refile(ctx, c, a.actor), setTitle(ctx, c, c.Row.Title))
	})
}

func (a *adoption) put(ctx context.Context, c *run.Change, m chat.Message, found []string) error {
	id, marks := c.Row.ID, a.marks[m.ID]
	if err := c.PutMessage(ctx, id, m); err != nil {
		return err
	}
	err := c.Index(ctx, c.Row.OwnerID, id, m.ID, found)
	if err == nil && marks.Pinned {
		err = c.Keep(ctx, m.ID, run.KeptPinned, id)
	}
	if err == nil && slices.ContainsFunc(m.Parts, func(p chat.Part) bool { return p.Type == chat.SystemPart }) {
		err = c.Keep(ctx, m.ID, run.KeptSystem, id)
	}
	if err == nil {
		err = c.KeepLasting(ctx, m)
	}
	if err == nil && marks.Summary != "" {
		err = c.SaveSummary(ctx, db.SaveSummaryParams{MessageID: m.ID, ConversationID: id, Depth: m.Depth, Text: marks.Summary})
	}
	if f := marks.Feedback; err == nil && f != nil && m.Role == chat.Assistant && (f.Rating == "up" || f.Rating == "down") {
		err = rate(ctx, c, a.actor, db.Message{ID: m.ID, Role: m.Role, AuthorID: m.AuthorID}, f, marks.RatedVersion)
	}
	return err
}

// advance shows what was added to a conversation, unless its owner has gone on in it here.
func (a *adoption) advance(ctx context.Context, c *run.Change) error {
	if c.Row.Status.Busy() || c.Row.RunID != "" && !slices.ContainsFunc(a.fresh, func(m chat.Message) bool { return m.ParentID == c.Row.LeafID }) {
		return nil
	}
	return c.SetLeaf(ctx, a.leafID)
}
