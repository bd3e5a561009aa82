package server

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/parley-chat/parley/internal/chat"
	"github.com/parley-chat/parley/internal/llm/llmtest"
	"github.com/parley-chat/parley/internal/store/storetest"
)

// crashWorld's model answers "work NAME" with three steps of tools, each call
// with a key of its own, and "offer NAME" with a call that needs approval.
func crashWorld(t *testing.T, url string) *world {
	w := newWorld(t, url, usual, llmtest.Options{})
	w.model.Respond(func(r llmtest.Request) reply {
		words := strings.Fields(r.Question())
		slow := func(n string) string { return `{"key":"` + words[1] + n + `","sleepMs":8}` }
		steps := map[string][]reply{
			"work":  {calls("lookup", slow("a"), "post", slow("b")), calls("send", slow("c")), calls("put", slow("d"), "post", slow("e"))},
			"offer": {calls("send", slow("f"))},
		}[words[0]]
		if r.Step() < len(steps) {
			return steps[r.Step()]
		}
		return reply{Reasoning: "All done.", Text: "Finished " + words[1], DelayMs: 2}
	})
	return w
}

// survivor is a user whose server may die at any moment. They repeat a request
// until it is acknowledged, and never again after that.
type survivor struct {
	*talk
	name     string
	sent     []string
	approved map[string]bool // by pause
}

func (s *survivor) persist(method, path string, body any) (r response) {
	eventually(s.t, "the server answers", func() bool {
		var err error
		r, err = s.try(method, path, body)
		return err == nil
	})
	if r.StatusCode/100 != 2 {
		s.t.Errorf("%s: %s %s: %d %s", s.name, method, path, r.StatusCode, r.body)
	}
	return r
}

func (s *survivor) say(verb string) {
	s.sent = append(s.sent, verb+" "+s.name+" .")
	s.persist("POST", s.path+"/messages", s.message(s.sent[len(s.sent)-1]))
}

func (s *survivor) rest() (v chat.View) {
	eventually(s.t, s.name+" rests", func() bool {
		v = decode[chat.View](s.client, s.persist("GET", s.path, nil))
		return v.Status != chat.Running
	})
	return v
}

// live goes through tools, approvals, a cancelled approval and the queue, and checks what came of it.
func (s *survivor) live() {
	t := s.t
	s.say("work")
	for v := s.rest(); v.Status == chat.Waiting; v = s.rest() {
		for _, call := range callsOf(last(v)) {
			if call.Pause == nil {
				continue
			}
			if s.approved[call.ID] {
				t.Errorf("%s: an acknowledged approval was asked for again", s.name)
				return
			}
			s.persist("POST", s.pausePath(call), chat.Answer{Approved: true})
			s.approved[call.ID] = true
		}
	}
	s.say("offer")
	s.rest()
	s.say("finish")
	v := s.rest()

	stored, _ := json.Marshal(v)
	want := []string{s.sent[0], "Finished " + s.name, s.sent[1], "", s.sent[2], "Finished " + s.name}
	if v.Status != chat.Idle || story(v) != strings.Join(want, "|") || len(callsOf(v.Messages[1])) != 5 {
		t.Errorf("%s: the conversation is not as scripted: %s", s.name, stored)
		return
	}
	effects := s.tools.Calls()
	for i, call := range append(callsOf(v.Messages[1]), callsOf(v.Messages[3])...) {
		count := effects[call.Tool+" "+s.name+string(rune('a'+i))]
		var right bool
		switch {
		case i == 5:
			right = call.Status == chat.CallCancelled && count == 0
		case call.Tool == "lookup" || call.Tool == "put":
			right = call.Status == chat.CallCompleted && count >= 1
		default:
			right = call.Status == chat.CallCompleted && count == 1 || call.Status == chat.CallUnknown && count <= 1
		}
		if !right {
			t.Errorf("%s: call %d, %s, is %s and had its effect %d times: %s", s.name, i, call.Tool, call.Status, count, stored)
		}
	}
}

// endure has users live while p runs, and starts another server if it dies.
// It gives the server that is left.
func (w *world) endure(p *process, name string, users int) *process {
	var living sync.WaitGroup
	for i := range users {
		s := &survivor{talk: w.user("ann").with("helper"), name: fmt.Sprint(name, "u", i), approved: map[string]bool{}}
		living.Go(s.live)
	}
	done := make(chan struct{})
	go func() {
		living.Wait()
		close(done)
	}()
	select {
	case <-done:
	case <-p.exited:
		p = w.launch()
		<-done
	}
	return p
}

func TestKilledAtEachCommitBoundaryNothingIsLostOrRepeated(t *testing.T) {
	t.Parallel()
	storetest.Both(t, func(t *testing.T, url string) {
		t.Parallel()
		w := crashWorld(t, url)
		w.launch().kill()
		for boundary := 1; !t.Failed(); boundary++ {
			doomed := w.launch(fmt.Sprint("PARLEY_CRASH_AT=", boundary))
			left := w.endure(doomed, fmt.Sprint("b", boundary), 1)
			left.kill()
			if left == doomed { // there is no such boundary
				if boundary < 40 {
					t.Fatalf("the server outlived boundary %d; it should pass more", boundary)
				}
				t.Logf("killed at %d boundaries", boundary-1)
				return
			}
		}
	})
}

func TestKilledAtRandomNothingIsLostOrRepeated(t *testing.T) {
	t.Parallel()
	storetest.Both(t, func(t *testing.T, url string) {
		t.Parallel()
		w := crashWorld(t, url)
		random := rand.New(rand.NewPCG(2, 7))
		p := w.launch()
		want := map[bool]int{true: 100, false: 25}[url == ""]
		// A moment is chosen within the time that an undisturbed round takes, so that it falls inside runs on any machine.
		began := time.Now()
		w.endure(p, "warm", 3)
		span := time.Since(began)
		for round, kills := 0, 0; kills < want && !t.Failed(); round++ {
			doomed := p
			timer := time.AfterFunc(time.Duration(random.Float64()*float64(span)), doomed.kill)
			began = time.Now()
			p = w.endure(doomed, fmt.Sprint("r", round), 3)
			switch {
			case p != doomed:
				kills++
			case timer.Stop():
				span = time.Since(began)
			default: // it struck just after the last run
				<-doomed.exited
				p = w.launch()
			}
		}
	})
}

func TestS2KilledMidAnswerThePartialIsKeptAndTheRunFinishes(t *testing.T) {
	t.Parallel()
	w := newWorld(t, "", usual, llmtest.Options{})
	w.model.Script("count", reply{Text: countTo(100000), DelayMs: 10, Times: 1, Then: &reply{Text: "Counted."}})
	p := w.launch()
	k := w.user("ann").with("helper").send("count")
	before := k.when("it streams", func(m chat.Message) bool { return strings.HasPrefix(m.Text(), countTo(20)) })
	// Text is stored within a second, and at this pace 300 more words take three.
	k.when("it has streamed on", func(m chat.Message) bool { return len(m.Text()) > len(before.Text())+len(countTo(300)) })
	p.kill()

	w.launch()
	after := k.until(chat.Idle)
	equal(t, "the same message", after.ID, before.ID)
	equal(t, "the partial text is kept", after.Parts[0].Abandoned && strings.HasPrefix(after.Parts[0].Text, before.Text()), true)
	equal(t, "notices", notices(after), "restart")
	equal(t, "answer", after.Text(), "Counted.")
	equal(t, "messages in the second request", len(w.lastRequest().Messages), 1)
}

func TestARunThatCrashesThreeTimesWithoutProgressFails(t *testing.T) {
	t.Parallel()
	w := newWorld(t, "", usual, llmtest.Options{})
	w.model.Script("go", reply{SilenceMs: 600000, Times: 3, Then: &reply{Text: "At last."}})
	p := w.launch()
	k := w.user("ann").with("helper").send("go")
	for asked := 1; asked <= 3; asked++ {
		eventually(t, "the model is asked", func() bool { return len(w.model.Requests()) == asked })
		p.kill()
		p = w.launch()
	}
	contains(t, "cause", k.until(chat.Failed).Parts[0].Notice.Detail, "3 times")
	k.ok("POST", k.path+"/retry", nil)
	equal(t, "answer", k.until(chat.Idle).Text(), "At last.")
}

func TestAGracefulShutdownLetsToolsFinishAndLosesNothing(t *testing.T) {
	t.Parallel()
	w := newWorld(t, "", usual, llmtest.Options{})
	w.model.Script("tool", calls("post", `{"key":"a","sleepMs":1000}`), reply{Text: "{{result}}"})
	w.model.Script("talk", reply{Text: countTo(100000), DelayMs: 5, Times: 4, Then: &reply{Text: "Counted."}})
	p := w.launch()
	c := w.user("ann")
	talking, working := c.with("helper").send("talk"), c.with("helper")
	for restart := range 4 { // more often than a run may crash
		seen := talking.when("it streams", func(m chat.Message) bool { return m.Text() != "" })
		if restart == 0 {
			working.send("tool")
			eventually(t, "the tool runs", func() bool { return w.tools.Calls()["post a"] == 1 })
		}
		check(t, p.Process.Signal(syscall.SIGTERM))
		<-p.exited
		equal(t, "exit code", p.ProcessState.ExitCode(), 0)
		p = w.launch()
		kept := talking.when("it is taken up", func(m chat.Message) bool { return strings.Count(notices(m), "restart") > restart })
		contains(t, "the text that was seen", kept.Parts[2*restart].Text, seen.Text())
	}
	equal(t, "answer", talking.until(chat.Idle).Text(), "Counted.")
	equal(t, "answer", working.until(chat.Idle).Text(), "post a done")
	equal(t, "effects", w.tools.Calls()["post a"], 1)
}
