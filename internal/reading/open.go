package reading

import (
	"cmp"
	"context"
	"fmt"

	"github.com/parley-chat/parley/internal/chat"
	"github.com/parley-chat/parley/internal/fault"
	"github.com/parley-chat/parley/internal/file"
	"github.com/parley-chat/parley/internal/llm"
	"github.com/parley-chat/parley/internal/picture"
)

// text gives a file's text as a reading had it.
func (r reader) text(ctx context.Context, f file.File, scans chat.Way) (string, error) {
	d, err := r.document(ctx, f)
	if err != nil || scans != chat.Described {
		return d.text, err
	}
	return r.transcribed(ctx, f, d, nil)
}

// open implements agent.Agent.Open.
func (r reader) open(ctx context.Context, reading chat.Reading, target llm.Target) []llm.Part {
	var body string
	var images []llm.Image
	f, err := r.files.Find(ctx, r.user, reading.FileID)
	switch how := reading.How; {
	case err != nil:
	case how == chat.BeingRead:
		return nil // Stop cut it off, and a later answer has it
	case how == chat.Earlier:
		if body = "[It was attached earlier, and is no longer shown.]"; target.Model.Tools && r.agent.StepLimit > 0 {
			body += "\n[Use read_attachment and search_attachment.]"
		}
	case how == chat.Seen && target.Model.Vision:
		images = make([]llm.Image, 1)
		images[0], err = r.picture(ctx, f, min(max(reading.Side, smallSide), picture.ModelSide))
	case how == chat.Seen || how == chat.Described || how == chat.Unseen:
		if body, _ = r.describe(ctx, f, nil); body == "" || how == chat.Unseen {
			body = "[A picture, which you cannot see. Say so if it matters.]"
		} else {
			body = "[A picture, as another model described it:]\n" + body
		}
	case how == chat.Whole || how == chat.Cut || how == chat.Outlined:
		if body, err = r.body(ctx, f, reading); reading.ScansHow == chat.Seen && target.Model.Vision && err == nil {
			images, err = r.scans(ctx, f)
			body += "\n[The pictures that follow are its scanned pages, in order.]"
		} else if reading.Scans > 0 && reading.ScansHow != chat.Described {
			body += fmt.Sprintf("\n[%d of its pages are scans, which you cannot see. Say so.]", reading.Scans)
		}
	default:
		body = fmt.Sprintf("[It has %d bytes and could not be read. %s]", f.Size, reading.Detail)
	}
	if fault.Is(err, fault.KindNotFound) {
		body, images = "[It has been deleted.]", nil
	} else if err != nil && ctx.Err() == nil {
		body, images = "[It could not be read just now. "+explain(err)+"]", nil
	}
	parts := []llm.Part{{Type: chat.TextPart, Text: fmt.Sprintf("<attachment name=%q>\n%s\n</attachment>", reading.Name, body)}}
	for _, image := range images {
		parts = append(parts, llm.Part{Type: chat.FilePart, Image: &image})
	}
	return parts
}

func (r reader) body(ctx context.Context, f file.File, reading chat.Reading) (string, error) {
	if reading.How == chat.Outlined { // kept, so that each later request need not read the whole text
		summary, err := r.files.Derived(ctx, f, named(f, "outline"+string(reading.ScansHow)), func() ([]byte, error) {
			text, err := r.text(ctx, f, reading.ScansHow)
			return []byte(outline(text)), err
		})
		return "[It is too large to show. Use read_attachment and search_attachment.]\n" + chat.Clip(string(summary), reading.Shown), err
	}
	text, err := r.text(ctx, f, reading.ScansHow)
	if reading.How == chat.Cut {
		text = fmt.Sprintf("%s\n[Cut here: you see only %d of its %d bytes. Say so.]", chat.Clip(text, reading.Shown), reading.Shown, len(text))
	}
	return text, err
}

func (r reader) scans(ctx context.Context, f file.File) (images []llm.Image, err error) {
	d, err := r.document(ctx, f)
	for _, page := range d.scans {
		image, failed := r.scan(ctx, f, page)
		images, err = append(images, image), cmp.Or(err, failed)
	}
	return images, err
}
