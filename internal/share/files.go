package share

import (
	"context"

	"github.com/parley-chat/parley/internal/access"
	"github.com/parley-chat/parley/internal/chat"
	"github.com/parley-chat/parley/internal/file"
	"github.com/parley-chat/parley/internal/store"
)

// SharedFile is a file that a share's readers may download.
type SharedFile struct {
	Number    int    `json:"number" doc:"For /api/public/shares/{id}/files/{number}. 0 if only its name is known."`
	Name      string `json:"name"`
	MediaType string `json:"mediaType,omitempty"`
	Size      int64  `json:"size,omitempty"`

	id string
}

// SharedSource is a web page that an answer drew on. Passages of collections are never shared.
type SharedSource struct {
	Number int    `json:"number"`
	Title  string `json:"title"`
	URL    string `json:"url"`
}

func shared(m chat.Message) SharedMessage {
	shown := SharedMessage{Role: m.Role, Text: m.Text(), CreatedAt: m.CreatedAt}
	for _, f := range m.Files() {
		shown.Files = append(shown.Files, f.Name)
		shown.Attachments = append(shown.Attachments, SharedFile{Name: f.Name, MediaType: f.MediaType, Size: f.Size, id: f.ID})
	}
	for _, p := range m.Parts {
		if p.Call == nil {
			continue
		}
		for _, s := range p.Call.Sources {
			if s.URL != "" && s.CollectionID == "" {
				shown.Sources = append(shown.Sources, SharedSource{s.Number, s.Title, s.URL})
			}
		}
	}
	return shown
}

// numberFiles numbers the files of a snapshot, and gives their ids in that order.
func numberFiles(all []SharedMessage) (ids []string) {
	for _, m := range all {
		for i, f := range m.Attachments {
			if f.id != "" {
				ids = append(ids, f.id)
				m.Attachments[i].Number = len(ids)
			}
		}
	}
	return ids
}

// File finds one of a share's files, for whoever may open the share.
func (s *Service) File(ctx context.Context, actor access.Actor, link string, number int64) (file.File, error) {
	if _, err := s.find(ctx, actor, link); err != nil {
		return file.File{}, err
	}
	row, err := s.store.SharedFile(ctx, link, number)
	return file.File(row), store.OrNotFound(err, "file")
}
