package conversation

import (
	"bytes"
	"context"
	"io"
	"slices"
	"strings"

	"github.com/parley-chat/parley/internal/access"
	"github.com/parley-chat/parley/internal/chat"
	"github.com/parley-chat/parley/internal/extract"
	"github.com/parley-chat/parley/internal/fault"
	"github.com/parley-chat/parley/internal/file"
	"github.com/parley-chat/parley/internal/run"
)

// Offered is a file that someone means to attach.
type Offered struct {
	Name    string `query:"name" required:"true" maxLength:"1000"`
	Size    int64  `query:"size" doc:"In bytes."`
	Count   int    `query:"count" doc:"How many files the message would have with it."`
	AgentID string `query:"agentId" doc:"The agent, whose kinds of file it must be one of."`
	Draft   bool   `query:"draft"`
}

// Admit says why a file could not be attached, before it is uploaded.
func (s *Service) Admit(ctx context.Context, actor access.Actor, o Offered) error {
	limits, err := s.files.Limits(ctx)
	if err != nil {
		return err
	}
	if err := limits.Check(o.Name, o.Size, o.Count); err != nil || o.AgentID == "" {
		return err
	}
	req, err := s.catalog.Pin(ctx, actor, o.AgentID, "")
	if err != nil {
		return err
	}
	return s.accept(ctx, actor, req.Under(chat.Settings{Draft: o.Draft}, chat.Participants{}), o.Name)
}

// Upload stores a file for a message that is yet to be sent.
func (s *Service) Upload(ctx context.Context, actor access.Actor, o Offered, mediaType string, content io.Reader) (file.File, error) {
	if err := s.Admit(ctx, actor, o); err != nil {
		return file.File{}, err
	}
	return s.files.Stage(ctx, actor, o.Name, mediaType, content)
}

// Enclosed is a file that comes with its message.
type Enclosed struct {
	Name, MediaType string
	Data            []byte
}

// stage uploads a post's enclosed files, and adds their ids to its texts.
func (s *Service) stage(ctx context.Context, actor access.Actor, p Post) error {
	for i, t := range p.Texts {
		for _, e := range t.Enclosed {
			f, err := s.Upload(ctx, actor, Offered{Name: e.Name, Count: len(t.Enclosed), AgentID: p.AgentID}, e.MediaType, bytes.NewReader(e.Data))
			if err != nil {
				return err
			}
			p.Texts[i].FileIDs = append(p.Texts[i].FileIDs, f.ID)
		}
	}
	return nil
}

var kindNames = map[string]string{
	"image": "images", "document": "documents", "spreadsheet": "spreadsheets", "text": "text and code", "other": "files of other types",
}

// accept refuses files of a kind that an agent does not take.
func (s *Service) accept(ctx context.Context, actor access.Actor, req run.Request, names ...string) error {
	kinds, err := s.catalog.Accepted(ctx, actor, req)
	for _, name := range names {
		if err != nil || len(kinds) == 0 || slices.Contains(kinds, extract.Kind(name)) {
			continue
		}
		var taken []string
		for _, kind := range kinds {
			if kindNames[kind] != "" {
				taken = append(taken, kindNames[kind])
			}
		}
		if taken == nil {
			return fault.Invalid("files", "This agent takes no attachments.")
		}
		return fault.Invalid("files", "%s cannot be attached. This agent takes only %s.", name, strings.Join(taken, ", "))
	}
	return err
}

// checkFiles holds each message's files against the limits and the agent.
func (s *Service) checkFiles(ctx context.Context, actor access.Actor, req run.Request, m chat.Message) error {
	limits, err := s.files.Limits(ctx)
	if err != nil {
		return err
	}
	if err := limits.Check("", 0, len(m.Files())); err != nil {
		return err
	}
	var names []string
	for _, attached := range m.Files() {
		f, err := s.files.Find(ctx, actor, attached.ID)
		if fault.Is(err, fault.KindNotFound) {
			return fault.New(fault.KindNotFound, "An attached file is gone. Remove it, or attach it again.")
		} else if err != nil {
			return err
		}
		names = append(names, f.Name)
	}
	return s.accept(ctx, actor, req, names...)
}

// claimFiles gives messages with their files described.
func claimFiles(ctx context.Context, c *run.Change, actor access.Actor, messages []chat.Message) ([]chat.Message, error) {
	messages = slices.Clone(messages)
	for i, m := range messages {
		messages[i].Parts = slices.Clone(m.Parts)
		for j, p := range m.Parts {
			if p.File == nil {
				continue
			}
			f, err := file.Claim(ctx, c.Tx, actor, p.File.ID, c.Row.ID)
			if err != nil {
				return nil, err
			}
			messages[i].Parts[j].File = new(f.Attachment())
		}
	}
	return messages, nil
}
