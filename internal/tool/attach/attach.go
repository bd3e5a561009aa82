// Package attach puts the files that a service gives into a call's result.
package attach

import (
	"cmp"
	"context"
	"fmt"
	"log/slog"
	"mime"
	"path"
	"regexp"
	"strings"

	"github.com/parley-chat/parley/internal/chat"
	"github.com/parley-chat/parley/internal/tool"
)

// The limits of one result.
const (
	MaxFiles = 10
	MaxBytes = 10 << 20 // of each
)

// Files stores a file in a call's conversation, and gives its id.
type Files func(ctx context.Context, in tool.Input, file chat.Attachment, data []byte) (id string, err error)

var (
	notName     = regexp.MustCompile(`[^\pL\pN._ -]+`)
	plainSuffix = regexp.MustCompile(`/([a-z0-9]{2,4})(\+xml)?$`)
)

// Add puts a file in out if it can, and gives the words that tell the model what happened.
func (store Files) Add(ctx context.Context, in tool.Input, out *chat.Output, name, mediaType string, data []byte) string {
	mediaType, _, _ = mime.ParseMediaType(mediaType) // empty if it is none
	file := chat.Attachment{
		Name:      cmp.Or(strings.Trim(chat.Clip(notName.ReplaceAllString(name, "_"), 200), ". _"), "file"),
		MediaType: cmp.Or(chat.Clip(mediaType, 255), "application/octet-stream"), Size: int64(len(data)),
	}
	if match := plainSuffix.FindStringSubmatch(mediaType); match != nil && path.Ext(file.Name) == "" {
		file.Name += "." + match[1]
	}
	if len(out.Files) == MaxFiles || len(data) > MaxBytes {
		return fmt.Sprintf("[The file %s was left out: a result can have %d files of up to %d MiB.]", file.Name, MaxFiles, MaxBytes>>20)
	}
	var err error
	if file.ID, err = store(ctx, in, file, data); err != nil {
		slog.Error("store a tool's file", "error", err)
		return fmt.Sprintf("[The file %s could not be stored.]", file.Name)
	}
	out.Files = append(out.Files, file)
	return fmt.Sprintf("[The user was given the file %s (%s, %d bytes). You cannot see it.]", file.Name, file.MediaType, file.Size)
}
