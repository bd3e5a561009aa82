// Package catalog holds what a conversation can be had with: providers and
// their models, and agents. Each comes from the config file, where
// it is read-only and open to everyone, or from the web app.
package catalog

import (
	"context"
	"sync"
	"sync/atomic"

	"github.com/parley-chat/parley/internal/agent"
	"github.com/parley-chat/parley/internal/config"
	"github.com/parley-chat/parley/internal/knowledge"
	"github.com/parley-chat/parley/internal/llm"
	"github.com/parley-chat/parley/internal/reading"
	"github.com/parley-chat/parley/internal/rule"
	"github.com/parley-chat/parley/internal/secret"
	"github.com/parley-chat/parley/internal/skill"
	"github.com/parley-chat/parley/internal/store"
	"github.com/parley-chat/parley/internal/tool"
	"github.com/parley-chat/parley/internal/toolkit"
)

// Where an agent comes from.
const (
	fromBuiltin = "builtin"
	fromConfig  = "config"
	fromUser    = "user"
)

// Parts are the services that agents are put together from.
type Parts struct {
	Toolkits  *toolkit.Service
	Skills    *skill.Service
	Reading   *reading.Service
	Knowledge *knowledge.Service
	Rules     *rule.Service
}

// Service is the catalog.
type Service struct {
	Parts
	store    *store.Store
	box      *secret.Box
	config   config.File
	scripted map[string]Scripted
	builtins []agent.Builtin

	changing    sync.Mutex // held from a write to the providers until models is rebuilt
	models      atomic.Pointer[models]
	onEmbedding []func()
}

// Scripted is a built-in agent that needs no provider.
type Scripted struct {
	ID    string
	Spec  config.AgentSpec
	Model llm.Target
	Tools tool.Source
}

// Open loads the catalog. It contacts nothing.
func Open(ctx context.Context, s *store.Store, box *secret.Box, file config.File, parts Parts) (*Service, error) {
	c := &Service{store: s, box: box, config: file, Parts: parts, scripted: map[string]Scripted{}}
	return c, c.loadModels(ctx)
}
