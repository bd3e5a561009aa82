package store

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"

	"github.com/parley-chat/parley/internal/chat"
	"github.com/parley-chat/parley/internal/store/db"
)

// Conversation gives a row as clients know it.
func Conversation(row db.Conversation) chat.Conversation {
	return chat.Conversation{
		ID: row.ID, ProjectID: row.ProjectID, OwnerID: row.OwnerID, Title: row.Title, Naming: row.Naming, Preview: row.Preview,
		Length: row.LeafDepth, Pinned: row.Pinned, FolderID: row.FolderID, Temporary: row.Fleeting, Status: row.Status,
		AgentID: row.AgentID, Model: row.Model, Settings: chat.DecodeSettings(row.Settings), Summarizing: row.Summarizing,
		Participants: chat.DecodeParticipants(row.Participants),
		SummaryError: row.SummaryError, Deleted: row.DeletedAt != 0, PurgeAt: row.PurgeAt, Version: row.Version,
		CreatedAt: row.CreatedAt, UpdatedAt: row.UpdatedAt,
	}
}

// Message decodes a row, with the edits that were stored since if it is open.
func Message(ctx context.Context, q *db.Queries, row db.Message) (chat.Message, error) {
	m := chat.Message{
		ID: row.ID, ParentID: row.ParentID, Depth: row.Depth, Role: row.Role, AuthorID: row.AuthorID, Status: row.Status,
		RunID: row.RunID, Epoch: row.Epoch, Seq: row.Seq, CreatedAt: row.CreatedAt, WorkedMs: row.WorkedMs,
	}
	if row.ClientID != row.ID {
		m.ClientID = row.ClientID
	}
	if err := json.Unmarshal([]byte(row.Parts), &m.Parts); err != nil {
		return m, fmt.Errorf("message %s: %w", row.ID, err)
	}
	if !row.Status.Open() {
		return m, nil
	}
	chunks, err := q.Chunks(ctx, row.ID)
	if err != nil {
		return m, err
	}
	draft := chat.NewDraft(m)
	for _, chunk := range chunks {
		var edits []chat.Edit
		if err := json.Unmarshal([]byte(chunk), &edits); err != nil {
			return m, fmt.Errorf("message %s: %w", row.ID, err)
		}
		for _, edit := range edits {
			draft.Apply(edit)
		}
	}
	return draft.Copy(), nil
}

// LoadMessage reads one message of a conversation.
func LoadMessage(ctx context.Context, q *db.Queries, conversationID, id string) (chat.Message, error) {
	row, err := q.Message(ctx, conversationID, id)
	if err != nil {
		return chat.Message{}, err
	}
	return Message(ctx, q, row)
}

// Branch reads the active branch between two depths, both included, oldest first.
func Branch(ctx context.Context, q *db.Queries, conversationID string, from, to int64) ([]chat.Message, error) {
	rows, err := q.Branch(ctx, conversationID, from, to)
	if err != nil {
		return nil, err
	}
	return Messages(ctx, q, rows)
}

// Messages is Message for several rows.
func Messages(ctx context.Context, q *db.Queries, rows []db.Message) (_ []chat.Message, err error) {
	messages := make([]chat.Message, len(rows))
	for i, row := range rows {
		if messages[i], err = Message(ctx, q, row); err != nil {
			return nil, err
		}
	}
	return messages, nil
}

// PutMessage writes a whole message. One that has edits stored must be put
// with them applied, and they must be deleted.
func (tx *Tx) PutMessage(ctx context.Context, conversationID string, m chat.Message) error {
	parts, err := json.Marshal(m.Parts)
	if err != nil {
		return err
	}
	var label string
	if m.Role == chat.User {
		label = m.Label()
	}
	return tx.SaveMessage(ctx, db.SaveMessageParams{
		ID: m.ID, ConversationID: conversationID, ParentID: m.ParentID, Depth: m.Depth, Role: m.Role, AuthorID: m.AuthorID,
		ClientID: cmp.Or(m.ClientID, m.ID), Status: m.Status, RunID: m.RunID, Epoch: m.Epoch, Seq: m.Seq,
		CreatedAt: m.CreatedAt, WorkedMs: m.WorkedMs, Label: label, Parts: string(parts),
	})
}

// AppendEdits stores consecutive edits to an open message as one row, joining
// text that goes to the same part.
func (tx *Tx) AppendEdits(ctx context.Context, edits []chat.Edit) error {
	if len(edits) == 0 {
		return nil
	}
	var joined []chat.Edit
	var text []byte
	for i, e := range edits {
		text = append(text, e.Text...)
		if next := i + 1; e.Part == nil && next < len(edits) && edits[next].Part == nil && edits[next].Index == e.Index {
			continue
		}
		joined = append(joined, chat.Edit{Seq: e.Seq, Index: e.Index, Part: e.Part, Text: string(text)})
		text = text[:0]
	}
	data, err := json.Marshal(joined)
	if err != nil {
		return err
	}
	return tx.SaveChunk(ctx, edits[0].MessageID, edits[0].Seq-1, string(data))
}
