package server

import (
	"fmt"
	"net/url"
	"strings"
	"testing"
	"time"

	"github.com/parley-chat/parley/internal/chat"
	"github.com/parley-chat/parley/internal/conversation"
	"github.com/parley-chat/parley/internal/store"
	"github.com/parley-chat/parley/internal/store/db"
)

// store opens the server's database beside it.
func (w *world) store() *store.Store {
	s, err := store.Open(w.t.Context(), w.dir, w.database)
	check(w.t, err)
	w.t.Cleanup(func() { check(w.t, s.Close()) })
	return s
}

// listed joins the titles that a query string lists.
func (c *client) listed(query string) string {
	c.t.Helper()
	var all []string
	for _, item := range decode[list[chat.Conversation]](c, c.ok("GET", "/api/conversations?"+query, nil)).Items {
		all = append(all, item.Title)
	}
	return strings.Join(all, "|")
}

func (c *client) titled(title string) *talk {
	k := c.with("helper")
	k.ask(title)
	return k
}

func TestPinsFoldersAndTheAgentFilter(t *testing.T) {
	onBoth(t, func(t *testing.T, _ *world, c *client) {
		pinned, filed, trashed := c.titled("pinned"), c.titled("filed"), c.titled("trashed")
		c.with("assistant").ask("loose")
		folder := c.create("/api/folders", object{"name": " Work "})
		equal(t, "a folder of the same name", c.create("/api/folders", object{"name": "Work"}), folder)
		c.refused(422, "PATCH", "/api/folders/"+c.create("/api/folders", object{"name": "Home"}), object{"name": "Work"})
		pinned.ok("PATCH", pinned.path, object{"pinned": true})
		filed.ok("PATCH", filed.path, object{"folderId": folder})
		trashed.ok("PATCH", trashed.path, object{"folderId": folder})
		trashed.ok("DELETE", trashed.path, nil)
		for query, want := range map[string]string{
			"": "loose|filed|pinned", "section=pinned": "pinned", "section=loose": "loose", "folderId=" + folder: "filed",
			"section=trash": "trashed", "agentId=helper": "filed|pinned", "q=hello&agentId=assistant": "loose",
		} {
			equal(t, query, c.listed(query), want)
		}

		c.ok("DELETE", "/api/folders/"+folder, nil)
		trashed.ok("POST", trashed.path+"/restore", nil)
		equal(t, "after the folder has gone", c.listed("section=loose"), "loose|trashed|filed")
		filed.refused(404, "PATCH", filed.path, object{"folderId": folder})
	})
}

func TestTheTrashAndTemporaryChatsArePurgedWhenTheirTimeIsUp(t *testing.T) {
	onBoth(t, func(t *testing.T, w *world, c *client) {
		temporary := func(text string) *talk {
			k := c.with("helper")
			m := k.message(text)
			m["temporary"] = true
			k.ok("POST", k.path+"/messages", m)
			k.until(chat.Idle)
			return k
		}
		old, fresh, passing, kept := c.titled("old"), c.titled("fresh"), temporary("passing"), temporary("kept")
		link := c.create(old.path+"/shares", object{})
		equal(t, "the list and the search", c.listed("")+c.listed("q=passing"), "fresh|old")
		within := func(at int64, lasts time.Duration) bool {
			return time.Until(time.UnixMilli(at)).Round(2*time.Hour) == lasts
		}
		equal(t, "a temporary chat goes within a day", passing.view().PurgeAt < time.Now().Add(24*time.Hour).UnixMilli(), true)
		c.ok("DELETE", "/api/conversations", nil)
		kept.ok("PATCH", kept.path, object{"temporary": false})
		trash := decode[list[chat.Conversation]](c, c.ok("GET", "/api/conversations?section=trash", nil)).Items
		equal(t, "the trash lasts 30 days", len(trash) == 2 && within(trash[0].PurgeAt, 30*24*time.Hour), true)

		// Their time comes while the server is off.
		w.stop()
		s := w.store()
		for _, k := range []*talk{old, passing} {
			row, err := s.Conversation(t.Context(), k.id)
			check(t, err)
			equal(t, "it has a time", row.PurgeAt > 0, true)
			row.PurgeAt = 1
			check(t, s.SaveConversation(t.Context(), db.SaveConversationParams(row)))
		}
		w.serve()
		purged := func(k *talk) {
			eventually(t, "it is purged", func() bool {
				_, err := s.Conversation(t.Context(), k.id)
				return store.Missing(err)
			})
			left, err := s.Messages(t.Context(), k.id)
			check(t, err)
			equal(t, "its messages", len(left), 0)
		}
		purged(old)
		purged(passing)
		c.refused(404, "GET", "/api/public/shares/"+link, nil)
		equal(t, "what is left", c.listed("")+" "+c.listed("section=trash"), "kept fresh")
		contains(t, "sending to the trash", c.refused(404, "POST", fresh.path+"/messages", fresh.message("hi")), "in the trash")

		c.ok("DELETE", "/api/trash/"+kept.id, nil)
		c.ok("DELETE", "/api/trash", nil)
		purged(fresh)
		equal(t, "what was not in the trash", c.listed(""), "kept")
	})
}

func TestDeleteAllHistoryReachesEveryPage(t *testing.T) {
	onBoth(t, func(t *testing.T, w *world, c *client) {
		for i := range 120 {
			c.with("assistant").send(fmt.Sprint(i))
		}
		w.user("bob").titled("not hers")
		c.ok("DELETE", "/api/conversations", nil)
		equal(t, "lists", c.listed("")+w.user("bob").listed(""), "not hers")
		c.ok("DELETE", "/api/trash", nil)
		equal(t, "trash", c.listed("section=trash"), "")
	})
}

func TestClearingKeepsTheNameAndSettings(t *testing.T) {
	onBoth(t, func(t *testing.T, w *world, c *client) {
		k := c.titled("capybaras")
		k.ok("PATCH", k.path, object{"title": "Mine", "settings": object{"creativity": 2}})
		c.ok("POST", "/api/feedback", object{"messageId": last(k.view()).ID, "rating": "up"})
		equal(t, "found", c.listed("q=capybaras"), "Mine")
		k.ok("DELETE", k.path+"/messages", nil)
		v := k.view()
		equal(t, "what is left", fmt.Sprint(v.Title, v.AgentID, v.Settings.Creativity, v.Length, len(v.Messages), v.Preview), "Minehelper2 0 0")
		equal(t, "found", c.listed("q=capybaras")+c.listed("q=mine"), "Mine")
		_, end := sse(t, k.ok("GET", k.path+"/stream", nil).body)
		equal(t, "attaching", end.Type, "RUN_FINISHED")
		k.refused(409, "POST", k.path+"/retry", nil)
		k.ask("anew")
		equal(t, "messages that the model saw", len(w.lastRequest().Messages), 1)
	})
}

func TestSearchGivesSnippetsAndTheMessage(t *testing.T) {
	onBoth(t, func(t *testing.T, w *world, c *client) {
		filler := strings.Repeat("and so on ", 30)
		w.model.Script("food", reply{Text: filler + "try the Crème\nbrûlée (v1.2, C++) " + filler})
		w.model.Script("chinese", reply{Text: "我们今天去吃北京烤鸭吧"})
		k := c.with("helper")
		answer := k.ask("food")
		w.model.Script("food", reply{Text: "Nothing."})
		k.regenerate(answer)
		k.ask("chinese")
		search := func(query string) (conversation.Hit, string) {
			hits := decode[list[conversation.Hit]](c, c.ok("GET", "/api/search?q="+url.QueryEscape(query), nil)).Items
			equal(t, "hits for "+query, len(hits), 1)
			var text string
			for _, span := range hits[0].Snippet {
				text += map[bool]string{true: "[" + span.Text + "]", false: span.Text}[span.Match]
			}
			return hits[0], text
		}
		hit, text := search("brul CREME")
		equal(t, "the message, though it is on another branch", hit.MessageID, answer.ID)
		contains(t, "snippet", text, "so on try the [Crème] [brûlée] (v1.2")
		equal(t, "it is cut at both ends", strings.HasPrefix(text, "…") && strings.HasSuffix(text, "…"), true)
		_, text = search("v1.2, c++")
		contains(t, "snippet", text, "([v1].[2], [C]++)")
		_, text = search("北京烤鸭")
		equal(t, "snippet", text, "我们今天去吃[北京烤鸭]吧")
		_, text = search("鸭")
		equal(t, "snippet", text, "我们今天去吃北京烤[鸭]吧")
	})
}

func TestQuickPromptsAreOnesOwnOrTheAdmins(t *testing.T) {
	t.Parallel()
	w := start(t, usual)
	admin, ann := w.user("admin"), w.user("ann")
	system := admin.create("/api/prompts", object{"title": "Everyone's", "text": "Summarise:", "shared": true})
	admin.create("/api/prompts", object{"title": "The admin's own", "text": "x"})
	ann.refused(422, "POST", "/api/prompts", object{"title": "Mine", "text": "x", "shared": true})
	ann.refused(404, "PUT", "/api/prompts/"+system, object{"title": "Mine now", "text": "x"})
	ann.create("/api/prompts", object{"title": "Mine", "text": "Translate:"})
	type prompt struct {
		Title    string
		Editable bool
	}
	equal(t, "prompts", fmt.Sprint(decode[list[prompt]](ann, ann.ok("GET", "/api/prompts", nil)).Items), "[{Everyone's false} {Mine true}]")
}
