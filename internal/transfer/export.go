package transfer

import (
	"archive/zip"
	"compress/flate"
	"context"
	"errors"
	"io"
	"io/fs"
	"path"
	"slices"
	"time"

	"github.com/parley-chat/parley/internal/access"
	"github.com/parley-chat/parley/internal/chat"
	"github.com/parley-chat/parley/internal/conversation"
	"github.com/parley-chat/parley/internal/fault"
)

// Choice is what to export: a conversation, a folder or, with neither, everything.
type Choice struct {
	Format         string `query:"format" enum:"json,markdown" default:"json"`
	ConversationID string `query:"conversationId"`
	FolderID       string `query:"folderId"`
}

// Download is an export that is ready to be written. After an error, what Write wrote is not whole.
type Download struct {
	Name, MediaType string
	Write           func(io.Writer) error
}

// exporter is one export under way.
type exporter struct {
	conversations *conversation.Service
	actor         access.Actor
	markdown      bool

	zip     *zip.Writer
	taken   names
	folders map[string]string // each one's name in the ZIP
}

// Export checks the choice, and gives what writes it.
func (s *Service) Export(ctx context.Context, actor access.Actor, c Choice) (Download, error) {
	e := &exporter{conversations: s.conversations, actor: actor, markdown: c.Format == "markdown", taken: names{}, folders: map[string]string{}}
	switch {
	case c.ConversationID == "":
		return e.many(ctx, c.FolderID)
	case c.FolderID != "":
		return Download{}, invalid("Give only one of conversationId and folderId.")
	}
	t, err := e.read(ctx, c.ConversationID)
	if e.markdown && len(filesOf(t)) == 0 {
		return Download{safeName(t.Title) + ".md", "text/markdown; charset=utf-8", func(w io.Writer) error { return writeMarkdown(w, t) }}, err
	}
	return e.zipped(t.Title, func() error { return e.add(ctx, "", t) }), err
}

func (e *exporter) many(ctx context.Context, folderID string) (Download, error) {
	// All are listed first: one that got a message meanwhile would move to a page that was read already.
	var ids []string
	for cursor, more := "", true; more; more = cursor != "" {
		page, next, err := e.conversations.List(ctx, e.actor, conversation.Filter{FolderID: folderID}, cursor)
		if cursor = next; err != nil {
			return Download{}, err
		}
		for _, c := range page {
			ids = append(ids, c.ID)
		}
	}
	folders, err := e.conversations.Folders(ctx, e.actor)
	name, listed := "Parley "+time.Now().UTC().Format(time.DateOnly), []string{}
	for _, f := range folders {
		if f.ID == folderID {
			name = f.Name
		}
		if f.ID == folderID || folderID == "" {
			listed = append(listed, f.Name)
		}
	}
	return e.zipped(name, func() error {
		if !e.markdown {
			e.taken.unique("folders.json")
			if err := e.put("folders.json", time.Now(), zip.Deflate, func(w io.Writer) error { return writeJSON(w, document{Folders: listed}) }); err != nil {
				return err
			}
		}
		for _, id := range ids {
			t, err := e.read(ctx, id)
			if err == nil {
				err = e.add(ctx, e.folder(t.Folder), t)
			}
			if err != nil && !fault.Is(err, fault.KindNotFound) { // or it was deleted meanwhile
				return err
			}
		}
		return nil
	}), err
}

func (e *exporter) read(ctx context.Context, id string) (conversation.Tree, error) {
	t, err := e.conversations.Whole(ctx, e.actor, id)
	if e.markdown {
		t.Messages = t.Branch("")
	}
	return t, err
}

func (e *exporter) folder(name string) string {
	if name != "" && e.folders[name] == "" {
		e.folders[name] = e.taken.unique(safeName(name))
	}
	return e.folders[name]
}

// zipped leaves a ZIP without its directory if fill fails, so that nothing opens it as whole.
func (e *exporter) zipped(name string, fill func() error) Download {
	return Download{safeName(name) + ".zip", "application/zip", func(w io.Writer) error {
		e.zip = zip.NewWriter(w)
		packer, _ := flate.NewWriter(nil, flate.BestSpeed) // the level is a valid one
		e.zip.RegisterCompressor(zip.Deflate, func(w io.Writer) (io.WriteCloser, error) {
			packer.Reset(w)
			return packer, nil
		})
		if err := fill(); err != nil {
			return err
		}
		return e.zip.Close()
	}}
}

// add writes a conversation and its files into a folder of the ZIP.
func (e *exporter) add(ctx context.Context, dir string, t conversation.Tree) error {
	changed, open := time.UnixMilli(t.UpdatedAt), e.conversations.StoredFiles(ctx, e.actor)
	for _, f := range filesOf(t) {
		name := path.Join(dir, filePath(*f))
		if e.taken.unique(name) != name {
			continue // another message has it too
		}
		content, err := open(*f)
		if errors.Is(err, fs.ErrNotExist) {
			f.ID = ""
			continue
		}
		if err != nil {
			return err
		}
		err = e.put(name, changed, zip.Store, func(w io.Writer) error {
			_, err := io.Copy(w, content)
			return err
		})
		if err := errors.Join(err, content.Close()); err != nil {
			return err
		}
	}
	name := e.taken.unique(path.Join(dir, time.UnixMilli(t.CreatedAt).UTC().Format(time.DateOnly)+" "+safeName(t.Title)))
	if e.markdown {
		return e.put(name+".md", changed, zip.Deflate, func(w io.Writer) error { return writeMarkdown(w, t) })
	}
	return e.put(name+".json", changed, zip.Deflate, func(w io.Writer) error { return writeJSON(w, document{Tree: &t}) })
}

func (e *exporter) put(name string, changed time.Time, method uint16, write func(io.Writer) error) error {
	w, err := e.zip.CreateHeader(&zip.FileHeader{Name: name, Modified: changed, Method: method})
	if err != nil {
		return err
	}
	return write(w)
}

// filesOf lists the files that have content.
func filesOf(t conversation.Tree) (files []*chat.Attachment) {
	for _, m := range t.Messages {
		files = append(files, m.Files()...)
	}
	return slices.DeleteFunc(files, func(f *chat.Attachment) bool { return f.ID == "" })
}
