package server

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/parley-chat/parley/internal/share"
)

func (c *client) shared(link string) string {
	c.t.Helper()
	page := decode[share.SharedPage](c, c.ok("GET", "/api/public/shares/"+link, nil))
	texts := []string{page.Title + ":"}
	for _, m := range page.Items {
		texts = append(texts, m.Text)
	}
	return strings.Join(texts, " ")
}

func TestA5AShareHoldsOnlyWhatIsOnTheAllowList(t *testing.T) {
	onBoth(t, func(t *testing.T, w *world, c *client) {
		working := calls("lookup", key("internal-argument"))
		working.Reasoning = "My instructions say: Be brief."
		w.model.Script("look", reply{Status: 500, Error: "http://internal.example.test/down", Times: 1, Then: &working}, reply{Text: "Found it."})
		k := c.with("helper")
		answer := k.ask("look")
		c.ok("POST", "/api/feedback", object{"messageId": answer.ID, "rating": "down", "comment": "A private remark."})
		body := w.user("bob").ok("GET", "/api/public/shares/"+c.create(k.path+"/shares", object{}), nil).body

		var page object
		check(t, json.Unmarshal([]byte(body), &page))
		fields := func(o any) string { return fmt.Sprint(slices.Sorted(maps.Keys(o.(object)))) }
		equal(t, "a share's fields", fields(page), "[createdAt items messageCount next title]")
		for _, m := range page["items"].([]any) {
			equal(t, "a message's fields", fields(m), "[createdAt role text]")
		}
		contains(t, "the share", body, "Found it.")
		v := k.view()
		for _, private := range []string{"Be brief", "internal", "ann", "@", "http", "remark", "helper", "fake", k.id, answer.ID, v.OwnerID, v.ProjectID} {
			lacks(t, "the share", body, private)
		}
	})
}

func TestAShareIsASnapshotForItsAudienceUntilItEnds(t *testing.T) {
	onBoth(t, func(t *testing.T, w *world, c *client) {
		w.numbered()
		admin, bob, nobody := w.user("admin"), w.user("bob"), w.nobody()
		k := c.titled("secret")
		second := k.ask("two")
		k.ask("three")
		chosen := object{"questions": []string{second.ParentID}}
		contains(t, "preview", c.ok("POST", k.path+"/shares/preview", chosen).body, `"messageCount":2`)
		whole, pair := c.create(k.path+"/shares", object{}), c.create(k.path+"/shares", chosen)
		c.refused(422, "POST", k.path+"/shares", object{"questions": []string{}})
		c.refused(422, "POST", k.path+"/shares", object{"questions": []string{second.ID}})
		previewed := decode[share.SharedPage](c, c.ok("POST", k.path+"/shares/preview", object{})).Digest
		c.create(k.path+"/shares", object{"digest": previewed})
		k.edit(k.view().Messages[0], "changed")
		c.refused(409, "POST", k.path+"/shares", object{"digest": previewed})
		equal(t, "the whole", bob.shared(whole), "secret: secret A1 two A2 three A3")
		equal(t, "a pair, under a title of its own", bob.shared(pair), "two: two A2")
		nobody.refused(401, "GET", "/api/public/shares/"+whole, nil)

		project := c.create(k.path+"/shares", object{"audience": "project"})
		c.shared(project)
		admin.refused(404, "GET", "/api/public/shares/"+project, nil)

		c.refused(422, "POST", k.path+"/shares", object{"audience": "anyone"})
		admin.ok("PUT", "/api/settings", object{"publicShares": true})
		public := c.create(k.path+"/shares", object{"audience": "anyone"})
		nobody.shared(public)
		admin.ok("PUT", "/api/settings", object{"publicShares": false})
		nobody.refused(401, "GET", "/api/public/shares/"+public, nil)

		c.refused(422, "POST", k.path+"/shares", object{"expiresAt": 1})
		brief := c.create(k.path+"/shares", object{"expiresAt": time.Now().Add(3 * time.Second).UnixMilli()})
		eventually(t, "it expires", func() bool { return bob.do("GET", "/api/public/shares/"+brief, nil).StatusCode == 404 })
		c.ok("DELETE", "/api/shares/"+pair, nil)
		bob.refused(404, "GET", "/api/public/shares/"+pair, nil)
		k.ok("DELETE", k.path, nil)
		bob.refused(404, "GET", "/api/public/shares/"+whole, nil)
	})
}

func TestQuestionsThatHadOneAnswerAreSharedTogether(t *testing.T) {
	t.Parallel()
	k := start(t, usual).user("ann").titled("left out")
	k.ok("POST", k.runPath(), object{"threadId": k.id, "messages": []object{{"id": "1", "role": "user", "content": "one"}, {"id": "2", "role": "user", "content": "two"}}})
	for _, question := range k.view().Messages[2:4] {
		equal(t, "the share", k.shared(k.create(k.path+"/shares", object{"questions": []string{question.ID}})), "one: one two Hello from the fake model.")
	}
}
