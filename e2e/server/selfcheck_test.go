package server

import (
	"fmt"
	"strings"
	"testing"

	"github.com/parley-chat/parley/internal/chat"
	"github.com/parley-chat/parley/internal/inspect"
	"github.com/parley-chat/parley/internal/llm/llmtest"
)

const checking = usual + `  - {id: careful, toolkits: [crm], self_check: {enabled: true, required_tools: [lookup]}}
  - {id: judged, turn_summary: true, self_check: {enabled: true, rounds: 1, judge: main/fake}}
`

func checks(m chat.Message) string {
	var all []string
	for _, p := range m.Parts {
		if p.Check != nil {
			all = append(all, string(p.Check.Status))
		} else if p.Call != nil && p.Call.Check != nil {
			all = append(all, "call "+string(p.Call.Check.Status))
		}
	}
	return strings.Join(all, ", ")
}

func TestAFailedSelfCheckIsRepairedWithEveryKindOfModel(t *testing.T) {
	t.Parallel()
	for _, kind := range []string{"openai-chat", "openai-responses", "anthropic", "gemini", "ollama"} {
		w := start(t, withKind(checking, kind))
		w.model.Script("go", reply{Reasoning: "Easy.", Text: "Dear [Your Name], hello."})
		w.model.Script("<self-check>", calls("lookup", `{"key":"a","fail":true}`), calls("lookup", key("a")), reply{Text: "Dear Ann, hello."})
		k := w.user("ann").with("careful")
		answer := k.ask("go")
		equal(t, kind, checks(answer), "correcting, call correcting, passed")
		equal(t, "the draft is no part of the answer", answer.Text(), "Dear Ann, hello.")
		for _, told := range []string{"Dear [Your Name], hello.", "placeholder", "required tool `lookup`", "Self-check: The call failed."} {
			contains(t, "what the model was shown", w.lastBody(), told)
		}
		k.agent = "assistant"
		k.ask("thanks")
		for _, r := range w.model.Requests() {
			equal(t, kind+" refused a request", r.Rejected, false)
		}
	}
}

func TestAfterTwoRepairsTheAnswerSaysWhatFailed(t *testing.T) {
	t.Parallel()
	w := start(t, checking)
	answer := w.user("ann").with("careful").ask("go")
	equal(t, "checks", checks(answer), "correcting, correcting, failed")
	equal(t, "answer", answer.Text(), llmtest.DefaultText+"\n\n**This answer did not pass its self-check.** The required tool `lookup` was not called.")
	equal(t, "model calls", len(w.model.Requests()), 3)
}

func TestAJudgeGivesAScoreButNotItsReasoning(t *testing.T) {
	t.Parallel()
	w := start(t, checking)
	w.model.Respond(func(r llmtest.Request) reply {
		switch {
		case strings.HasPrefix(r.System, "You summarise"):
			return reply{Text: "A haiku was written."}
		case !strings.HasPrefix(r.System, "You check") && strings.Contains(r.Question(), "Use three lines."):
			return reply{Text: "Three lines."}
		case !strings.HasPrefix(r.System, "You check"):
			return reply{Text: "One line."}
		case strings.Contains(r.Question(), "garble"):
			return reply{Text: "Looks fine."}
		}
		good := strings.Contains(r.Question(), "Three lines.")
		return reply{Reasoning: "Private musing.", Text: fmt.Sprintf("More musing {x}.\n```json\n"+
			`{"why":"Yet more musing","score":70,"goal":true,"evidence":true,"format":%t,"suggestions":["Use three lines."]}`+"\n```", good)}
	})
	k := w.user("ann").with("judged")
	answer := k.ask("A haiku")
	equal(t, "checks", checks(answer), "correcting, passed")
	n := len(answer.Parts)
	equal(t, "score", *answer.Parts[n-2].Check.Score, 70)
	equal(t, "the turn's summary", answer.Parts[n-1].Text, "A haiku was written.")
	lacks(t, "the conversation", k.ok("GET", k.path, nil).body, "musing")
	equal(t, "a judge that makes no sense", checks(k.ask("garble")), "needs_attention")
}

func TestOnlyAnAgentsEditorsSeeWhatWasSent(t *testing.T) {
	t.Parallel()
	w := start(t, strings.Replace(usual, "128000}", "128000, prices: {input: 1000000, output: 2000000}}", 1))
	admin := w.user("admin")
	id := admin.create("/api/agents", agentInput(object{"instructions": "The password is swordfish.", "toolkits": []string{"crm/lookup"}, "shared": true}))
	w.model.Script("go", calls("lookup", key("a")), reply{Text: "Done."})
	k := admin.with(id)
	k.ask("first")
	answer := k.ask("go")
	step := answer.Parts[len(answer.Parts)-1].Done
	equal(t, "cost", *step.Cost, float64(step.Usage.Input+2*step.Usage.Output))

	sent := k.path + "/messages/" + answer.ID + "/sent"
	contains(t, "steps", k.ok("GET", sent, nil).body, `"items":[1,2]`)
	got, want := decode[inspect.SentRequest](admin, k.ok("GET", sent+"/2", nil)), w.lastRequest()
	equal(t, "request", fmt.Sprint(got.System, len(got.Messages), len(got.Tools), got.Messages[3].Parts[0].Result), fmt.Sprint(want.System, len(want.Messages), 1, "lookup a done"))

	theirs := w.user("bob").with(id)
	sent = theirs.path + "/messages/" + theirs.ask("go").ID + "/sent"
	contains(t, "a user's steps", theirs.ok("GET", sent, nil).body, `"items":[]`)
	theirs.refused(404, "GET", sent+"/1", nil)
}

func TestASelfCheckDoesNotArgueWithADenial(t *testing.T) {
	t.Parallel()
	w := start(t, strings.Replace(checking, "[lookup]", "[send]", 1))
	w.model.Script("go", calls("send", key("a")), reply{Text: "I did not send it."})
	equal(t, "checks", checks(w.user("ann").with("careful").send("go").reply(object{"approved": false}).until(chat.Idle)), "passed")
}
