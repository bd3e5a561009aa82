package conversation

import (
	"cmp"
	"context"
	"io"
	"io/fs"
	"slices"
	"time"

	"github.com/parley-chat/parley/internal/access"
	"github.com/parley-chat/parley/internal/chat"
	"github.com/parley-chat/parley/internal/fault"
	"github.com/parley-chat/parley/internal/store"
	"github.com/parley-chat/parley/internal/store/db"
)

// Tree is a whole conversation with all its branches, apart from any database:
// what an export holds, and what an import or a fork brings in.
type Tree struct {
	// Origin names where it first came from, such as "chatgpt:<id>". Bringing in
	// the same origin again adds only the messages that are new.
	Origin       string            `json:"origin"`
	Title        string            `json:"title"`
	AgentID      string            `json:"agentId,omitempty"`
	Model        string            `json:"model,omitempty"`
	Settings     chat.Settings     `json:"settings,omitzero"`
	Participants chat.Participants `json:"participants,omitzero"`
	Pinned       bool              `json:"pinned,omitempty"`
	Folder       string            `json:"folder,omitempty"` // its name
	CreatedAt    int64             `json:"createdAt"`
	UpdatedAt    int64             `json:"updatedAt"`
	// Messages are linked by ID and ParentID, in any order. Ids need only be
	// distinct, and the same each time that the conversation is brought in.
	Messages []chat.Message        `json:"messages"`
	LeafID   string                `json:"leafId,omitempty"` // left out, the newest message
	Marks    map[string]chat.Marks `json:"marks,omitempty"`  // without siblings
}

// Files opens the content of a file that a tree's message names. An error that
// is fs.ErrNotExist leaves the part with just the file's name.
type Files func(chat.Attachment) (io.ReadCloser, error)

// ownOrigin starts the origin of a conversation that began in Parley, and is followed by its id.
const ownOrigin = "parley:"

// Whole reads a conversation as a tree, parents first.
func (s *Service) Whole(ctx context.Context, actor access.Actor, id string) (t Tree, err error) {
	err = s.read(ctx, actor, id, func(q *db.Queries, row db.Conversation) error {
		t = Tree{
			Origin: cmp.Or(row.Origin, ownOrigin+id), Title: row.Title, AgentID: row.AgentID, Model: row.Model,
			Settings: chat.DecodeSettings(row.Settings), Pinned: row.Pinned, CreatedAt: row.CreatedAt, UpdatedAt: row.UpdatedAt,
			LeafID: row.LeafID, Participants: chat.DecodeParticipants(row.Participants),
		}
		folder, err := q.Folder(ctx, row.FolderID)
		if err := ignoreMissing(err); err != nil {
			return err
		}
		rows, err := q.Messages(ctx, id)
		if err != nil {
			return err
		}
		messages, err := store.Messages(ctx, q, rows)
		if err != nil {
			return err
		}
		// Queued messages, which have no depth and so come first, go at the end of the branch.
		placed := max(0, slices.IndexFunc(messages, func(m chat.Message) bool { return m.Depth > 0 }))
		for i := range messages[:placed] {
			messages[i].ParentID, messages[i].Depth, t.LeafID = t.LeafID, row.LeafDepth+int64(i)+1, messages[i].ID
		}
		t.Folder, t.Messages = folder.Name, ForPrograms.messages(slices.Concat(messages[placed:], messages[:placed]))
		t.Marks, err = allMarks(ctx, q, actor, id)
		return err
	})
	return t, err
}

func allMarks(ctx context.Context, q *db.Queries, actor access.Actor, id string) (map[string]chat.Marks, error) {
	all := map[string]chat.Marks{}
	pins, err := q.Pins(ctx, id)
	if err != nil {
		return nil, err
	}
	for _, messageID := range pins {
		all[messageID] = chat.Marks{Pinned: true}
	}
	summaries, err := q.Summaries(ctx, id)
	if err != nil {
		return nil, err
	}
	for _, row := range summaries {
		all[row.MessageID] = chat.Marks{Pinned: all[row.MessageID].Pinned, Summary: row.Text}
	}
	feedback, err := q.ConversationFeedback(ctx, id, actor.UserID)
	for _, row := range feedback {
		m := all[row.MessageID]
		m.Feedback = &chat.Feedback{Rating: row.Rating, Comment: row.Comment, Correction: row.Correction}
		m.RatedVersion = row.AgentVersion
		all[row.MessageID] = m
	}
	return all, err
}

// Branch gives the messages from the root to the one named, or to the leaf if id is empty.
func (t Tree) Branch(id string) (branch []chat.Message) {
	byID := make(map[string]chat.Message, len(t.Messages))
	for _, m := range t.Messages {
		byID[m.ID] = m
	}
	for m, ok := byID[cmp.Or(id, t.LeafID)]; ok && len(branch) < len(byID); m, ok = byID[m.ParentID] {
		branch = append(branch, m)
	}
	slices.Reverse(branch)
	return branch
}

// StoredFiles opens the files of the actor's own conversations.
func (s *Service) StoredFiles(ctx context.Context, actor access.Actor) Files {
	return func(f chat.Attachment) (io.ReadCloser, error) {
		_, content, err := s.files.Get(ctx, actor, f.ID)
		if fault.Is(err, fault.KindNotFound) {
			return nil, fs.ErrNotExist
		}
		return content, err
	}
}

// Fork copies the branch up to a message, or all of the active one, into a new conversation.
func (s *Service) Fork(ctx context.Context, actor access.Actor, id, messageID string) (chat.Conversation, error) {
	t, err := s.Whole(ctx, actor, id)
	if err != nil {
		return chat.Conversation{}, err
	}
	if t.Messages = t.Branch(messageID); len(t.Messages) == 0 {
		return chat.Conversation{}, fault.NotFound("message")
	}
	now := time.Now().UnixMilli()
	t.Origin, t.LeafID, t.Pinned, t.CreatedAt, t.UpdatedAt = "", t.Messages[len(t.Messages)-1].ID, false, now, now
	for messageID, m := range t.Marks {
		m.Feedback = nil // it would count twice
		t.Marks[messageID] = m
	}
	c, _, err := s.Adopt(ctx, actor, t, s.StoredFiles(ctx, actor))
	return c, err
}
