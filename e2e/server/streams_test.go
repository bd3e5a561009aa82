package server

import (
	"bufio"
	"context"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"github.com/parley-chat/parley/internal/api/agui"
	"github.com/parley-chat/parley/internal/chat"
	"github.com/parley-chat/parley/internal/llm/llmtest"
)

func countTo(n int) string {
	numbers := make([]string, n)
	for i := range numbers {
		numbers[i] = fmt.Sprint(i + 1)
	}
	return strings.Join(numbers, " ")
}

func (k *talk) runInput(text string) object {
	return object{"threadId": k.id, "runId": "r", "messages": []object{{"id": chat.NewID(), "role": "user", "content": text}}}
}

func (k *talk) runPath() string { return "/api/chat/" + k.agent + "/message" }

// sse decodes an AG-UI stream, and gives its text and its last event.
func sse(t *testing.T, body string) (text string, end agui.AGUIEvent) {
	t.Helper()
	for line := range strings.Lines(body) {
		if data, ok := strings.CutPrefix(line, "data: "); ok {
			end = agui.AGUIEvent{}
			check(t, json.Unmarshal([]byte(data), &end))
			if end.Type == "TEXT_MESSAGE_CONTENT" {
				text += end.Delta
			}
		}
	}
	return text, end
}

func TestS1WhoeverJoinsAStreamGetsEveryWordOnce(t *testing.T) {
	onBoth(t, func(t *testing.T, w *world, c *client) {
		w.model.Script("count", reply{Text: countTo(200), DelayMs: 10})
		k := c.with("helper")
		ctx, leave := context.WithCancel(t.Context())
		resp, err := c.open(ctx, "POST", k.runPath(), k.runInput("count"))
		check(t, err)
		leave()
		_ = resp.Body.Close()

		var tabs []*tab
		for _, n := range []int{1, 30, 80, 130} {
			k.when("it has counted on", func(m chat.Message) bool { return strings.HasPrefix(m.Text(), countTo(n)) })
			tabs = append(tabs, c.watch(k.id))
		}
		text, end := sse(t, k.ok("GET", k.path+"/stream", nil).body)
		equal(t, "attached text", text, countTo(200))
		equal(t, "last event", end.Type, "RUN_FINISHED")
		for _, b := range tabs {
			b.until(func(e chat.Event) bool {
				if e.Type == chat.EditEvent && !strings.HasPrefix(countTo(200), last(b.view).Text()) {
					t.Fatalf("a tab has %q", last(b.view).Text())
				}
				return b.view.Status == chat.Idle
			})
			equal(t, "a tab's text", last(b.view).Text(), countTo(200))
		}
	})
}

func TestS4StopClosesTheUpstreamConnectionAndStopsTools(t *testing.T) {
	onBoth(t, func(t *testing.T, w *world, c *client) {
		w.model.Script("endless", calls("lookup", key("a")), reply{Text: "On and", Endless: true, DelayMs: 5})
		w.model.Script("silent", reply{SilenceMs: 600000})
		w.model.Script("tool", calls("lookup", `{"key":"b","sleepMs":600000}`))
		k := c.with("helper").send("endless")
		k.when("it streams", func(m chat.Message) bool { return m.Text() != "" })
		k.ok("POST", k.path+"/stop", nil)
		stopped := k.until(chat.Interrupted)
		equal(t, "the finished step", statuses(stopped), "completed")
		contains(t, "the partial text", stopped.Parts[2].Text, "On")
		eventually(t, "the model is let go", func() bool { return w.model.Active() == 0 })

		// A silent model gives the worker no write at which to see the flag.
		k.send("silent")
		eventually(t, "the model is asked", func() bool { return w.model.Active() == 1 })
		k.ok("POST", k.path+"/stop", nil)
		eventually(t, "the model is let go", func() bool { return w.model.Active() == 0 })
		k.until(chat.Interrupted)

		k.send("tool")
		eventually(t, "the tool runs", func() bool { return w.tools.Calls()["lookup b"] == 1 })
		k.ok("POST", k.path+"/stop", nil)
		eventually(t, "the tool is cancelled", func() bool { return w.tools.Cancelled() == 1 })
	})
}

func TestS5ASilentStreamIsFlushedUnbufferedAndKeptAlive(t *testing.T) {
	t.Parallel()
	w := start(t, usual)
	w.model.Script("think", reply{SilenceMs: 90000})
	k := w.user("ann").with("helper")
	resp, err := k.open(t.Context(), "POST", k.runPath(), k.runInput("think"))
	check(t, err)
	defer func() { _ = resp.Body.Close() }()
	b := k.watch(k.id)
	equal(t, "X-Accel-Buffering", resp.Header.Get("X-Accel-Buffering"), "no")
	lines := bufio.NewScanner(resp.Body)
	for _, want := range []string{"RUN_STARTED", "", ": heartbeat"} {
		lines.Scan()
		contains(t, "line", lines.Text(), want)
	}
	b.until(func(e chat.Event) bool { return e.Type == chat.PingEvent })
}

func TestAGUIRefusesWhatItCannotHonour(t *testing.T) {
	t.Parallel()
	w := start(t, usual)
	w.model.Script("go", calls("send", key("a")))
	k := w.user("ann").with("helper")
	_, end := sse(t, k.ok("POST", k.runPath(), k.runInput("go")).body)
	resume := func(id string, payload any) object {
		return object{"threadId": k.id, "resume": []object{{"interruptId": id, "status": "resolved", "payload": payload}}}
	}
	pause := end.Outcome.Interrupts[0].ID
	contains(t, "no verdict", k.refused(422, "POST", k.runPath(), resume(pause, object{})), "approved")
	contains(t, "edited", k.refused(422, "POST", k.runPath(), resume(pause, object{"approved": true, "editedArgs": object{}})), "missing properties")
	k.refused(404, "POST", k.runPath(), resume("other", object{"approved": true}))
	contains(t, "nothing new", k.refused(422, "POST", k.runPath(), object{"threadId": k.id}), "nothing to answer")
	image := object{"threadId": k.id, "messages": []object{{"id": "1", "role": "user", "content": []object{{"type": "image"}}}}}
	contains(t, "an image", k.refused(422, "POST", k.runPath(), image), `"image"`)
	equal(t, "calls", statuses(k.until(chat.Waiting)), "waiting")

	// A thread's name is each user's own.
	k.id = "support"
	mine, theirs := k.ok("POST", k.runPath(), k.runInput("hi")), w.user("bob").ok("POST", k.runPath(), k.runInput("hi"))
	again := k.ok("POST", k.runPath(), k.runInput("hi"))
	const header = "X-Parley-Conversation"
	equal(t, "the same thread again", again.Header.Get(header), mine.Header.Get(header))
	equal(t, "another user's is the same", theirs.Header.Get(header) == mine.Header.Get(header), false)
}

// Whatever a user does, in whatever order, a tab that only follows events ends
// up with what is stored, and the rules hold.
func TestRandomUseKeepsTheRules(t *testing.T) {
	onBoth(t, func(t *testing.T, w *world, c *client) {
		w.model.Respond(func(r llmtest.Request) reply {
			word := strings.Fields(r.Question())[0]
			switch id := fmt.Sprint(word, "-", r.Step()); r.Step() {
			case 0:
				return calls("post", `{"key":"`+id+`","sleepMs":10}`, "send", key(id), "lookup", key(id))
			case 1:
				return calls("post", key(id))
			}
			return reply{Reasoning: "So.", Text: countTo(8), DelayMs: 2}
		})
		for seed := range uint64(12) {
			random := rand.New(rand.NewPCG(seed, 1))
			sent := []string{fmt.Sprintf("s%dm0", seed)}
			k := c.with("helper").send(sent[0] + " .")
			b := c.watch(k.id)
			approved := map[string]bool{}
			answerOne := func(verdict bool) {
				for _, p := range last(k.view()).Parts {
					if p.Call != nil && p.Call.Pause != nil {
						if k.do("POST", k.pausePath(p.Call), chat.Answer{Approved: verdict}).StatusCode == 204 && verdict {
							approved[p.Text] = true
						}
						return
					}
				}
			}
			for range 25 {
				time.Sleep(time.Duration(random.IntN(15)) * time.Millisecond)
				switch n := random.IntN(10); {
				case n < 2:
					sent = append(sent, fmt.Sprintf("s%dm%d", seed, len(sent)))
					k.send(sent[len(sent)-1] + " .")
				case n == 2:
					k.ok("POST", k.path+"/stop", nil)
				case n == 3:
					k.do("POST", k.path+"/retry", nil)
				default:
					answerOne(n > 4)
				}
			}
			eventually(t, "it is over", func() bool {
				answerOne(true)
				return !k.view().Status.Busy()
			})

			v := k.view()
			b.until(func(chat.Event) bool { return b.view.Version == v.Version })
			stored, _ := json.Marshal(v)
			followed, _ := json.Marshal(b.view)
			equal(t, fmt.Sprint("seed ", seed, ": the tab"), string(followed), string(stored))
			var asked []string
			for _, m := range v.Messages {
				if m.Role == chat.User {
					asked = append(asked, strings.Fields(m.Text())[0])
				}
				for _, p := range m.Parts {
					if p.Unsettled() || m.Status.Open() {
						t.Fatalf("seed %d: something is left open in %s", seed, stored)
					}
					if p.Call != nil && p.Call.Tool == "send" && p.Call.Status == chat.CallCompleted && !approved[p.Text] {
						t.Fatalf("seed %d: send %s ran unapproved", seed, p.Text)
					}
				}
			}
			equal(t, fmt.Sprint("seed ", seed, ": messages"), fmt.Sprint(asked), fmt.Sprint(sent))
		}
		for call, count := range w.tools.Calls() {
			if count > 1 && !strings.HasPrefix(call, "lookup") {
				t.Errorf("%s had its effect %d times", call, count)
			}
		}
	})
}

func TestARepeatedRequestIsReplayedAlsoAfterToolsWereUsed(t *testing.T) {
	t.Parallel()
	w := start(t, usual)
	k := w.user("ann").with("helper")
	k.ask("earlier")
	input := k.runInput("hi")
	input["messages"] = append([]object{{"id": "t", "role": "tool", "toolCallId": "old", "content": "x"}, {"id": "a", "role": "assistant"}}, input["messages"].([]object)...)
	for range 2 {
		text, _ := sse(t, k.ok("POST", k.runPath(), input).body)
		equal(t, "text", text, llmtest.DefaultText)
	}
	equal(t, "requests", len(w.model.Requests()), 2)
}
