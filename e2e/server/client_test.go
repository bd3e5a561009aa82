package server

import (
	"bytes"
	"context"
	"encoding/json"
	"io"
	"net/http"
	"slices"
	"strings"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"

	"github.com/parley-chat/parley/internal/chat"
)

type object = map[string]any

// client makes one user's requests.
type client struct {
	*world
	header http.Header
}

type response struct {
	*http.Response
	body string
}

// open makes a request and leaves its body to be read.
func (c *client) open(ctx context.Context, method, path string, body any) (*http.Response, error) {
	var data []byte
	switch b := body.(type) {
	case nil:
	case string:
		data = []byte(b)
	default:
		data, _ = json.Marshal(b)
	}
	req, err := http.NewRequestWithContext(ctx, method, *c.url.Load()+path, bytes.NewReader(data))
	if err != nil {
		return nil, err
	}
	req.Header = c.header.Clone()
	req.Header.Set("Content-Type", "application/json")
	return http.DefaultClient.Do(req)
}

// try is for a server that may be dead.
func (c *client) try(method, path string, body any) (response, error) {
	ctx, cancel := context.WithTimeout(c.t.Context(), patience)
	defer cancel()
	resp, err := c.open(ctx, method, path, body)
	if err != nil {
		return response{}, err
	}
	defer func() { _ = resp.Body.Close() }()
	data, err := io.ReadAll(resp.Body)
	return response{resp, string(data)}, err
}

func (c *client) do(method, path string, body any) response {
	c.t.Helper()
	r, err := c.try(method, path, body)
	check(c.t, err)
	return r
}

// refused requires a problem with the given status, and gives its detail.
func (c *client) refused(status int, method, path string, body any) string {
	c.t.Helper()
	r := c.do(method, path, body)
	if r.StatusCode != status || r.Header.Get("Content-Type") != "application/problem+json" {
		c.t.Fatalf("%s %s: got %d %.300s, want a problem with %d", method, path, r.StatusCode, r.body, status)
	}
	return decode[struct{ Detail string }](c, r).Detail
}

func (c *client) ok(method, path string, body any) response {
	c.t.Helper()
	r := c.do(method, path, body)
	if r.StatusCode/100 != 2 {
		c.t.Fatalf("%s %s: %d %s", method, path, r.StatusCode, r.body)
	}
	return r
}

func decode[T any](c *client, r response) (value T) {
	c.t.Helper()
	check(c.t, json.Unmarshal([]byte(r.body), &value))
	return value
}

// create posts a body and gives the new thing's id.
func (c *client) create(path string, body any) string {
	c.t.Helper()
	return decode[struct{ ID string }](c, c.ok("POST", path, body)).ID
}

// talk is one conversation.
type talk struct {
	*client
	id, path, agent string
}

func (c *client) with(agent string) *talk {
	id := chat.NewID()
	return &talk{c, id, "/api/conversations/" + id, agent}
}

func (k *talk) message(text string) object {
	return object{"clientId": chat.NewID(), "agentId": k.agent, "text": text}
}

func (k *talk) send(text string) *talk {
	k.t.Helper()
	k.ok("POST", k.path+"/messages", k.message(text))
	return k
}

// ask sends a message and gives the complete answer.
func (k *talk) ask(text string) chat.Message {
	k.t.Helper()
	return k.send(text).until(chat.Idle)
}

func (k *talk) view() chat.View {
	k.t.Helper()
	return decode[chat.View](k.client, k.ok("GET", k.path, nil))
}

// until waits for the conversation to come to rest, requires status, and gives its last message.
func (k *talk) until(status chat.Status) chat.Message {
	k.t.Helper()
	var v chat.View
	eventually(k.t, "the run rests", func() bool {
		v = k.view()
		return v.Status != chat.Running
	})
	if v.Status != status {
		data, _ := json.Marshal(last(v))
		k.t.Fatalf("the conversation is %s, want %s: %.3000s", v.Status, status, data)
	}
	return last(v)
}

// when waits until the last message, as it streams, satisfies done.
func (k *talk) when(what string, done func(chat.Message) bool) (m chat.Message) {
	k.t.Helper()
	eventually(k.t, what, func() bool {
		m = last(k.view())
		return done(m)
	})
	return m
}

func (k *talk) pausePath(call *chat.Call) string { return k.path + "/pauses/" + call.Pause.ID }

func (k *talk) answer(call *chat.Call, approved bool) *talk {
	k.t.Helper()
	k.ok("POST", k.pausePath(call), chat.Answer{Approved: approved})
	return k
}

func last(v chat.View) chat.Message { return v.Messages[len(v.Messages)-1] }

func callsOf(m chat.Message) (all []*chat.Call) {
	for _, p := range m.Parts {
		if p.Call != nil && !p.Abandoned {
			all = append(all, p.Call)
		}
	}
	return all
}

// statuses lists how a message's calls stand, as in "completed waiting".
func statuses(m chat.Message) string {
	var all []string
	for _, c := range callsOf(m) {
		all = append(all, string(c.Status))
	}
	return strings.Join(all, " ")
}

// notices lists a message's notices, as in "retry main/fake; fallback spare/fake".
func notices(m chat.Message) string {
	var all []string
	for _, p := range m.Parts {
		if n := p.Notice; n != nil {
			all = append(all, strings.TrimSpace(string(n.Kind)+" "+n.Subject))
		}
	}
	return strings.Join(all, "; ")
}

// tab is a live socket that keeps a conversation as the web app does.
type tab struct {
	*client
	conn   *websocket.Conn
	view   chat.View
	frames []string
}

func (c *client) dial() (*tab, *http.Response, error) {
	conn, resp, err := websocket.Dial(c.t.Context(), *c.url.Load()+"/api/live", &websocket.DialOptions{HTTPHeader: c.header})
	if err == nil {
		conn.SetReadLimit(-1)
		c.t.Cleanup(func() { _ = conn.CloseNow() })
	}
	return &tab{client: c, conn: conn}, resp, err
}

func (c *client) watch(id string) *tab {
	c.t.Helper()
	b, _, err := c.dial()
	check(c.t, err)
	check(c.t, wsjson.Write(c.t.Context(), b.conn, object{"type": "subscribe", "conversationId": id}))
	return b
}

func (b *tab) read() (event chat.Event, err error) {
	ctx, cancel := context.WithTimeout(b.t.Context(), patience)
	defer cancel()
	_, data, err := b.conn.Read(ctx)
	if err != nil {
		return event, err
	}
	b.frames = append(b.frames, string(data))
	check(b.t, json.Unmarshal(data, &event))
	switch event.Type {
	case chat.SnapshotEvent:
		b.view = *event.View
	case chat.ChangeEvent:
		equal(b.t, "the version of a change", event.Conversation.Version, b.view.Version+1)
		b.view.Conversation = *event.Conversation
		for _, m := range event.Messages {
			b.upsert(m)
		}
	case chat.EditEvent:
		m := &b.view.Messages[len(b.view.Messages)-1]
		equal(b.t, "the message of an edit", event.Edit.MessageID, m.ID)
		equal(b.t, "the number of an edit", event.Edit.Seq, m.Seq+1)
		draft := chat.NewDraft(*m)
		draft.Apply(*event.Edit)
		*m = draft.Copy()
	}
	return event, nil
}

func (b *tab) upsert(m chat.Message) {
	v := &b.view
	v.Queued = slices.DeleteFunc(v.Queued, func(q chat.Message) bool { return q.ID == m.ID })
	if at := slices.IndexFunc(v.Messages, func(held chat.Message) bool { return held.ID == m.ID }); at >= 0 {
		v.Messages[at] = m
	} else if m.Status == chat.MessageQueued {
		v.Queued = append(v.Queued, m)
	} else {
		v.Messages = append(v.Messages, m)
	}
}

// until reads events until done accepts one.
func (b *tab) until(done func(chat.Event) bool) {
	b.t.Helper()
	for {
		event, err := b.read()
		check(b.t, err)
		if done(event) {
			return
		}
	}
}
