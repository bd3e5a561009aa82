package main

import (
	"context"
	"fmt"
	"net/url"
	"time"

	"github.com/parley-chat/parley/internal/chat"
)

// These are not the knowledge package's types: the relay is this same binary, and must not carry Parley's libraries.
type (
	progress struct {
		ID, Ranking, Problem     string
		Queued, Failed, Passages int64
	}
	passages struct {
		Sources []chat.Source
		Note    string
	}
)

// collection is one of the admin's.
type collection struct {
	admin client
	path  string
}

// newCollection makes one that is searched by keywords alone.
func (t *trial) newCollection(ctx context.Context) (collection, error) {
	c := collection{admin: t.server.user("admin")}
	var made progress
	if err := c.admin.fetch(ctx, "POST", "/api/collections", []byte(`{"name":"Bench"}`), &made); err != nil {
		return c, err
	}
	c.path = "/api/collections/" + made.ID
	return c, c.embedWith(ctx, "none")
}

func (c collection) embedWith(ctx context.Context, model string) error {
	return c.admin.send(ctx, "PUT", "/api/model-jobs", fmt.Appendf(nil, `{"job":"embedding","ref":%q}`, model))
}

func (c collection) add(ctx context.Context, name string, content []byte) error {
	return c.admin.send(ctx, "POST", c.path+"/documents?name="+name, content)
}

// state fails if any of the indexing did.
func (c collection) state(ctx context.Context) (state progress, err error) {
	err = c.admin.fetch(ctx, "GET", c.path, nil, &state)
	if state.Failed > 0 || state.Problem != "" {
		err = fmt.Errorf("indexing failed: %+v", state)
	}
	return state, err
}

// settle waits until all is indexed.
func (c collection) settle(ctx context.Context) (progress, error) {
	for ; ; time.Sleep(50 * time.Millisecond) {
		if state, err := c.state(ctx); err != nil || state.Queued == 0 && state.Ranking != "building" {
			return state, err
		}
	}
}

func (c collection) search(ctx context.Context, query string) (found passages, err error) {
	err = c.admin.fetch(ctx, "GET", c.path+"/search?q="+url.QueryEscape(query), nil, &found)
	return found, err
}
