package reading

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/parley-chat/parley/internal/agent"
	"github.com/parley-chat/parley/internal/chat"
	"github.com/parley-chat/parley/internal/extract"
	"github.com/parley-chat/parley/internal/fault"
	"github.com/parley-chat/parley/internal/file"
	"github.com/parley-chat/parley/internal/tool"
)

// place says which file a call is about, and where in it.
type place struct {
	Bucket, Name, Query string
	Offset              float64
}

// textTools makes the pair of tools that page through and search the text that find gives.
func textTools(what, fields string, own bool, find func(context.Context, tool.Input, place) (string, error)) tool.List {
	using := func(use func(text string, p place) string) func(context.Context, tool.Input) (tool.Result, error) {
		return tool.Typed(func(ctx context.Context, in tool.Input, p place) (tool.Result, error) {
			text, err := find(ctx, in, p)
			if errors.Is(err, extract.ErrUnsupported) {
				return tool.Failed("Files of this type cannot be read."), nil
			} else if err != nil {
				return tool.JSON(nil, err)
			}
			return tool.Result{Text: use(text, p)}, nil
		})
	}
	return tool.List{{
		Name: "read_" + what, Description: "Read the text of one " + what + ", about 24 kB from an offset on.", ReadOnly: true, Own: own,
		Schema: json.RawMessage(`{"type":"object","properties":{` + fields + `,"offset":{"type":"integer","minimum":0}},"required":["name"]}`),
		Call: using(func(text string, at place) string {
			p := page(text, int(min(at.Offset, float64(len(text)))), pageBytes)
			if p.Next == 0 {
				return p.Text + "\n[The end.]"
			}
			return fmt.Sprintf("%s\n[%d more bytes. Go on at offset %d.]", p.Text, len(text)-p.Next, p.Next)
		}),
	}, {
		Name: "search_" + what, Description: "Find the passages of one " + what + " that have some keywords.", ReadOnly: true, Own: own,
		Schema: json.RawMessage(`{"type":"object","properties":{` + fields + `,"query":{"type":"string"}},"required":["name","query"]}`),
		Call:   using(func(text string, p place) string { return search(text, p.Query) }),
	}}
}

// equip offers the tools for attachments from the first document on: even one that fits may be trimmed away later.
func (r reader) equip(turn agent.Turn, kit *agent.Kit) {
	var readings []*chat.Reading
	for p := range agent.Shown(turn) {
		if p.Reading.HasText() {
			readings = append(readings, p.Reading)
		}
	}
	if readings == nil {
		return
	}
	find := func(ctx context.Context, _ tool.Input, p place) (string, error) {
		for _, reading := range slices.Backward(readings) {
			if reading.Name == p.Name {
				f, err := r.files.Find(ctx, r.user, reading.FileID)
				if err != nil {
					return "", err
				}
				return r.text(ctx, f, reading.ScansHow)
			}
		}
		return "", fault.NotFound("attachment")
	}
	for _, t := range textTools("attachment", `"name":{"type":"string"}`, true, find) {
		kit.Add("Attachments", t)
	}
}

const libraryFields = `"bucket":{"type":"string","description":"Left out, files"},"name":{"type":"string"}`

// Toolkit lets an agent work with the library of its conversation's project.
func (s *Service) Toolkit() agent.Builtin {
	return agent.Builtin{
		ID: "files", Name: "Library", Description: "Lists, reads and writes the project's files.",
		Tools: append(textTools("file", libraryFields, false, s.libraryText), tool.Tool{
			Name: "list_files", Description: "List the project's buckets, and the files of one.", ReadOnly: true,
			Schema: json.RawMessage(`{"type":"object","properties":{"bucket":{"type":"string"},` +
				`"query":{"type":"string","description":"Part of a name"},"cursor":{"type":"string"}}}`),
			Call: tool.Typed(s.list),
		}, tool.Tool{
			Name: "write_file", Description: "Save text as a file in the project's library. A name that is there gets a new version.",
			Schema: json.RawMessage(`{"type":"object","properties":{` + libraryFields + `,"content":{"type":"string"}},"required":["name","content"]}`),
			Call:   tool.Typed(s.write),
		}),
	}
}

func (s *Service) libraryText(ctx context.Context, in tool.Input, p place) (string, error) {
	actor, err := s.store.ActorIn(ctx, in.UserID, in.ConversationID)
	if err != nil {
		return "", err
	}
	f, err := s.files.Newest(ctx, actor, cmp.Or(p.Bucket, file.DefaultBucket), p.Name)
	if err != nil {
		return "", err
	}
	d, err := s.document(ctx, f)
	if file.IsPicture(f.MediaType) || len(d.scans) > 0 {
		return "[Its pictures and scanned pages are read only if the user attaches it to a message, with @.]\n" + d.text, nil
	}
	return d.text, err
}

func (s *Service) list(ctx context.Context, in tool.Input, l file.Listing) (tool.Result, error) {
	actor, err := s.store.ActorIn(ctx, in.UserID, in.ConversationID)
	if err != nil {
		return tool.JSON(nil, err)
	}
	if l.Bucket = cmp.Or(l.Bucket, file.DefaultBucket); l.Bucket == file.Attachments {
		return tool.Failed("Other chats' attachments are not open to you."), nil
	}
	buckets, err := s.files.Buckets(ctx, actor)
	var names, lines []string
	for _, b := range buckets {
		if b.Name != file.Attachments {
			names = append(names, b.Name)
		}
	}
	list, next, failed := s.files.List(ctx, actor, l)
	for _, f := range list {
		lines = append(lines, fmt.Sprintf("%s (%d bytes, version %d)", f.Name, f.Size, f.Version))
	}
	return tool.JSON(map[string]any{"buckets": names, "bucket": l.Bucket, "files": append([]string{}, lines...), "cursor": next}, cmp.Or(err, failed))
}

func (s *Service) write(ctx context.Context, in tool.Input, args struct{ Bucket, Name, Content string }) (tool.Result, error) {
	actor, err := s.store.ActorIn(ctx, in.UserID, in.ConversationID)
	if err != nil {
		return tool.JSON(nil, err)
	}
	if args.Bucket == file.Attachments {
		return tool.Failed("That bucket is for what people attach. Use another."), nil
	}
	f, err := s.files.Put(ctx, actor, cmp.Or(args.Bucket, file.DefaultBucket), args.Name, "", strings.NewReader(args.Content))
	if err != nil {
		return tool.JSON(nil, err)
	}
	text := fmt.Sprintf("Saved as version %d of %s, in the bucket %s.", f.Version, f.Name, f.Bucket)
	return tool.Result{Text: text, Output: chat.Output{Files: []chat.Attachment{f.Attachment()}}}, nil
}
