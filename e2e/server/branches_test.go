package server

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/parley-chat/parley/internal/chat"
	"github.com/parley-chat/parley/internal/conversation"
	"github.com/parley-chat/parley/internal/llm/llmtest"
)

// story joins the texts of the active branch.
func story(v chat.View) string {
	var texts []string
	for _, m := range v.Messages {
		texts = append(texts, m.Text())
	}
	return strings.Join(texts, "|")
}

// numbered has the model answer "A1", "A2" and so on.
func (w *world) numbered() {
	w.model.Respond(func(llmtest.Request) reply { return reply{Text: fmt.Sprint("A", len(w.model.Requests()))} })
}

func (k *talk) regenerate(m chat.Message) chat.Message {
	k.t.Helper()
	k.ok("POST", k.path+"/messages/"+m.ID+"/regenerate", nil)
	return k.until(chat.Idle)
}

func (k *talk) edit(m chat.Message, text string) chat.Message {
	k.t.Helper()
	edited := k.message(text)
	edited["replaces"] = m.ID
	k.ok("POST", k.path+"/messages", edited)
	k.ok("POST", k.path+"/messages", edited) // as after a lost reply
	return k.until(chat.Idle)
}

func (k *talk) show(messageID string) { k.ok("POST", k.path+"/branch", object{"messageId": messageID}) }

func TestRegeneratingAndEditingMakeBranchesThatCanBeShownAgain(t *testing.T) {
	onBoth(t, func(t *testing.T, w *world, c *client) {
		w.numbered()
		k := c.with("helper")
		first := k.ask("one")
		b := c.watch(k.id)
		k.ask("two")
		second := k.regenerate(first)
		equal(t, "after regenerating", story(k.view()), "one|A3")
		equal(t, "messages that the model saw", len(w.lastRequest().Messages), 1)
		equal(t, "versions", fmt.Sprint(k.view().Marks[second.ID].Siblings), fmt.Sprint([]string{first.ID, second.ID}))

		k.edit(k.view().Messages[0], "uno")
		equal(t, "after editing", story(k.view()), "uno|A4")
		k.refused(409, "POST", k.path+"/messages/"+first.ID+"/regenerate", nil)
		k.show(first.ID)
		v := k.view()
		equal(t, "the first branch", story(v)+" "+v.Preview, "one|A1|two|A2 A2")
		b.until(func(chat.Event) bool { return b.view.Version == v.Version })
		equal(t, "a tab", story(b.view), story(v))

		// The arrows come back to the branch that was written to last, not to the newest version.
		k.edit(v.Messages[2], "discarded")
		k.show(v.Messages[2].ID)
		k.ask("more")
		v = k.view()
		k.show(second.ID)
		k.show(first.ID)
		equal(t, "coming back", story(k.view()), "one|A1|two|A2|more|A6")

		fork := c.with("helper")
		fork.path = "/api/conversations/" + c.create(k.path+"/fork", object{"messageId": first.ID})
		fork.ask("three")
		equal(t, "the fork", story(fork.view()), "one|A1|three|A7")
		equal(t, "the original", story(k.view()), story(v))

		w.model.Script("guarded", calls("send", key("a")))
		waiting := k.send("guarded").until(chat.Waiting)
		k.refused(409, "POST", k.path+"/branch", object{"messageId": second.ID})
		k.refused(409, "POST", k.path+"/messages/"+waiting.ID+"/regenerate", nil)
		k.ok("POST", k.path+"/stop", nil)
		k.until(chat.Interrupted)
		k.show(second.ID)
		k.refused(409, "POST", k.path+"/retry", nil)
		k.show(waiting.ID)
		equal(t, "a branch keeps how it ended", k.view().Status, chat.Interrupted)
	})
}

// The active branch, the outline and the versions always agree with a plain tree.
func TestRandomBranchingMatchesAModelOfTheTree(t *testing.T) {
	onBoth(t, func(t *testing.T, w *world, c *client) {
		w.numbered()
		random, k := rand.New(rand.NewPCG(3, 3)), c.with("helper")
		k.ask("start")
		children, all := map[string][]string{}, []string{}
		parents := map[string]string{}
		for step := range 60 {
			v := k.view()
			turns := decode[list[conversation.Turn]](c, c.ok("GET", k.path+"/outline", nil)).Items
			equal(t, "turns", len(turns), len(v.Messages)/2)
			for i, m := range v.Messages {
				if _, known := parents[m.ID]; !known {
					parents[m.ID], children[m.ParentID], all = m.ParentID, append(children[m.ParentID], m.ID), append(all, m.ID)
				}
				if i > 0 {
					equal(t, "parent", m.ParentID, v.Messages[i-1].ID)
				}
				if versions := children[m.ParentID]; len(versions) > 1 || v.Marks[m.ID].Siblings != nil {
					equal(t, "versions", fmt.Sprint(v.Marks[m.ID].Siblings), fmt.Sprint(versions))
				}
				if i%2 == 0 {
					equal(t, "turn", turns[i/2], conversation.Turn{MessageID: m.ID, Depth: int64(i + 1), Label: m.Text()})
				}
			}
			equal(t, "children of the leaf", len(children[last(v).ID]), 0)

			turn := 2 * random.IntN(len(v.Messages)/2)
			switch random.IntN(5) {
			case 0:
				k.regenerate(v.Messages[turn+1])
			case 1:
				k.edit(v.Messages[turn], fmt.Sprint("edit ", step))
			case 2:
				id := all[random.IntN(len(all))]
				k.show(id)
				contains(t, "the branch", k.ok("GET", k.path, nil).body, `"id":"`+id)
			default:
				k.ask(fmt.Sprint("ask ", step))
			}
		}
	})
}

func TestTheOutlineIsSampledFromTheFirstTurnToTheLast(t *testing.T) {
	t.Parallel()
	k := start(t, usual).user("ann").with("assistant")
	markers := func() string {
		var labels []string
		for _, turn := range decode[list[conversation.Turn]](k.client, k.ok("GET", k.path+"/outline?sample=true", nil)).Items {
			labels = append(labels, turn.Label)
		}
		return strings.Join(labels, " ")
	}
	for n := 1; n <= 31; n++ {
		k.ask(fmt.Sprint(n))
		if want, checked := map[int]string{5: "1 2 3 4 5", 7: "1 2 3 4 5 7", 31: "1 7 13 19 25 31"}[n]; checked {
			equal(t, "markers", markers(), want)
		}
	}
	page := decode[conversation.Page](k.client, k.ok("GET", k.path+"/messages?from=13", nil))
	equal(t, "a page from a marker", fmt.Sprint(page.Items[0].Text(), " ", len(page.Items)), "7 50")
}

func TestFeedbackIsTiedToTheMessageAndTheAgentsVersion(t *testing.T) {
	t.Parallel()
	w := start(t, usual)
	c := w.user("ann")
	agent := c.create("/api/agents", agentInput(nil))
	c.ok("PUT", "/api/agents/"+agent, agentInput(object{"instructions": "Version two."}))
	k := c.with(agent)
	answer := k.ask("hi")
	c.ok("PUT", "/api/agents/"+agent, agentInput(object{"instructions": "Version three."}))

	c.ok("POST", "/api/feedback", object{"messageId": answer.ID, "rating": "up"})
	c.ok("POST", "/api/feedback", object{"messageId": answer.ID + ":2.1", "rating": "down", "comment": "Wrong.", "correction": "Right."})
	equal(t, "feedback", *k.view().Marks[answer.ID].Feedback, chat.Feedback{Rating: "down", Comment: "Wrong.", Correction: "Right."})
	c.refused(422, "POST", "/api/feedback", object{"messageId": answer.ParentID, "rating": "up"})
	c.refused(422, "POST", "/api/feedback", object{"messageId": answer.ID, "rating": "sideways"})

	rows, err := w.store().ConversationFeedback(t.Context(), k.id, k.view().OwnerID)
	check(t, err)
	equal(t, "what it is tied to", fmt.Sprint(len(rows), rows[0].AgentID, rows[0].AgentVersion), fmt.Sprint(1, agent, 2))
	c.ok("DELETE", "/api/feedback/"+answer.ID, nil)
	equal(t, "marks", len(k.view().Marks), 0)
}

func TestAPageHoldsOnlyTheStartOfALongResult(t *testing.T) {
	t.Parallel()
	w := start(t, usual)
	w.model.Script("big", calls("lookup", `{"key":"a","bytes":1000000}`), reply{Text: "Read it."})
	k := w.user("ann").with("helper")
	k.ask("hi")
	b := k.watch(k.id)
	b.until(func(e chat.Event) bool { return e.Type == chat.SnapshotEvent })
	answer := k.ask("big")
	b.until(func(chat.Event) bool { return last(b.view).ID == answer.ID && b.view.Status == chat.Idle })
	if sent := len(k.ok("GET", k.path, nil).body) + len(strings.Join(b.frames, "")); sent > 200000 || callsOf(answer)[0].Size < 1000000 {
		t.Errorf("%d bytes were sent of a result of %d", sent, callsOf(answer)[0].Size)
	}
	contains(t, "the one message", k.ok("GET", k.path+"/messages/"+answer.ID, nil).body, "the end")
	contains(t, "AG-UI", k.ok("GET", k.path+"/stream", nil).body, "the end")
}
