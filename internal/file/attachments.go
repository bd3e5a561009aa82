package file

import (
	"cmp"
	"context"
	"encoding/json"
	"io"
	"time"

	"github.com/parley-chat/parley/internal/access"
	"github.com/parley-chat/parley/internal/fault"
	"github.com/parley-chat/parley/internal/store"
)

// Attachments is the bucket of the files that belong to conversations.
const Attachments = "attachments"

const (
	limitsSetting = "file_limits"
	maxCount      = 50
	unsentLasts   = 7 * 24 * time.Hour
)

// FileLimits are what an admin allows.
type FileLimits struct {
	Count     int   `json:"count" minimum:"1" maximum:"50" doc:"Files in one message."`
	Megabytes int64 `json:"megabytes" minimum:"1" maximum:"100" doc:"Of one upload."`
}

func (l FileLimits) bytes() int64 { return l.Megabytes << 20 }

// Check refuses a file of some size as the last of count in one message.
func (l FileLimits) Check(name string, size int64, count int) error {
	if count > l.Count {
		return fault.New(fault.KindTooLarge, "A message can have at most %d files.", l.Count)
	}
	if size > l.bytes() {
		return tooLarge(name, l.bytes())
	}
	return nil
}

func tooLarge(name string, limit int64) error {
	return fault.New(fault.KindTooLarge, "%s is too large. A file can have at most %d MB.", name, limit>>20)
}

// Limits gives those in force.
func (s *Service) Limits(ctx context.Context) (FileLimits, error) {
	limits := FileLimits{maxCount, MaxSize >> 20}
	settings, err := s.store.Settings(ctx)
	for _, row := range settings {
		if row.Name == limitsSetting {
			err = json.Unmarshal([]byte(row.Value), &limits)
		}
	}
	return limits, err
}

// SetLimits lowers them, or raises them again. Files that are stored stay.
func (s *Service) SetLimits(ctx context.Context, actor access.Actor, limits FileLimits) error {
	data, err := json.Marshal(limits)
	if err := cmp.Or(actor.ManageServer(), err); err != nil {
		return err
	}
	return s.store.Write(ctx, func(tx *store.Tx) error { return tx.SaveSetting(ctx, limitsSetting, string(data)) })
}

// Stage stores a file for a message that is yet to be sent. If none takes it, it goes after a week.
func (s *Service) Stage(ctx context.Context, actor access.Actor, name, mediaType string, content io.Reader) (File, error) {
	limits, err := s.Limits(ctx)
	if err != nil {
		return File{}, err
	}
	return s.Keep(ctx, File{
		ProjectID: actor.ProjectID, CreatedBy: actor.UserID, Bucket: Attachments, Name: name, MediaType: mediaType,
		ExpiresAt: time.Now().Add(unsentLasts).UnixMilli(),
	}, content, limits.bytes())
}

// Claim gives the file for a conversation's message to hold. One that was staged
// becomes the conversation's, another conversation's is copied, and one in the library is only referred to.
func Claim(ctx context.Context, tx *store.Tx, actor access.Actor, id, conversationID string) (File, error) {
	f, err := find(ctx, tx.Queries, id, actor.Use)
	switch {
	case err != nil:
	case f.ExpiresAt > 0:
		err = tx.ClaimFile(ctx, id, conversationID)
	case f.ConversationID != "" && f.ConversationID != conversationID:
		f.ConversationID, f.CreatedBy = conversationID, actor.UserID
		err = insert(ctx, tx, &f)
	}
	return f, err
}
