package server

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/parley-chat/parley/internal/chat"
	"github.com/parley-chat/parley/internal/llm/llmtest"
)

func TestAChangeWaitsForApprovalThroughARestartAndRunsOnce(t *testing.T) {
	onBoth(t, func(t *testing.T, w *world, c *client) {
		w.model.Script("go", calls("send", key("a"), "lookup", key("b"), "put", key("c")), calls("send", key("a")), reply{Text: "Done."})
		k := c.with("helper").send("go")
		waiting := k.until(chat.Waiting)
		equal(t, "calls", statuses(waiting), "waiting completed waiting")
		equal(t, "effects", fmt.Sprint(w.tools.Calls()), "map[lookup b:1]")
		w.restart()

		send, put := callsOf(waiting)[0], callsOf(waiting)[2]
		var clicks sync.WaitGroup
		for range 5 {
			clicks.Go(func() { k.answer(send, true) })
		}
		clicks.Wait()
		equal(t, "calls", statuses(k.until(chat.Waiting)), "completed completed waiting")
		k.refused(409, "POST", k.pausePath(send), chat.Answer{Approved: false})

		k.ok("POST", k.pausePath(put), chat.Answer{Text: "Not today."})
		again := k.until(chat.Waiting)
		equal(t, "the same call again asks again", statuses(again), "completed completed denied waiting")
		contains(t, "what the model was told", w.lastRequest().Messages[1].Calls[2].Result, "Not today.")
		k.answer(send, true)
		equal(t, "calls after the used approval is sent again", statuses(k.until(chat.Waiting)), "completed completed denied waiting")
		equal(t, "effects", fmt.Sprint(w.tools.Calls()), "map[lookup b:1 send a:1]")
	})
}

func TestStopOrANewMessageCancelsAnApproval(t *testing.T) {
	onBoth(t, func(t *testing.T, w *world, c *client) {
		w.model.Script("go", calls("send", key("a")))
		for name, cancel := range map[string]func(*talk){
			"stop":                       func(k *talk) { k.ok("POST", k.path+"/stop", nil); k.until(chat.Interrupted) },
			"a message":                  func(k *talk) { k.ask("never mind") },
			"a message to another agent": func(k *talk) { k.agent = "assistant"; k.ask("never mind") },
		} {
			k := c.with("helper").send("go")
			call := callsOf(k.until(chat.Waiting))[0]
			cancel(k)
			equal(t, "the call after "+name, statuses(k.view().Messages[1]), "cancelled")
			k.refused(409, "POST", k.pausePath(call), chat.Answer{Approved: true})
		}
		equal(t, "effects", len(w.tools.Calls()), 0)
	})
}

func TestRepeatingACallWithAnUnknownOutcomeAsksEvenIfPreapproved(t *testing.T) {
	t.Parallel()
	w := start(t, strings.Replace(usual, "url: $TOOLS", "url: $TOOLS, timeout: 2s", 1))
	w.model.Script("go", calls("post", `{"key":"a","sleepMs":600000}`), calls("post", key("a")), reply{Text: "Left it."})
	k := w.user("ann").with("helper").send("go")
	waiting := k.until(chat.Waiting)
	equal(t, "calls", statuses(waiting), "unknown waiting")
	equal(t, "the card warns", callsOf(waiting)[1].Pause.Repeat, true)
	k.answer(callsOf(waiting)[1], false).until(chat.Idle)

	w.model.Script("other", calls("post", key("b")), calls("post", `{ "sleepMs": 600000, "key": "a" }`))
	equal(t, "in a later turn, another call and then the same", statuses(k.send("other").until(chat.Waiting)), "completed waiting")
	equal(t, "effects", fmt.Sprint(w.tools.Calls()), "map[post a:1 post b:1]")
}

func TestAMessageSentDuringARunJoinsAtTheNextStepOrStartsTheNextRun(t *testing.T) {
	onBoth(t, func(t *testing.T, w *world, c *client) {
		proceed := make(chan struct{})
		w.model.Respond(func(r llmtest.Request) reply {
			if strings.HasPrefix(r.Question(), "first") {
				<-proceed
				return calls("lookup", key("a"))
			}
			return reply{Text: "Noted."}
		})
		k := c.with("helper").send("first").send("second").send("third")
		k.agent = "assistant"
		k.send("fourth")
		equal(t, "queued", len(k.view().Queued), 3)
		close(proceed)
		k.until(chat.Idle)

		var told []string
		m := k.view().Messages
		for i := range m {
			told = append(told, m[i].Text()+statuses(m[i]))
			if i > 0 {
				equal(t, "parent", m[i].ParentID, m[i-1].ID)
			}
		}
		equal(t, "branch", strings.Join(told, "|"), "first|completed|second|third|Noted.|fourth|Noted.")
		equal(t, "the same agent joins the run", m[4].RunID, m[1].RunID)
		equal(t, "another agent gets its own", m[6].RunID != m[1].RunID && m[6].AuthorID == "assistant", true)
	})
}

func TestARunKeepsTheVersionOfTheAgentThatItStartedWith(t *testing.T) {
	t.Parallel()
	w := start(t, usual)
	w.model.Script("go", calls("send", key("a")), reply{Text: "Done."})
	c := w.user("ann")
	id := c.create("/api/agents", agentInput(object{"instructions": "Version one.", "toolkits": []string{"crm"}}))
	k := c.with(id).send("go")
	waiting := k.until(chat.Waiting)
	c.ok("PUT", "/api/agents/"+id, agentInput(object{"instructions": "Version two."}))
	equal(t, "calls", statuses(k.answer(callsOf(waiting)[0], true).until(chat.Idle)), "completed")
	equal(t, "instructions", w.lastRequest().System, "Version one.")
	k.ask("again")
	equal(t, "instructions", w.lastRequest().System, "Version two.")
}

func TestTheTourDrivesTheRealLoopWithNoModel(t *testing.T) {
	t.Parallel()
	k := start(t, proxyAuth).user("ann").with("tour").send("Show me around")
	waiting := k.until(chat.Waiting)
	equal(t, "first part", waiting.Parts[0].Type, chat.ReasoningPart)
	equal(t, "calls", statuses(waiting), "completed waiting")
	contains(t, "answer", k.answer(callsOf(waiting)[1], true).until(chat.Idle).Text(), "You approved")
	equal(t, "title", k.view().Title, "My first approval")
}

func TestAMessageSentJustBeforeAnApprovalCancelsItToo(t *testing.T) {
	t.Parallel()
	w := start(t, usual)
	proceed := make(chan struct{})
	w.model.Respond(func(r llmtest.Request) reply {
		if strings.HasPrefix(r.Question(), "go") {
			<-proceed
			return calls("send", key("a"))
		}
		return reply{Text: "Then not."}
	})
	k := w.user("ann").with("helper").send("go").send("no, wait")
	close(proceed)
	equal(t, "answer", k.until(chat.Idle).Text(), "Then not.")
	equal(t, "the call", statuses(k.view().Messages[1]), "cancelled")
}

func TestAnApprovalOutlastsAToolkitThatIsAwayButNotOneThatMoves(t *testing.T) {
	t.Parallel()
	w := start(t, usual)
	var away atomic.Bool
	front := httptest.NewServer(http.HandlerFunc(func(rw http.ResponseWriter, r *http.Request) {
		if away.Load() {
			rw.WriteHeader(http.StatusServiceUnavailable)
			return
		}
		w.tools.ServeHTTP(rw, r)
	}))
	t.Cleanup(func() { _ = front.Config.Close() })
	admin := w.user("admin")
	toolkit := admin.create("/api/toolkits", toolkitInput(front.URL, "token"))
	w.model.Script("go", calls("send", key("a"), "send", key("b"), "send", key("c")), reply{Text: "Done."})
	k := admin.with(admin.create("/api/agents", agentInput(object{"toolkits": []string{toolkit}}))).send("go")
	asked := callsOf(k.until(chat.Waiting))

	away.Store(true)
	w.restart()
	k.answer(asked[0], true).until(chat.Waiting)
	waiting := k.answer(asked[1], false).until(chat.Waiting)
	equal(t, "calls", statuses(waiting), "waiting denied waiting")
	equal(t, "notices", notices(waiting), "toolkit_skipped Sales")
	away.Store(false)
	equal(t, "calls", statuses(k.answer(callsOf(waiting)[0], true).until(chat.Waiting)), "completed denied waiting")

	admin.ok("PUT", "/api/toolkits/"+toolkit, toolkitInput(w.tools.URL, "token"))
	again := k.answer(asked[2], true).until(chat.Waiting)
	equal(t, "effects before it is asked about the new address", fmt.Sprint(w.tools.Calls()), "map[send a:1]")
	equal(t, "calls", statuses(k.answer(callsOf(again)[2], true).until(chat.Idle)), "completed denied completed")
}
