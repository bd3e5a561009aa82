package api

import (
	"context"
	"encoding/json"
	"net/http"
	"sync"
	"sync/atomic"
	"time"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"

	"github.com/parley-chat/parley/internal/access"
	"github.com/parley-chat/parley/internal/chat"
	"github.com/parley-chat/parley/internal/conversation"
	"github.com/parley-chat/parley/internal/fault"
	"github.com/parley-chat/parley/internal/live"
)

const (
	// heartbeat is well under the 60 s after which proxies drop a silent
	// connection. A reader's access is checked again at each.
	heartbeat        = 15 * time.Second
	writeLimit       = time.Minute
	maxSubscriptions = 32
	closeSignedOut   = websocket.StatusCode(4401)
)

func (s *Server) liveRoutes() {
	op := operation("GET /api/live", "live", "Follow conversations over a WebSocket")
	op.Description = `Send {"type": "subscribe" or "unsubscribe", "conversationId"}. Each frame that comes back is one event.`
	stream[chat.Event](s, op, "application/json", func(_ context.Context, who caller, _ *nothing) (http.HandlerFunc, error) {
		return func(w http.ResponseWriter, r *http.Request) { s.serveSocket(w, r, who) }, nil
	})
}

// socket is one tab's connection.
type socket struct {
	server *Server
	conn   *websocket.Conn
	actor  atomic.Pointer[access.Actor]
}

func (s *Server) serveSocket(w http.ResponseWriter, r *http.Request, who caller) {
	// Listening starts first, so that a list fetched once the socket is open misses nothing.
	inbox := live.NewInbox(s.Bus, live.User(who.UserID))
	defer inbox.Close()
	var origins []string
	if s.PublicURL.Host != "" {
		origins = append(origins, s.PublicURL.Scheme+"://"+s.PublicURL.Host)
	}
	conn, err := websocket.Accept(w, r, &websocket.AcceptOptions{OriginPatterns: origins})
	if err != nil {
		return // Accept has answered
	}
	k := &socket{server: s, conn: conn}
	k.actor.Store(&who.Actor)

	ctx, cancel := context.WithCancel(r.Context())
	defer cancel()
	go func() {
		defer cancel()
		k.read(ctx)
	}()
	_ = conn.Close(k.watch(ctx, inbox, r.Header), "")
}

// watch sends the user's own events and the heartbeat, and gives the code to close with.
func (k *socket) watch(ctx context.Context, inbox *live.Inbox, header http.Header) websocket.StatusCode {
	ticker := time.NewTicker(heartbeat)
	defer ticker.Stop()
	for {
		var events []*chat.Event
		select {
		case <-ctx.Done():
			return websocket.StatusNormalClosure
		case <-k.server.Closing:
			return websocket.StatusServiceRestart
		case <-ticker.C:
			events = []*chat.Event{{Type: chat.RecheckEvent}, {Type: chat.PingEvent}}
		case <-inbox.Ready:
			var lost bool
			if events, lost = inbox.Take(); lost {
				return websocket.StatusTryAgainLater // the tab reconnects, and reads its list again
			}
		}
		for _, event := range events {
			if event.Type == chat.RecheckEvent {
				who, err := k.server.Auth.Identify(ctx, header)
				if fault.Is(err, fault.KindUnauthenticated) {
					return closeSignedOut
				} else if err == nil {
					k.actor.Store(&who.Actor)
				}
				continue
			}
			// These writes have the deadline, and so end a socket whose reader is stuck.
			limited, cancel := context.WithTimeout(ctx, writeLimit)
			k.send(limited, event)
			cancel()
		}
	}
}

// read starts and ends subscriptions as the tab asks, until the socket closes.
func (k *socket) read(ctx context.Context) {
	subscriptions := map[string]func(){}
	for {
		var command struct{ Type, ConversationID string }
		if wsjson.Read(ctx, k.conn, &command) != nil {
			return
		}
		id := command.ConversationID
		if end, ok := subscriptions[id]; ok {
			end()
			delete(subscriptions, id)
		}
		if command.Type != "subscribe" {
			continue
		}
		if len(subscriptions) == maxSubscriptions {
			_ = k.conn.Close(websocket.StatusPolicyViolation, "too many subscriptions")
			return
		}
		following, cancel := context.WithCancel(ctx)
		var wg sync.WaitGroup
		wg.Go(func() { k.follow(following, id) })
		subscriptions[id] = func() {
			cancel()
			wg.Wait()
		}
	}
}

func (k *socket) follow(ctx context.Context, id string) {
	feed := k.server.Conversations.Follow(*k.actor.Load(), id, conversation.ForPeople)
	defer feed.Close()
	ticker := time.NewTicker(heartbeat)
	defer ticker.Stop()
	// A write that was cancelled would close the socket, and all its other subscriptions.
	steady := context.WithoutCancel(ctx)
	for {
		events, err := feed.Take(steady)
		if fault.Is(err, fault.KindNotFound) {
			k.send(steady, &chat.Event{Type: chat.GoneEvent, ConversationID: id})
			return
		}
		if err != nil {
			_ = k.conn.Close(websocket.StatusTryAgainLater, http.StatusText(problem(ctx, err).GetStatus()))
			return
		}
		for _, event := range events {
			k.send(steady, event)
		}
		select {
		case <-feed.Ready:
		case <-ticker.C:
			feed.Recheck(steady, *k.actor.Load())
		case <-ctx.Done():
			return
		}
	}
}

// send closes the socket if it fails, which the reading side then notices.
func (k *socket) send(ctx context.Context, event *chat.Event) {
	data, err := json.Marshal(event)
	if err != nil || k.conn.Write(ctx, websocket.MessageText, data) != nil {
		_ = k.conn.CloseNow()
	}
}
