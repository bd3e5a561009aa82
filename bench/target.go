package main

import (
	"context"
	"crypto/rand"
	"net/http"
)

// target is a server, and a way to talk to it.
type target struct {
	name  string
	start func(*bench, context.Context) (*server, error)
	login login
}

// login opens a user's session, which lasts until ctx ends.
type login func(ctx context.Context, user client) (session, error)

// session is one signed-in user. It is used by one goroutine at a time.
type session interface {
	// send adds text to a conversation, which may be new, and yields the answer as it arrives.
	send(ctx context.Context, id, text string, yield func(delta string)) error
}

const baseline = "relay"

var allTargets = []target{
	{baseline, (*bench).startRelay, loginAGUI},
	{"agui", (*bench).startParley, loginAGUI},
	{"socket", (*bench).startParley, loginSocket},
}

var proxySecret = rand.Text()

// user signs in as a reverse proxy would, which creates the account on first sight.
func (s *server) user(name string) client {
	return client{s.url, http.Header{"X-Forwarded-Email": {name + "@example.test"}, "X-Parley-Proxy-Secret": {proxySecret}}}
}
