package reading

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"path"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/parley-chat/parley/internal/access"
	"github.com/parley-chat/parley/internal/agent"
	"github.com/parley-chat/parley/internal/chat"
	"github.com/parley-chat/parley/internal/extract"
	"github.com/parley-chat/parley/internal/fault"
	"github.com/parley-chat/parley/internal/file"
	"github.com/parley-chat/parley/internal/jobs"
	"github.com/parley-chat/parley/internal/llm"
	"github.com/parley-chat/parley/internal/picture"
)

const (
	// share is the part of the budget that a message's files may take. The rest is for tools and the answer.
	share         = 0.7
	pictureTokens = 1600
	shownScans    = 10 // more than these are transcribed, so that they can be searched and cost less
	fullSize      = 12 // files in a message, up to which its pictures are not made smaller
	filesAtOnce   = 4
)

// reader reads attachments for one agent and one user.
type reader struct {
	*Service
	agent  *agent.Agent
	user   access.Actor
	vision *llm.Target // for a model without
}

// Give lets an agent read what is attached to its conversation. vision may be nil.
func (s *Service) Give(a *agent.Agent, user access.Actor, vision *llm.Target) {
	r := reader{s, a, user, vision}
	a.Open = r.open
	a.Hooks = append(a.Hooks, agent.Hooks{Begin: r.begin, Equip: r.equip})
}

// option is a file that has been looked at, with what it would cost whole.
type option struct {
	chat.Reading
	index int // of its part
	text  string
}

// pending lists the files to be read for an answer: its question's, and earlier
// ones that were cut off by Stop, or that no model could see until now.
func (r reader) pending(turn agent.Turn) (files []chat.Reading) {
	var known []chat.Reading // the newest reading of each file
	find := func(list []chat.Reading, id string) int {
		return slices.IndexFunc(list, func(r chat.Reading) bool { return r.FileID == id })
	}
	for p := range agent.Shown(turn) {
		if p.Reading == nil {
			continue
		}
		if i := find(known, p.Reading.FileID); i >= 0 {
			known[i] = *p.Reading
		} else {
			known = append(known, *p.Reading)
		}
	}
	sighted := r.vision != nil || r.agent.Models[0].Model.Vision
	for _, k := range known {
		if k.How == chat.BeingRead || sighted && (k.How == chat.Unseen || k.ScansHow == chat.Unseen) {
			files = append(files, k)
		}
	}
	for _, p := range agent.Question(turn).Parts {
		if p.File == nil || p.File.ID == "" || find(files, p.File.ID) >= 0 {
			continue
		}
		i := find(known, p.File.ID)
		if i < 0 {
			i, known = len(known), append(known, chat.Reading{FileID: p.File.ID, Name: freeName(p.File.Name, known)})
		}
		files = append(files, known[i])
	}
	return files
}

// freeName numbers a name that another file has, since a model tells files apart by their names.
func freeName(name string, taken []chat.Reading) string {
	free, extension := name, path.Ext(name)
	for n := 2; slices.ContainsFunc(taken, func(r chat.Reading) bool { return r.Name == free }); n++ {
		free = fmt.Sprintf("%s (%d)%s", strings.TrimSuffix(name, extension), n, extension)
	}
	return free
}

// begin decides how each pending file reaches the model, and says so in the answer.
func (r reader) begin(ctx context.Context, turn agent.Turn) error {
	var options []*option
	for _, f := range r.pending(turn) {
		o := &option{Reading: chat.Reading{FileID: f.FileID, Name: f.Name, How: chat.BeingRead}}
		// After a failure or a restart it is decided again, perhaps for another model.
		if o.index = slices.IndexFunc(turn.Parts(), func(p chat.Part) bool { return p.Reading != nil && p.Reading.FileID == o.FileID }); o.index < 0 {
			o.index = turn.Add(chat.Part{Type: chat.ContextPart, Reading: new(o.Reading)})
		}
		options = append(options, o)
	}
	if len(options) == 0 {
		return nil
	}
	side := picture.ModelSide
	if len(options) > fullSize {
		side = smallSide
	}
	var group errgroup.Group
	group.SetLimit(filesAtOnce)
	for _, o := range options {
		group.Go(func() error {
			if err := jobs.Guard(func() error { return r.examine(ctx, o, side) }); err != nil && ctx.Err() == nil {
				o.How, o.Detail, o.Tokens, o.text = chat.Unreadable, explain(err), 0, ""
			}
			return nil
		})
	}
	if _ = group.Wait(); ctx.Err() != nil {
		return ctx.Err()
	}

	// The smallest go in first, so that one large file does not keep out several small ones.
	room := int(share * float64(r.agent.Room(turn)))
	slices.SortStableFunc(options, func(a, b *option) int { return cmp.Compare(a.Tokens, b.Tokens) })
	for i, o := range options {
		if fair := max(room, 0) / (len(options) - i); o.Tokens > room && o.How != chat.Seen && o.How != chat.Described {
			r.shrink(o, fair)
		}
		room -= o.Tokens
		turn.Set(o.index, chat.Part{Type: chat.ContextPart, Reading: &o.Reading})
	}
	return nil
}

func explain(err error) string {
	if refusal, ok := errors.AsType[*fault.Error](err); ok {
		return refusal.Message
	} else if _, ok := errors.AsType[*llm.Error](err); ok {
		return "The vision model failed: " + err.Error()
	}
	slog.Error("read an attachment", "error", err)
	return "Something went wrong inside Parley."
}

func (r reader) examine(ctx context.Context, o *option, side int) error {
	f, err := r.files.Find(ctx, r.user, o.FileID)
	if err != nil {
		return err
	}
	model, eyes := r.agent.Models[0], r.vision
	if file.IsPicture(f.MediaType) || extract.Kind(f.Name) == "image" {
		if image, err := r.picture(ctx, f, side); err != nil || model.Model.Vision {
			o.How, o.Tokens, o.Side, o.Bytes = chat.Seen, pictureTokens*side/picture.ModelSide, side, len(image.Data)
			return err
		}
		if o.How = chat.Unseen; eyes != nil {
			text, err := r.describe(ctx, f, eyes)
			o.How, o.Detail, o.Tokens = chat.Described, eyes.Ref, agent.Estimate(text)
			return err
		}
		return nil
	}

	d, err := r.document(ctx, f)
	if errors.Is(err, extract.ErrUnsupported) {
		o.How = chat.Unread
		return nil
	} else if err != nil {
		return err
	}
	if o.How, o.text, o.Scans = chat.Whole, d.text, len(d.scans); model.Model.Vision {
		eyes = &model
	}
	asPictures := agent.Estimate(d.text) + o.Scans*pictureTokens
	switch {
	case o.Scans == 0:
	case eyes == nil:
		o.ScansHow = chat.Unseen
	case model.Model.Vision && o.Scans <= shownScans && side == picture.ModelSide && asPictures < model.Model.ContextWindow/4:
		var images []llm.Image
		images, err = r.scans(ctx, f)
		o.ScansHow, o.Tokens = chat.Seen, o.Scans*pictureTokens
		for _, image := range images {
			o.Bytes += len(image.Data)
		}
	default:
		o.ScansHow = chat.Described
		o.text, err = r.transcribed(ctx, f, d, eyes)
	}
	o.Tokens += agent.Estimate(o.text)
	return err
}

// shrink is for a text that does not fit: the model gets its outline and tools, or without tools its start.
func (r reader) shrink(o *option, room int) {
	if o.How != chat.Whole {
		return
	}
	if o.Tokens -= agent.Estimate(o.text); r.agent.Models[0].Model.Tools && r.agent.StepLimit > 0 {
		o.How, o.Shown = chat.Outlined, min(len(outline(o.text)), max(3*room, 200))
		o.Tokens += agent.Estimate(chat.Clip(outline(o.text), o.Shown))
	} else {
		o.How, o.Shown = chat.Cut, agent.BytesWithin(o.text, max(room, 50))
		o.Tokens += room
	}
	o.Length = len(o.text)
}
