package conversation

import (
	"context"
	"errors"
	"io/fs"
	"slices"

	"github.com/parley-chat/parley/internal/chat"
	"github.com/parley-chat/parley/internal/run"
	"github.com/parley-chat/parley/internal/store"
)

func hasFile(m chat.Message) bool {
	return slices.ContainsFunc(m.Parts, func(p chat.Part) bool { return p.File != nil })
}

func (a *adoption) copyFiles(ctx context.Context, messages []chat.Message, open Files) error {
	for _, m := range messages {
		for _, p := range m.Parts {
			if p.File == nil || p.File.ID == "" {
				continue
			}
			source := *p.File
			if p.File.ID = ""; open == nil {
				continue
			}
			content, err := open(source)
			if errors.Is(err, fs.ErrNotExist) {
				continue
			}
			if err != nil {
				return err
			}
			stored, err := a.files.Attach(ctx, a.actor, a.row.ID, source.Name, source.MediaType, content)
			if err := errors.Join(err, content.Close()); err != nil {
				return err
			}
			p.File.ID, p.File.Size = stored.ID, stored.Size
		}
	}
	return nil
}

// fillFiles brings in the files of messages that came without them before, as
// when an export's JSON is imported first and its ZIP afterwards.
func (a *adoption) fillFiles(ctx context.Context, open Files) (filled bool, err error) {
	for _, offered := range a.known {
		m, err := store.LoadMessage(ctx, a.store.Queries, a.row.ID, offered.ID)
		if err != nil {
			return filled, err
		}
		var lacking []chat.Part
		sources := slices.DeleteFunc(offered.Parts, func(p chat.Part) bool { return p.File == nil })
		for _, p := range m.Parts {
			if p.File == nil || len(sources) == 0 {
				continue
			}
			if p.File.ID == "" {
				*p.File, lacking = *sources[0].File, append(lacking, p)
			}
			sources = sources[1:]
		}
		if err := a.copyFiles(ctx, []chat.Message{{Parts: lacking}}, open); err != nil {
			return filled, err
		}
		if !slices.ContainsFunc(lacking, func(p chat.Part) bool { return p.File.ID != "" }) {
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
