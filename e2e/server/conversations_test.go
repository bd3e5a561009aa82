package server

import (
	"fmt"
	"net/url"
	"strings"
	"testing"

	"github.com/parley-chat/parley/internal/chat"
	"github.com/parley-chat/parley/internal/llm/llmtest"
)

type list[T any] struct {
	Items []T
	Next  string
}

func (c *client) titles(query string) string { return c.listed("q=" + url.QueryEscape(query)) }

func TestConversationsAreFoundByTitleAndMessage(t *testing.T) {
	onBoth(t, func(t *testing.T, w *world, c *client) {
		w.model.Script("food", reply{Text: "Try the Crème brûlée, or 北京烤鸭."})
		c.with("helper").ask("food")
		trip := c.with("helper")
		trip.ask(`100% "sure" about it`)
		trip.ok("PATCH", trip.path, object{"title": "  Lisbon   trip "})
		w.user("bob").with("helper").ask("food for bob")

		for query, want := range map[string]string{
			"": "Lisbon trip|food", "CREME brul": "food", "烤鸭": "food", "lisb": "Lisbon trip", `"sure" 100%`: "Lisbon trip",
			"creme lisbon": "", "bob": "", "%": "", "Sent by": "", `" OR * NEAR(`: "",
		} {
			equal(t, "found by "+query, c.titles(query), want)
		}
		trip.ok("PATCH", trip.path, object{"title": "Porto"})
		equal(t, "found by the old title", c.titles("lisbon"), "")
	})
}

func TestListsAndHistoryComeFiftyAtATime(t *testing.T) {
	onBoth(t, func(t *testing.T, _ *world, c *client) {
		long := c.with("assistant")
		for i := range 55 {
			c.with("assistant").send(fmt.Sprint("chat ", i))
			long.ask(fmt.Sprint("turn ", i))
		}
		for _, query := range []string{"", "chat"} {
			first := decode[list[chat.Conversation]](c, c.ok("GET", "/api/conversations?q="+query, nil))
			second := decode[list[chat.Conversation]](c, c.ok("GET", "/api/conversations?q="+query+"&cursor="+first.Next, nil))
			equal(t, "first page", len(first.Items), 50)
			equal(t, "the oldest", second.Items[len(second.Items)-1].Title+second.Next, "chat 0")
			equal(t, "second page", len(second.Items), map[string]int{"": 6, "chat": 5}[query])
		}

		messages := long.view().Messages
		for _, want := range []int{50, 10, 0} {
			older := decode[list[chat.Message]](c, c.ok("GET", long.path+"/messages?before="+messages[0].ID, nil)).Items
			equal(t, "older messages", len(older), want)
			messages = append(older, messages...)
		}
		for i, m := range messages {
			equal(t, "depth", m.Depth, int64(i+1))
		}
	})
}

func TestDeletingStopsTheRunAndCanBeUndone(t *testing.T) {
	onBoth(t, func(t *testing.T, w *world, c *client) {
		w.model.Script("endless", reply{Text: "On and", Endless: true, DelayMs: 5})
		k := c.with("helper").send("endless").send("queued")
		b := c.watch(k.id)
		k.when("it streams", func(m chat.Message) bool { return m.Text() != "" })
		k.ok("DELETE", k.path, nil)
		b.until(func(e chat.Event) bool { return e.Type == chat.GoneEvent })
		eventually(t, "the model is let go", func() bool { return w.model.Active() == 0 })
		k.refused(404, "GET", k.path, nil)
		k.refused(404, "POST", k.path+"/messages", k.message("hello?"))
		equal(t, "list", c.titles("")+c.titles("endless"), "")

		k.ok("POST", k.path+"/restore", nil)
		equal(t, "the queued message's answer", k.until(chat.Idle).Text(), llmtest.DefaultText)
		equal(t, "list", c.titles(""), "endless")
	})
}

func TestAModelWritesTheTitleUnlessItFailsOrIsOvertaken(t *testing.T) {
	t.Parallel()
	w := start(t, strings.Replace(usual, "titles: first-message", "", 1))
	asked, proceed := make(chan struct{}, 10), make(chan struct{})
	w.model.Respond(func(r llmtest.Request) reply {
		switch {
		case !strings.Contains(r.System, "title"):
			return reply{Text: "An answer."}
		case strings.Contains(r.Question(), "fails"):
			return reply{Status: 500, Error: "no"}
		}
		asked <- struct{}{}
		<-proceed
		return reply{Reasoning: "Hm.", Text: "\"Weekend in Porto\"\nI hope this helps."}
	})
	c := w.user("ann")
	named, renamed, failed := c.with("helper"), c.with("helper"), c.with("helper")
	named.ask("Plan a trip")
	renamed.ask("Plan another")
	failed.ask("This one fails")
	<-asked
	<-asked
	equal(t, "naming", named.view().Naming, true)
	renamed.ok("PATCH", renamed.path, object{"title": "Mine"})

	w.stop() // the titles that are left are written after a restart
	close(proceed)
	w.serve()
	eventually(t, "naming ends", func() bool { return !named.view().Naming && !failed.view().Naming })
	equal(t, "titles", c.titles(""), "This one fails|Mine|Weekend in Porto")

	w.user("admin").ok("PUT", "/api/settings", object{"titles": "first-message"})
	equal(t, "naming", c.with("helper").send("Plain").view().Naming, false)
}

func TestBadMessagesAreRefusedWithTheirCause(t *testing.T) {
	t.Parallel()
	w := start(t, usual)
	k := w.user("ann").with("helper")
	path := k.path + "/messages"
	contains(t, "empty", k.refused(422, "POST", path, k.message(" \n")), "empty")
	contains(t, "too long", k.refused(413, "POST", path, k.message(strings.Repeat("x", 3<<20))), "2 MiB")
	contains(t, "no id", k.refused(422, "POST", "/api/conversations/mine/messages", k.message("hi")), "UUID")
	contains(t, "no text", k.refused(422, "POST", path, object{"clientId": "1", "agentId": "helper"}), "text")
	contains(t, "no model", k.refused(422, "POST", path, object{"clientId": "1", "agentId": "helper", "text": "hi", "model": "a/b"}), `"a/b"`)
	contains(t, "no agent", k.refused(404, "POST", path, object{"clientId": "1", "agentId": "nobody", "text": "hi"}), "agent")
	k.refused(400, "POST", path, "{")
	k.refused(404, "GET", "/api/nothing", nil)
	k.refused(404, "GET", k.path, nil)

	w.model.Script("wait", reply{SilenceMs: 600000})
	for range 51 {
		k.send("wait")
	}
	contains(t, "a full queue", k.refused(429, "POST", path, k.message("one more")), "50")
}

func TestFilesAreVersionedAndTheirContentGoesWithTheLastOne(t *testing.T) {
	onBoth(t, func(t *testing.T, w *world, c *client) {
		type file struct {
			ID      string
			Version int
		}
		const path, content = "/api/files?bucket=notes&name=r%C3%A9sum%C3%A9.html", "<script>alert(1)</script>"
		first, second := decode[file](c, c.ok("POST", path, content)), decode[file](c, c.ok("POST", path, content))
		equal(t, "versions", fmt.Sprint(first.Version, second.Version), "1 2")
		c.ok("DELETE", "/api/files/"+first.ID, nil)
		got := c.ok("GET", "/api/files/"+second.ID, nil)
		equal(t, "content", got.body, content)
		equal(t, "type", got.Header.Get("Content-Type"), "application/octet-stream")
		contains(t, "disposition", got.Header.Get("Content-Disposition"), "attachment")
		contains(t, "the data folder", w.onDisk(), content)
		c.ok("DELETE", "/api/files/"+second.ID, nil)
		lacks(t, "the data folder", w.onDisk(), content)
		c.refused(422, "POST", "/api/files?bucket=../up&name=a", "x")
	})
}
