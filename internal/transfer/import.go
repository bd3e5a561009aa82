package transfer

import (
	"cmp"
	"context"
	"errors"
	"io"
	"io/fs"
	"strings"

	"github.com/tidwall/gjson"
	"golang.org/x/sync/errgroup"
	"golang.org/x/sync/semaphore"

	"github.com/parley-chat/parley/internal/access"
	"github.com/parley-chat/parley/internal/chat"
	"github.com/parley-chat/parley/internal/fault"
	"github.com/parley-chat/parley/internal/file"
	"github.com/parley-chat/parley/internal/jobs"
)

const (
	// So many conversations are stored at once, to share commits, as far as their JSON fits.
	atOnce      = 16
	bytesAtOnce = 8 << 20

	maxStrangers = 1000 // objects of no known shape, after which a file is taken for something else
)

var (
	errUnknown  = invalid("This is not a file that Parley can import. It takes the exports of ChatGPT, Claude, Open WebUI, LibreChat and Parley, as ZIP or JSON.")
	errManifest = invalid("This is Claude's list of download links, with no chats in it. Open it in a text editor, download the conversations ZIP (conversations-000.zip) from its link, and import that.")
	errStranger = invalid("It is not a chat in any format that Parley knows.")
)

// importer is one import under way.
type importer struct {
	*Service
	actor   access.Actor
	upload  *upload
	tally   *tally
	storing *errgroup.Group
	room    *semaphore.Weighted
	known   bool  // something in the upload was an export
	hint    error // why nothing was, if more can be said than that
}

// Import stores the conversations in an export as the actor's. size is that of
// body, or -1. Progress is reported on the caller's goroutine, once the file is
// known to be an export. What came in before an error stays.
func (s *Service) Import(ctx context.Context, actor access.Actor, body io.Reader, size int64, report func(ImportProgress)) (ImportResult, error) {
	if size > s.limits.upload {
		return ImportResult{}, s.limits.errUpload()
	}
	if _, busy := s.importing.LoadOrStore(actor.UserID, nil); busy {
		return ImportResult{}, fault.Conflict("Another import of yours is under way. Wait for it to end.")
	}
	defer s.importing.Delete(actor.UserID)
	u := &upload{limits: s.limits, dir: s.dir}
	defer u.close()
	if err := u.receive(body); err != nil {
		return ImportResult{}, err
	}

	storing, ctx := errgroup.WithContext(ctx)
	storing.SetLimit(atOnce)
	im := &importer{Service: s, actor: actor, upload: u, tally: newTally(u.sources, report), storing: storing, room: semaphore.NewWeighted(bytesAtOnce)}
	defer s.conversations.Relist(actor)
	var err error
	for _, from := range u.sources {
		if err = im.read(ctx, from); err != nil {
			break
		}
	}
	// A failure to store also cancels the reading, and is the cause.
	if err = cmp.Or(storing.Wait(), err); err == nil && !im.known {
		err = cmp.Or(im.hint, errUnknown)
	}
	return im.tally.result(), err
}

// read takes the conversations in one file. A ZIP has many files of other kinds,
// so what is wrong with one is reported only if it is known to be for chats.
func (im *importer) read(ctx context.Context, from source) error {
	name := cmp.Or(from.name, "The file")
	content, err := from.open()
	if err != nil {
		im.hint = err
		return im.tally.excuse(name, err)
	}
	defer content.Close()
	counted := &counter{ctx: ctx, Reader: content}
	defer im.tally.pass(from)

	var strangers []string
	forChats, empty := strings.HasPrefix(strings.ToLower(from.name), "conversations"), true
	for e, err := range split(counted, im.limits) {
		doc := gjson.Parse(e.json).Map()
		f, ok := formatOf(doc)
		empty, forChats, im.known = false, forChats || ok, im.known || ok
		if !im.known && isClaudeManifest(doc) {
			im.hint = errManifest
		}
		switch {
		case errors.Is(err, errCutShort) || errors.Is(err, errNotJSON):
			if !forChats {
				return nil
			}
			err = im.tally.excuse(name, err)
		case err != nil:
			im.hint = err
			err = im.tally.excuse(name, err)
		case ok:
			im.tally.advance(counted.bytes)
			err = im.take(ctx, f, doc, e)
		case e.refusal != nil && forChats:
			err = im.tally.excuse(titleOf(doc), e.refusal)
		case len(strangers) < maxStrangers:
			strangers = append(strangers, titleOf(doc))
		case !forChats:
			return nil
		default:
			err = im.tally.excuse(titleOf(doc), errStranger)
		}
		if err != nil {
			return err
		}
	}
	if empty && (forChats || from.name == "") && strings.Join(strings.Fields(string(head(from, 16))), "") == "[]" {
		im.known = true // an account with no chats
	}
	if !forChats {
		return nil
	}
	for _, title := range strangers {
		im.tally.note(title, errStranger)
	}
	return nil
}

// take has one conversation stored, waiting while too many are on their way.
func (im *importer) take(ctx context.Context, f format, doc fields, e element) error {
	if e.refusal != nil {
		return im.tally.excuse(titleOf(doc), e.refusal)
	}
	if version := doc[versionKey].Int(); version > formatVersion {
		return invalid("A newer Parley wrote this export (format %d). Update this one to import it.", version)
	}
	weight := int64(min(len(e.json), bytesAtOnce))
	if err := im.room.Acquire(ctx, weight); err != nil {
		return err
	}
	im.storing.Go(func() error {
		defer im.room.Release(weight)
		return im.tally.excuse(titleOf(doc), jobs.Guard(func() error { return im.store(ctx, f, doc, e.json) }))
	})
	return nil
}

func (im *importer) store(ctx context.Context, f format, doc fields, text string) error {
	if !gjson.Valid(text) {
		return invalid("Its JSON is damaged.")
	}
	in := &incoming{json: text, assets: &im.upload.assets}
	if err := f.read(doc, in); err != nil {
		return err
	}
	for _, name := range in.folders {
		if _, err := im.conversations.SaveFolder(ctx, im.actor, "", chat.Clip(name, 400)); err != nil {
			return err
		}
	}
	if in.folders != nil {
		return nil
	}
	if len(in.Messages) == 0 && !in.evenEmpty {
		im.tally.count(false)
		return nil
	}
	_, added, err := im.conversations.Adopt(ctx, im.actor, in.Tree, func(a chat.Attachment) (io.ReadCloser, error) {
		from, ok := in.content(a.ID)
		if ok && from.size > file.MaxSize {
			im.tally.note(titleOf(doc), tooLarge("It came in without the file %s, which is larger than %d MiB.", a.Name, file.MaxSize>>20))
		} else if ok {
			return from.open()
		}
		return nil, fs.ErrNotExist
	})
	if err == nil {
		im.tally.count(added)
	}
	return err
}

// counter counts what is read, and ends with ctx.
type counter struct {
	io.Reader
	ctx   context.Context
	bytes int64
}

func (c *counter) Read(p []byte) (int, error) {
	if err := c.ctx.Err(); err != nil {
		return 0, err
	}
	n, err := c.Reader.Read(p)
	c.bytes += int64(n)
	return n, err
}
