package run

import (
	"context"
	"slices"

	"github.com/parley-chat/parley/internal/agent"
	"github.com/parley-chat/parley/internal/chat"
	"github.com/parley-chat/parley/internal/store"
	"github.com/parley-chat/parley/internal/store/db"
)

// Why a message stays in a model's context.
const (
	KeptPinned = "pinned"
	KeptSystem = "system"
	KeptPlan   = "plan"
	KeptFiles  = "files"
)

// earlierFiles is how many documents stay within a model's reach once their turns are trimmed.
const earlierFiles = 50

// KeepLasting marks an answer that has an accepted plan or has read a document, since those outlast its turn.
func (c *Change) KeepLasting(ctx context.Context, m chat.Message) (err error) {
	if slices.ContainsFunc(m.Parts, func(p chat.Part) bool { return p.Call != nil && p.Call.Plan }) {
		err = c.Keep(ctx, m.ID, KeptPlan, c.Row.ID)
	}
	if err == nil && slices.ContainsFunc(m.Parts, func(p chat.Part) bool { return p.Reading.HasText() }) {
		err = c.Keep(ctx, m.ID, KeptFiles, c.Row.ID)
	}
	return err
}

// Boundary gives a conversation's boundary for a model's window. One that was
// set for a smaller window does not count.
func Boundary(row db.Conversation, window int) agent.Boundary {
	if int64(window) > row.TrimmedFor {
		return agent.Boundary{Window: window}
	}
	return agent.Boundary{Messages: row.ContextFrom, Outputs: row.OutputsFrom, Window: window}
}

// SetBoundary stores a boundary. The zero one shows a model everything again.
func (c *Change) SetBoundary(b agent.Boundary) {
	if b.Messages == 0 && b.Outputs == 0 {
		b.Window = 0
	}
	c.Row.ContextFrom, c.Row.OutputsFrom, c.Row.TrimmedFor = b.Messages, b.Outputs, int64(b.Window)
}

// LoadPast reads what a model is shown of a conversation's branch, up to a depth.
func LoadPast(ctx context.Context, q *db.Queries, row db.Conversation, b agent.Boundary, to int64) (*agent.Past, error) {
	p := &agent.Past{Boundary: b, Budget: chat.DecodeSettings(row.Settings).Context}
	// One more than the most, so that the loop sees the need to trim.
	from := max(1, b.Messages, to-agent.MaxHistory)
	if p.Budget.Summaries {
		summary, err := q.LatestSummary(ctx, row.ID, to)
		if err != nil && !store.Missing(err) {
			return nil, err
		}
		p.Summary, from = summary.Text, max(from, summary.Depth+1)
	}
	var err error
	if p.Messages, err = store.Branch(ctx, q, row.ID, from, to); err != nil {
		return nil, err
	}
	if from > 1 {
		if p.Kept, err = loadKept(ctx, q, row.ID, from, p.Budget); err != nil {
			return nil, err
		}
		p.Files, err = loadFiles(ctx, q, row.ID, from)
	}
	p.Elide()
	return p, err
}

// loadKept reads the messages before a depth that outlast their turn.
func loadKept(ctx context.Context, q *db.Queries, conversationID string, before int64, budget chat.Budget) (kept []chat.Message, err error) {
	if budget.Strategy == chat.ByImportance {
		if kept, err = store.Branch(ctx, q, conversationID, 1, 1); err != nil {
			return nil, err
		}
	}
	rows, err := q.KeptMessages(ctx, conversationID, before)
	for i, row := range rows {
		if n := len(kept); n > 0 && kept[n-1].ID == row.Message.ID || row.Reason == KeptSystem && budget.DropSystem {
			continue
		}
		laterPlan := func(later db.KeptMessagesRow) bool { return later.Reason == KeptPlan }
		if row.Reason == KeptPlan && (budget.Strategy != chat.ByImportance || slices.ContainsFunc(rows[i+1:], laterPlan)) {
			continue
		}
		m, err := store.Message(ctx, q, row.Message)
		if err != nil {
			return nil, err
		}
		if row.Reason == KeptSystem {
			m.Parts = slices.DeleteFunc(m.Parts, func(p chat.Part) bool { return p.Type != chat.SystemPart })
		}
		if row.Reason == KeptPlan {
			m.Role, m.Parts = chat.User, []chat.Part{{Type: chat.ContextPart, Text: planOf(m)}}
		}
		kept = append(kept, m)
	}
	return kept, err
}

// loadFiles names the newest documents that were read before a depth, oldest first.
func loadFiles(ctx context.Context, q *db.Queries, conversationID string, before int64) (files []chat.Part, err error) {
	rows, err := q.AnswersWithFiles(ctx, conversationID, before, earlierFiles)
	for _, row := range rows {
		m, err := store.Message(ctx, q, row)
		if err != nil {
			return nil, err
		}
		for _, p := range slices.Backward(m.Parts) {
			if r := p.Reading; r.HasText() && len(files) < earlierFiles {
				files = append(files, chat.Part{Type: chat.ContextPart, Reading: &chat.Reading{FileID: r.FileID, Name: r.Name, How: chat.Earlier, ScansHow: r.ScansHow}})
			}
		}
	}
	slices.Reverse(files)
	return files, err
}

// planOf gives the accepted plan of an answer, as it stood at the answer's end.
func planOf(m chat.Message) string {
	return "<the plan that the user accepted earlier>\n" + chat.ListTodos(chat.Todos(m.Parts)) + "\n</the plan>"
}
