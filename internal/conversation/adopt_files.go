package conversation

import (
	"context"
	"errors"
	"io/fs"

	"github.com/parley-chat/parley/internal/chat"
	"github.com/parley-chat/parley/internal/run"
	"github.com/parley-chat/parley/internal/store"
)

func hasFile(m chat.Message) bool { return len(m.Files()) > 0 }

func (a *adoption) copyFiles(ctx context.Context, messages []chat.Message, open Files) error {
	for _, m := range messages {
		for _, f := range m.Files() {
			if err := a.copyFile(ctx, f, open); err != nil {
				return err
			}
		}
		for _, p := range m.Parts {
			if p.Reading != nil { // its question came before it
				p.Reading.FileID = a.copies[p.Reading.FileID]
			}
		}
	}
	return nil
}

// copyFile points f to a copy in this conversation, or to nothing if its content cannot be had.
func (a *adoption) copyFile(ctx context.Context, f *chat.Attachment, open Files) error {
	source := *f
	if f.ID = ""; source.ID == "" || open == nil {
		return nil
	}
	content, err := open(source)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	if err != nil {
		return err
	}
	stored, err := a.files.Attach(ctx, a.actor, a.row.ID, source.Name, source.MediaType, content)
	f.ID, f.Size, a.copies[source.ID] = stored.ID, stored.Size, stored.ID
	return errors.Join(err, content.Close())
}

// fillFiles brings in the files of messages that came without them before, as
// when an export's JSON is imported first and its ZIP afterwards.
func (a *adoption) fillFiles(ctx context.Context, open Files) (filled bool, err error) {
	for _, offered := range a.known {
		m, err := store.LoadMessage(ctx, a.store.Queries, a.row.ID, offered.ID)
		if err != nil {
			return filled, err
		}
		files, sources, found := m.Files(), offered.Files(), false
		for i, f := range files[:min(len(files), len(sources))] {
			if f.ID != "" {
				continue
			}
			*f = *sources[i]
			if err := a.copyFile(ctx, f, open); err != nil {
				return filled, err
			}
			found = found || f.ID != ""
		}
		if !found {
			continue
		}
		filled = true
		_, err = a.change(ctx, a.actor, a.row.ID, func(c *run.Change) error {
			if _, err := c.Message(ctx, a.row.ID, m.ID); err != nil {
				return ignoreMissing(err) // it was cleared meanwhile
			}
			c.Reshape()
			return c.PutMessage(ctx, a.row.ID, m)
		})
		if err != nil {
			return filled, err
		}
	}
	return filled, nil
}
