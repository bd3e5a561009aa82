// Package catalog holds what a conversation can be had with: providers and
// their models, toolkits, and agents. Each comes from the config file, where
// it is read-only and open to everyone, or from the web app.
package catalog

import (
	"context"
	"crypto/rand"
	"regexp"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/parley-chat/parley/internal/chat"
	"github.com/parley-chat/parley/internal/config"
	"github.com/parley-chat/parley/internal/llm"
	"github.com/parley-chat/parley/internal/secret"
	"github.com/parley-chat/parley/internal/store"
	"github.com/parley-chat/parley/internal/tool"
)

// Where an agent or a toolkit comes from.
const (
	fromBuiltin = "builtin"
	fromConfig  = "config"
	fromUser    = "user"
)

// Service is the catalog.
type Service struct {
	store    *store.Store
	box      *secret.Box
	config   config.File
	scripted map[string]Scripted

	changing sync.Mutex // held from a write to the providers until models is rebuilt
	models   atomic.Pointer[models]
	pool     pool
}

// Scripted is a built-in agent that needs no provider.
type Scripted struct {
	ID    string
	Spec  AgentSpec
	Model llm.Target
	Tools tool.Source
}

// Open loads the catalog. It contacts nothing.
func Open(ctx context.Context, s *store.Store, box *secret.Box, file config.File) (*Service, error) {
	c := &Service{store: s, box: box, config: file, scripted: map[string]Scripted{}}
	return c, c.loadModels(ctx)
}

// Close ends the connections to toolkits.
func (c *Service) Close() { c.pool.close() }

var notSlug = regexp.MustCompile(`[^a-z0-9]+`)

func slug(name, otherwise string) string {
	if s := strings.Trim(chat.Clip(notSlug.ReplaceAllString(strings.ToLower(name), "-"), 24), "-"); s != "" {
		return s
	}
	return otherwise
}

// newID makes a readable id. Its random end keeps it from revealing, or
// taking, an id of another user's or of the config file.
func newID(name, otherwise string) string {
	return slug(name, otherwise) + "-" + strings.ToLower(rand.Text()[:7])
}
