package server

import (
	"fmt"
	"strings"
	"testing"

	"github.com/parley-chat/parley/internal/agent"
	"github.com/parley-chat/parley/internal/chat"
	"github.com/parley-chat/parley/internal/llm/llmtest"
)

func (k *talk) adjust(settings object) { k.ok("PATCH", k.path, object{"settings": settings}) }

func (k *talk) meter() agent.Meter {
	return decode[agent.Meter](k.client, k.ok("GET", k.path+"/context", nil))
}

func (w *world) lastBody() string { return string(w.lastRequest().Body) }

// long is about 200 tokens.
func long(name string) string { return name + strings.Repeat(" pad", 200) }

func TestP4SettingsReachOnlyAModelThatSupportsThem(t *testing.T) {
	t.Parallel()
	conf := strings.Replace(usual, "models: [", "models: [{id: thinker, reasoning: true, max_output: 4000}, ", 1)
	for _, refuses := range []bool{false, true} {
		w := newWorld(t, "", conf, llmtest.Options{RefusesTemperature: refuses}).serve()
		k := w.user("ann").with("helper")
		first := k.message("hi")
		first["settings"] = object{"creativity": 2, "effort": "high", "maxOutput": 9000, "stepLimit": 0}
		k.ok("POST", k.path+"/messages", first)
		equal(t, "answer", k.until(chat.Idle).Text(), llmtest.DefaultText)
		equal(t, "temperature is sent", strings.Contains(w.lastBody(), `"temperature":0.3`), !refuses)
		contains(t, "request", w.lastBody(), `"max_tokens":9000`)
		lacks(t, "a request to a model that does not reason", w.lastBody(), "effort")
		equal(t, "tools", len(w.lastRequest().Tools), 0)

		k.ok("POST", k.path+"/messages/"+last(k.view()).ID+"/regenerate", object{"model": "main/thinker"})
		k.until(chat.Idle)
		contains(t, "request", w.lastBody(), `"reasoning_effort":"high"`)
		contains(t, "request", w.lastBody(), `_tokens":4000`)
		contains(t, "too many", k.refused(422, "PATCH", k.path, object{"settings": object{"maxOutput": 4001}}), "at most 4000")
		k.refused(422, "PATCH", k.path, object{"settings": object{"creativity": 6}})
	}
}

func TestABudgetDropsTheOldestButNotWhatIsRecentOrPinned(t *testing.T) {
	onBoth(t, func(t *testing.T, w *world, c *client) {
		k := c.with("assistant")
		k.ask(long("opening"))
		k.ok("PUT", k.path+"/messages/"+k.ask(long("pinned")).ParentID+"/pin", object{"pinned": true})
		k.adjust(object{"context": object{"maxTokens": 600, "keepRecent": 7}})
		for i := range 6 {
			k.ask(long(fmt.Sprint("turn", i)))
		}
		for name, sent := range map[string]bool{"opening": false, "pinned": true, "turn1": false, "turn2": true, "turn5": true} {
			equal(t, name+" is sent", strings.Contains(w.lastBody(), name), sent)
		}
		m := k.meter()
		equal(t, "meter", fmt.Sprint(m.Budget, m.Window, m.MessagesShown, m.MessagesKept, m.Used == m.Kept+m.Messages), "600 128000 9 1 true")

		k.adjust(object{})
		k.ask("and now?")
		contains(t, "without a budget", w.lastBody(), "opening")
		contains(t, "optimising", k.ok("POST", k.path+"/optimize", nil).body, `"changed":true`)
		equal(t, "the meter has fallen", k.meter().MessagesShown < 12, true)
		equal(t, "stored messages", k.view().Length, 18)
		contains(t, "optimising a short chat", c.ok("POST", c.titled("short").path+"/optimize", nil).body, `"changed":false`)
	})
}

func TestByImportanceOldToolOutputGoesFirstAndTheOpeningStays(t *testing.T) {
	t.Parallel()
	w := start(t, usual)
	w.model.Script("look", calls("lookup", `{"key":"a","bytes":8000}`), reply{Text: "Seen."})
	k := w.user("ann").with("helper")
	k.ask("the opening request")
	k.adjust(object{"context": object{"maxTokens": 4000, "keepRecent": 1, "strategy": "importance"}})
	k.ask("look once")
	k.ask("look twice")
	k.ask("and?")
	contains(t, "every turn is still there", w.lastBody(), "look once")
	contains(t, "the older result", w.lastRequest().Messages[3].Calls[0].Result, "read_result")

	for i := range 20 {
		k.ask(long(fmt.Sprint("turn", i)))
	}
	lacks(t, "later", w.lastBody(), "look once")
	contains(t, "later", w.lastRequest().Messages[0].Text, "the opening request")
}

func TestSummariesAreWrittenAfterATurnShownAndDeleteNothing(t *testing.T) {
	onBoth(t, func(t *testing.T, w *world, c *client) {
		asked, outcome := make(chan llmtest.Request, 10), make(chan reply, 10)
		w.model.Respond(func(r llmtest.Request) reply {
			if !strings.Contains(r.System, "summarise") {
				return reply{Text: "Noted."}
			}
			asked <- r
			return <-outcome
		})
		k := c.with("assistant")
		k.ask(long("turn0"))
		k.adjust(object{"context": object{"maxTokens": 2000, "keepRecent": 2, "summaries": true, "trigger": 0.3, "summaryInstructions": "Keep dates."}})
		k.ask(long("turn1"))
		equal(t, "summaries below the trigger", len(asked), 0)
		k.ask(long("turn2"))
		request := <-asked
		contains(t, "instructions", request.System, "Keep dates.")
		contains(t, "what is summarised", request.Question(), "turn1")
		lacks(t, "what is summarised", request.Question(), "turn2")

		equal(t, "summarizing", k.view().Summarizing, true)
		k.ask("the next turn does not wait")
		outcome <- reply{Text: "They spoke of padding."}
		eventually(t, "the summary is stored", func() bool { return !k.view().Summarizing })
		v := k.view()
		equal(t, "the summary, after the last message that it covers", v.Marks[v.Messages[3].ID].Summary, "They spoke of padding.")
		k.ask("go on")
		contains(t, "the next request", w.lastBody(), "They spoke of padding.")
		lacks(t, "the next request", w.lastBody(), "turn1")

		outcome <- reply{Status: 403, Error: "No more for today."}
		k.ok("POST", k.path+"/optimize", nil)
		contains(t, "a second summary takes in the first", (<-asked).Question(), "They spoke of padding.")
		eventually(t, "its failure is shown", func() bool { return strings.Contains(k.view().SummaryError, "No more for today.") })
		equal(t, "stored messages", k.view().Length, 10)

		k.edit(v.Messages[2], "another way")
		lacks(t, "a branch that the summary does not cover", w.lastBody(), "They spoke")
		contains(t, "a branch that the summary does not cover", w.lastBody(), "turn0")
	})
}

func TestAnOversizedMessageOrAFallbackDoesNotCostTheHistory(t *testing.T) {
	t.Parallel()
	spare := llmtest.Start(t, llmtest.Options{ContextWindow: 1500})
	conf := strings.NewReplacer(
		"providers:\n", "providers:\n  - {id: spare, kind: ollama, base_url: "+spare.URL+", models: [{id: fake, context_window: 1500}]}\n",
		"model: main/fake,", "model: main/fake, fallback: [spare/fake],",
	).Replace(withWindow(usual, 8000))
	w := newWorld(t, "", conf, llmtest.Options{ContextWindow: 8000}).serve()
	k := w.user("ann").with("helper")
	for i := range 8 {
		k.ask(long(fmt.Sprint("turn", i)))
	}
	k.send(strings.Repeat("paste ", 50000)).until(chat.Failed)
	equal(t, "tries of the first model", len(w.model.Requests()), 8+2)
	k.ask("never mind")
	contains(t, "after an oversized message", w.lastBody(), "turn0")

	w.model.Script("blip", reply{Status: 403, Error: "no"})
	contains(t, "notices", notices(k.ask("blip")), "trimmed spare/fake")
	k.ask("back again")
	contains(t, "after a fallback", w.lastBody(), "turn0")
}

func TestALargerWindowBringsTrimmedTurnsBack(t *testing.T) {
	t.Parallel()
	w := start(t, withWindow(usual, 1500))
	k := w.user("ann").with("helper")
	for i := range 8 {
		k.ask(long(fmt.Sprint("turn", i)))
	}
	lacks(t, "the small window", w.lastBody(), "turn0")
	w.config = strings.Replace(w.config, "1500", "64000", 1)
	w.restart()
	k.ask("and now?")
	contains(t, "the large window", w.lastBody(), "turn0")
}
