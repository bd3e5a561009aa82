package server

import (
	"fmt"
	"net"
	"strings"
	"testing"

	"github.com/parley-chat/parley/internal/chat"
	"github.com/parley-chat/parley/internal/llm/llmtest"
)

func TestAnAnswerIsStreamedStoredAndRemembered(t *testing.T) {
	onBoth(t, func(t *testing.T, w *world, c *client) {
		w.model.Script("capital", reply{Reasoning: "Think first.", Text: "It is Lisbon."})
		k := c.with("helper")
		first := k.message("What is the capital? \x00 ünïcode")
		first["timeZone"] = "Asia/Tokyo"
		k.ok("POST", k.path+"/messages", first)
		answer := k.until(chat.Idle)
		equal(t, "answer", answer.Text(), "It is Lisbon.")
		equal(t, "reasoning", answer.Parts[0].Text, "Think first.")
		equal(t, "model", answer.Parts[2].Done.Model, "main/fake")
		contains(t, "the question's stamp", w.lastRequest().Question(), "(Asia/Tokyo)")

		w.restart()
		k.ask("Thanks")
		req := w.lastRequest()
		equal(t, "system prompt", req.System, "Be brief.")
		equal(t, "messages sent", len(req.Messages), 3)
		equal(t, "the question, as it was sent before", req.Messages[0].Text, w.model.Requests()[0].Messages[0].Text)
		equal(t, "the answer, as history", req.Messages[1].Text, "It is Lisbon.")

		k.ok("POST", k.path+"/messages", first)
		equal(t, "messages after a repeat", len(k.view().Messages), 4)
	})
}

func TestParallelCallsRunSideBySideAndMistakesGoBackToTheModel(t *testing.T) {
	onBoth(t, func(t *testing.T, w *world, c *client) {
		w.model.Script("go",
			calls("lookup", `{"key":7}`, "no.such tool", `{}`, "lookup", `{"key":`, "lookup", `{"key":"x","fail":true}`, "lookup", key("a"), "post", key("b")),
			reply{Text: "Got {{result}}"})
		answer := c.with("helper").ask("go")
		equal(t, "calls", statuses(answer), "failed failed failed failed completed completed")
		equal(t, "answer", answer.Text(), "Got post b done")
		told := w.lastRequest().Messages[1].Calls
		contains(t, "a wrong type", told[0].Result, "do not fit the tool's schema")
		contains(t, "an unknown tool", told[1].Result, "There is no tool named")
		contains(t, "broken JSON", told[2].Result, "not valid JSON")
		equal(t, "effects", fmt.Sprint(w.tools.Calls()), "map[lookup a:1 lookup x:1 post b:1]")

		// Neither of these ends unless it is stopped, so both running proves that they overlap.
		w.model.Script("slow", calls("lookup", `{"key":"c","sleepMs":600000}`, "lookup", `{"key":"d","sleepMs":600000}`))
		k := c.with("helper").send("slow")
		eventually(t, "both tools run", func() bool { return w.tools.Calls()["lookup c"]+w.tools.Calls()["lookup d"] == 2 })
		k.ok("POST", k.path+"/stop", nil)
		equal(t, "calls", statuses(k.until(chat.Interrupted)), "cancelled cancelled")
	})
}

func TestTheStepLimitSaysSoAndCanBeContinued(t *testing.T) {
	t.Parallel()
	w := start(t, usual+"  - {id: two, toolkits: [crm], step_limit: 2}\n  - {id: none, toolkits: [crm], step_limit: 0}\n")
	step := calls("lookup", key("a"))
	w.model.Script("dig", step, step, step, reply{Text: "Found it."})
	k := w.user("ann").with("two")
	answer := k.ask("dig")
	equal(t, "calls", statuses(answer), "completed completed")
	equal(t, "notices", notices(answer), "step_limit 2")

	k.ok("POST", k.path+"/retry", nil)
	continued := k.until(chat.Idle)
	equal(t, "the same answer goes on", continued.ID, answer.ID)
	equal(t, "answer", continued.Text(), "Found it.")
	equal(t, "effects", w.tools.Calls()["lookup a"], 3)
	k.refused(409, "POST", k.path+"/retry", nil)

	k.agent = "none"
	k.ask("and without tools?")
	equal(t, "tools offered at a limit of 0", len(w.lastRequest().Tools), 0)
	contains(t, "earlier calls, as text", w.lastRequest().Messages[1].Text, "lookup a done")
}

func TestAFailingModelIsRetriedAndThenReplacedByItsFallback(t *testing.T) {
	t.Parallel()
	spare := llmtest.Start(t, llmtest.Options{})
	w := start(t, strings.NewReplacer(
		"providers:\n", "providers:\n  - {id: spare, kind: anthropic, base_url: "+spare.URL+", models: [{id: fake}]}\n",
		"model: main/fake,", "model: main/fake, fallback: [gone/model, spare/fake],",
	).Replace(usual))

	w.model.Script("flaky", reply{Text: "Half an", Cut: true, Times: 1, Then: &reply{Text: "A whole answer."}})
	k := w.user("ann").with("helper")
	answer := k.ask("flaky")
	equal(t, "notices", notices(answer), "retry main/fake")
	equal(t, "answer", answer.Text(), "A whole answer.")
	equal(t, "the partial text stays visible", answer.Parts[0].Abandoned && strings.HasPrefix(answer.Parts[0].Text, "Half"), true)

	w.model.Script("down", reply{Status: 500, Error: "on fire"})
	spare.Script("down", calls("lookup", key("a")), reply{Text: "From the spare."})
	before := len(w.model.Requests())
	answer = k.ask("down")
	equal(t, "notices", notices(answer), "retry main/fake; retry main/fake; fallback gone/model; fallback spare/fake")
	equal(t, "who answered", answer.Parts[len(answer.Parts)-1].Done.Model, "spare/fake")
	equal(t, "tries of the first model, over both steps", len(w.model.Requests())-before, 3)
	lacks(t, "later context", string(w.lastRequest().Body), "Half")
}

func TestAFailedRunIsRetriedFromItsLastFinishedStep(t *testing.T) {
	onBoth(t, func(t *testing.T, w *world, c *client) {
		w.model.Script("go", calls("post", key("a")), reply{Status: 403, Error: "Your account is suspended.", Times: 1, Then: &reply{Text: "Done."}})
		k := c.with("helper").send("go")
		failed := k.until(chat.Failed)
		contains(t, "cause", failed.Parts[len(failed.Parts)-1].Notice.Detail, "Your account is suspended.")

		k.ok("POST", k.path+"/retry", object{})
		answer := k.until(chat.Idle)
		equal(t, "answer", answer.Text(), "Done.")
		equal(t, "notices", notices(answer), "retry")
		equal(t, "effects", w.tools.Calls()["post a"], 1)
	})
}

func TestAModelWithoutToolsStillChatsAndSaysSo(t *testing.T) {
	t.Parallel()
	for name, conf := range map[string]string{"known": strings.Replace(usual, "id: fake,", "id: fake, tools: false,", 1), "found out": usual} {
		t.Run(name, func(t *testing.T) {
			answer := newWorld(t, "", conf, llmtest.Options{NoTools: true}).serve().user("ann").with("helper").ask("hi")
			equal(t, "answer", answer.Text(), llmtest.DefaultText)
			equal(t, "notices", notices(answer), "no_tools main/fake")
		})
	}
}

func TestWithNoModelTheMessageIsKeptUntilOneIsConnected(t *testing.T) {
	t.Parallel()
	w := start(t, proxyAuth)
	admin := w.user("admin")
	k := admin.with("assistant").send("hello")
	contains(t, "cause", k.until(chat.Failed).Parts[0].Notice.Detail, "No model is connected")
	admin.create("/api/providers", providerInput(w, "secret-key-1"))
	k.ok("POST", k.path+"/retry", nil)
	equal(t, "answer", k.until(chat.Idle).Text(), llmtest.DefaultText)
}

func TestAnEmptyOrCutAnswerSaysSo(t *testing.T) {
	t.Parallel()
	w := start(t, usual)
	w.model.Script("nothing", reply{Reasoning: "Hm."})
	w.model.Script("long", reply{Text: "It goes on and", Finish: "length"})
	k := w.user("ann").with("helper")
	equal(t, "notices", notices(k.ask("nothing")), "empty main/fake")
	equal(t, "notices", notices(k.ask("long")), "length main/fake")
	k.ask("go on")
	contains(t, "the cut answer, as history", string(w.lastRequest().Body), "It goes on and")
}

func TestP10ACutCallDoesNotRun(t *testing.T) {
	t.Parallel()
	w := start(t, usual)
	cut, limited := calls("post", key("a"), "post", key("b")), calls("post", key("c"), "post", key("d"))
	cut.Cut, limited.Finish = true, "length"
	w.model.Script("cut", cut)
	w.model.Script("limited", limited)

	k := w.user("ann").with("helper")
	equal(t, "calls that count", statuses(k.send("cut").until(chat.Failed)), "")
	answer := k.ask("limited")
	equal(t, "calls", statuses(answer), "cancelled cancelled")
	equal(t, "notices", notices(answer), "length main/fake")
	equal(t, "the next turn", k.ask("hi").Text(), llmtest.DefaultText)
	equal(t, "effects", len(w.tools.Calls()), 0)
}

func TestP5LongNamesGetAStableAliasThatEveryProviderAccepts(t *testing.T) {
	t.Parallel()
	toolkit, name := "a-toolkit-with-a-30-char-name.", "reports.quarterly.revenue.by_region.summarize"
	for _, kind := range kinds {
		t.Run(kind, func(t *testing.T) {
			w := newWorld(t, "", strings.ReplaceAll(withKind(usual, kind), "crm", toolkit), llmtest.Options{})
			w.tools.Add(name, readOnly)
			w.model.Script("go", calls("summarize", key("a")), reply{Text: "{{result}}"})
			k := w.serve().user("ann").with("helper")
			equal(t, "answer", k.ask("go").Text(), name+" a done")
			offered := fmt.Sprint(w.lastRequest().Tools)
			w.restart()
			k.ask("again")
			equal(t, "tools after a restart", fmt.Sprint(w.lastRequest().Tools), offered)
		})
	}
}

func TestP7AToolkitThatNeverAnswersIsLeftOut(t *testing.T) {
	t.Parallel()
	silent, err := net.Listen("tcp", "127.0.0.1:0") // the kernel accepts, and nobody reads
	check(t, err)
	defer func() { _ = silent.Close() }()
	w := start(t, strings.NewReplacer(
		"toolkits:\n", "toolkits:\n  - {id: mute, kind: mcp, timeout: 300ms, url: http://"+silent.Addr().String()+"}\n",
		"[crm]", "[mute, crm]",
	).Replace(usual))
	w.model.Script("go", calls("lookup", key("a")), reply{Text: "{{result}}"})
	k := w.user("ann").with("helper")
	for range 2 {
		answer := k.ask("go")
		equal(t, "answer", answer.Text(), "lookup a done")
		equal(t, "notices", notices(answer), "toolkit_skipped mute")
		contains(t, "cause", answer.Parts[0].Notice.Detail, "has not answered")
	}
}
