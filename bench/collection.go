package main

import (
	"context"
	"fmt"
	"net/url"
	"time"

	"github.com/parley-chat/parley/internal/knowledge"
)

// collection is one of the admin's.
type collection struct {
	admin client
	path  string
}

// newCollection makes one that is searched by keywords alone.
func (t *trial) newCollection(ctx context.Context) (collection, error) {
	c := collection{admin: t.server.user("admin")}
	var made knowledge.Collection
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
func (c collection) state(ctx context.Context) (state knowledge.Collection, err error) {
	err = c.admin.fetch(ctx, "GET", c.path, nil, &state)
	if state.Failed > 0 || state.Problem != "" {
		err = fmt.Errorf("indexing failed: %+v", state)
	}
	return state, err
}

// settle waits until all is indexed.
func (c collection) settle(ctx context.Context) (knowledge.Collection, error) {
	for ; ; time.Sleep(50 * time.Millisecond) {
		if state, err := c.state(ctx); err != nil || state.Queued == 0 && state.Ranking != "building" {
			return state, err
		}
	}
}

func (c collection) search(ctx context.Context, query string) (found knowledge.FoundPassages, err error) {
	err = c.admin.fetch(ctx, "GET", c.path+"/search?q="+url.QueryEscape(query), nil, &found)
	return found, err
}
