// Package reading is how an agent reads files: those attached to a message,
// and those of the project's library. What is made of a file is kept beside it
// and never in a message, so deleting the file leaves nothing of it.
package reading

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"path"
	"strings"

	"github.com/parley-chat/parley/internal/extract"
	"github.com/parley-chat/parley/internal/fault"
	"github.com/parley-chat/parley/internal/file"
	"github.com/parley-chat/parley/internal/llm"
	"github.com/parley-chat/parley/internal/picture"
	"github.com/parley-chat/parley/internal/secret"
	"github.com/parley-chat/parley/internal/store"
)

// smallSide is the longest side of a thumbnail, and of each of so many pictures that no request could hold them larger.
const smallSide = 640

// Service reads files. Its callers have checked who asks.
type Service struct {
	store *store.Store
	files *file.Service
}

// New makes the service.
func New(s *store.Store, files *file.Service) *Service { return &Service{s, files} }

// named gives the name of something derived. The same bytes read differently under another extension.
func named(f file.File, what string) string {
	return secret.Hash(strings.ToLower(path.Ext(f.Name)))[:8] + "-" + what
}

// document is a file's text, with the pages that have none.
type document struct {
	text  string
	scans []int
}

func (s *Service) document(ctx context.Context, f file.File) (d document, err error) {
	// The list of scans is written last, so it says that the rest is there.
	scans, err := s.files.Derived(ctx, f, named(f, "scans"), func() ([]byte, error) {
		content, err := s.files.Open(f)
		if err != nil {
			return nil, err
		}
		defer content.Close()
		read, err := extract.Read(ctx, f.Name, content)
		pages := []int{}
		for _, scan := range read.Scans {
			pages, err = append(pages, scan.Page), errors.Join(err, s.files.KeepDerived(ctx, f, scanName(scan.Page), scan.JPEG))
		}
		if err == nil {
			err = s.files.KeepDerived(ctx, f, named(f, "text"), []byte(read.Markdown))
		}
		if err != nil {
			return nil, err
		}
		return json.Marshal(pages)
	})
	if err != nil {
		return d, err
	}
	text, err := s.files.Derived(ctx, f, named(f, "text"), nil)
	d.text = string(text)
	return d, errors.Join(err, json.Unmarshal(scans, &d.scans))
}

func scanName(page int) string { return fmt.Sprint("scan-", page) }

// picture gives a picture upright, and no larger than side.
func (s *Service) picture(ctx context.Context, f file.File, side int) (llm.Image, error) {
	data, err := s.files.Derived(ctx, f, fmt.Sprint("picture-", side), func() ([]byte, error) {
		content, err := s.files.Open(f)
		if err != nil {
			return nil, err
		}
		defer content.Close()
		original, err := io.ReadAll(content)
		if err != nil {
			return nil, err
		}
		fitted, err := picture.Fit(original, side)
		return fitted.Data, err
	})
	return llm.Image{MediaType: http.DetectContentType(data), Data: data}, err
}

// Thumbnail gives a small, upright copy of a picture.
func (s *Service) Thumbnail(ctx context.Context, f file.File) (llm.Image, error) {
	if !file.IsPicture(f.MediaType) {
		return llm.Image{}, fault.NotFound("thumbnail")
	}
	return s.picture(ctx, f, smallSide)
}

// TextPage is a stretch of a file's text.
type TextPage struct {
	Text string `json:"text" doc:"Markdown, as an agent reads it."`
	Next int    `json:"next,omitempty" doc:"The offset at which it goes on."`
}

// Preview gives a file's text from an offset on.
func (s *Service) Preview(ctx context.Context, f file.File, offset int) (TextPage, error) {
	d, err := s.document(ctx, f)
	if errors.Is(err, extract.ErrUnsupported) {
		err = fault.Invalid("", "Files of this type cannot be shown. Download it instead.")
	}
	return page(d.text, offset, pageBytes), err
}
