// Package app puts Parley together.
package app

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"os"
	"path/filepath"

	"github.com/parley-chat/parley/internal/agent"
	"github.com/parley-chat/parley/internal/api"
	"github.com/parley-chat/parley/internal/ask"
	"github.com/parley-chat/parley/internal/auth"
	"github.com/parley-chat/parley/internal/catalog"
	"github.com/parley-chat/parley/internal/config"
	"github.com/parley-chat/parley/internal/conversation"
	"github.com/parley-chat/parley/internal/file"
	"github.com/parley-chat/parley/internal/imagine"
	"github.com/parley-chat/parley/internal/knowledge"
	"github.com/parley-chat/parley/internal/live"
	"github.com/parley-chat/parley/internal/memory"
	"github.com/parley-chat/parley/internal/plan"
	"github.com/parley-chat/parley/internal/prompt"
	"github.com/parley-chat/parley/internal/reading"
	"github.com/parley-chat/parley/internal/rule"
	"github.com/parley-chat/parley/internal/run"
	"github.com/parley-chat/parley/internal/secret"
	"github.com/parley-chat/parley/internal/share"
	"github.com/parley-chat/parley/internal/skill"
	"github.com/parley-chat/parley/internal/store"
	"github.com/parley-chat/parley/internal/store/blob"
	"github.com/parley-chat/parley/internal/task"
	"github.com/parley-chat/parley/internal/toolkit"
	"github.com/parley-chat/parley/internal/tour"
	"github.com/parley-chat/parley/internal/transfer"
	"github.com/parley-chat/parley/internal/web"
)

// App is a running Parley, short of a listener.
type App struct {
	Handler http.Handler
	// SetupPath is where to create the first admin. It is empty once there is one.
	SetupPath string

	store         *store.Store
	catalog       *catalog.Service
	toolkits      *toolkit.Service
	engine        *run.Engine
	conversations *conversation.Service
	closing       chan struct{}
}

// OpenStore opens the database, making the data folder if need be.
func OpenStore(ctx context.Context, dir, databaseURL string) (*store.Store, error) {
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return nil, fmt.Errorf("make the data folder (choose another with --data): %w", err)
	}
	return store.Open(ctx, dir, databaseURL)
}

// Start opens the data and takes up the work that was left unfinished.
func Start(ctx context.Context, dir, databaseURL string, conf config.File) (*App, error) {
	s, err := OpenStore(ctx, dir, databaseURL)
	if err != nil {
		return nil, err
	}
	a := &App{store: s, closing: make(chan struct{})}
	if err := a.start(ctx, dir, conf); err != nil {
		return nil, errors.Join(err, s.Close())
	}
	return a, nil
}

func (a *App) start(ctx context.Context, dir string, conf config.File) (err error) {
	if err := a.store.Exclusive(ctx); err != nil {
		return err
	}
	if conf.SecretKey == "" {
		if conf.SecretKey, err = secret.LoadKey(dir); err != nil {
			return err
		}
	}
	box, err := secret.NewBox(conf.SecretKey)
	if err != nil {
		return err
	}
	blobs, err := blob.Open(filepath.Join(dir, "files"))
	if err != nil {
		return err
	}
	publicURL, err := url.Parse(conf.PublicURL)
	if err != nil {
		return err
	}
	bus, files := &live.Memory{}, file.New(a.store, blobs)
	if a.toolkits, err = toolkit.New(ctx, a.store, box, files, conf); err != nil {
		return err
	}
	webs, err := web.Open(ctx, a.store, box, conf.Search, a.toolkits.Guard())
	if err != nil {
		return err
	}
	parts := catalog.Parts{Knowledge: knowledge.New(a.store, files, webs), Toolkits: a.toolkits, Reading: reading.New(a.store, files)}
	if parts.Skills, err = skill.Open(ctx, a.store, conf.Skills); err != nil {
		return err
	}
	if parts.Rules, err = rule.Open(ctx, a.store); err != nil {
		return err
	}
	if a.catalog, err = catalog.Open(ctx, a.store, box, conf, parts); err != nil {
		return err
	}

	a.engine = run.New(a.store, bus, a.catalog)
	a.conversations = conversation.New(a.store, bus, a.engine, a.catalog, files)
	a.toolkits.Connected = a.conversations.Connected
	users, tasks, memories := auth.New(a.store, bus, conf.Auth), task.New(a.store), memory.New(a.store)
	builtins := []agent.Builtin{ask.Questions, ask.Forms, plan.Todos, tasks.Toolkit(), parts.Reading.Toolkit(), memories.Toolkit(users, a.conversations)}
	builtins = append(builtins, webs.Toolkit(), imagine.Toolkit(a.catalog, a.toolkits.Files()))
	if err := a.catalog.Install(ctx, builtins, tour.Agent(a.store, a.conversations)); err != nil {
		return err
	}
	transfers, err := transfer.New(a.conversations, filepath.Join(dir, "imports"))
	if err != nil {
		return err
	}
	server := &api.Server{
		Auth: users, Catalog: a.catalog, Toolkits: a.toolkits, Conversations: a.conversations, Files: files,
		Shares: share.New(a.store, a.conversations, a.catalog), Prompts: prompt.New(a.store), Transfer: transfers,
		Reading: parts.Reading, Skills: parts.Skills, Knowledge: parts.Knowledge, Rules: parts.Rules, Tasks: tasks, Memories: memories, Web: webs,
		Bus: bus, SetupToken: box.Token("setup"), PublicURL: *publicURL, Closing: a.closing,
	}
	a.Handler = server.Handler()
	needed, err := server.Auth.SetupNeeded(ctx)
	if err != nil {
		return err
	}
	if needed {
		a.SetupPath = "setup?token=" + server.SetupToken
	}
	if err := a.conversations.Start(ctx); err != nil {
		return err
	}
	parts.Knowledge.Start(a.catalog)
	a.engine.Start()
	return nil
}

// Drain stops the work and ends the streams. Tools that are running may finish
// until ctx ends. Messages that arrive meanwhile are kept for the next start.
func (a *App) Drain(ctx context.Context) {
	a.engine.Shutdown(ctx)
	a.conversations.Close()
	close(a.closing)
}

// Close releases everything, after Drain and once requests have ended.
func (a *App) Close() error {
	a.catalog.Knowledge.Close()
	a.toolkits.Close()
	return a.store.Close()
}
