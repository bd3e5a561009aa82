package server

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/parley-chat/parley/internal/chat"
	"github.com/parley-chat/parley/internal/llm/llmtest"
)

// kinds has a provider for each wire format.
var kinds = []string{"openai-chat", "openai-responses", "anthropic", "gemini", "ollama"}

var readOnly = &sdk.ToolAnnotations{ReadOnlyHint: true}

func withKind(conf, kind string) string {
	if !strings.HasPrefix(kind, "openai") {
		conf = strings.Replace(conf, "$MODEL/v1", "$MODEL", 1)
	}
	return strings.Replace(conf, "kind: openai-chat", "kind: "+kind, 1)
}

func withWindow(conf string, tokens int) string {
	return strings.Replace(conf, "128000", fmt.Sprint(tokens), 1)
}

// The fake model fails a test whose request has a call without its result.
func TestP1EveryCallHasAResultWhateverHappened(t *testing.T) {
	t.Parallel()
	for _, kind := range kinds {
		t.Run(kind, func(t *testing.T) {
			w := newWorld(t, "", withKind(usual, kind), llmtest.Options{}).serve()
			w.model.Script("two", calls("lookup", key("quick"), "post", `{"key":"slow","sleepMs":600000}`))
			w.model.Script("deny", calls("send", key("a")), reply{Text: "Then not."})
			w.model.Script("ignore", calls("send", key("b")))
			k := w.user("ann").with("helper").send("two")
			k.when("one call is done", func(m chat.Message) bool { return statuses(m) == "completed running" })
			k.ok("POST", k.path+"/stop", nil)
			equal(t, "calls", statuses(k.until(chat.Interrupted)), "completed unknown")

			k.answer(callsOf(k.send("deny").until(chat.Waiting))[0], false).until(chat.Idle)
			k.send("ignore").until(chat.Waiting)
			equal(t, "answer", k.ask("hi").Text(), llmtest.DefaultText)
			var results []string
			for _, m := range w.lastRequest().Messages {
				for _, c := range m.Calls {
					results = append(results, c.Result)
				}
			}
			equal(t, "results", len(results), 4)
			for i, want := range []string{"lookup quick done", "outcome is unknown", "denied", "went on without answering"} {
				contains(t, "result", results[i], want)
			}
		})
	}
}

func TestP2OpaqueReasoningGoesBackOnlyToItsProvider(t *testing.T) {
	t.Parallel()
	for _, kind := range kinds[:4] {
		t.Run(kind, func(t *testing.T) {
			other := llmtest.Start(t, llmtest.Options{})
			conf := strings.Replace(withKind(usual, kind), "id: fake,", "id: fake, reasoning: true,", 1)
			conf = strings.Replace(conf, "toolkits:\n", "  - {id: other, kind: anthropic, base_url: "+other.URL+", models: [{id: fake}]}\ntoolkits:\n", 1)
			w := newWorld(t, "", conf, llmtest.Options{RequiresSignature: true}).serve()
			signed := calls("send", key("a"))
			signed.Reasoning = "I should send it."
			w.model.Script("go", signed, reply{Text: "Sent."})
			k := w.user("ann").with("helper").send("go")
			b := k.watch(k.id)
			waiting := k.until(chat.Waiting)
			b.until(func(chat.Event) bool { return b.view.Status == chat.Waiting })
			lacks(t, "what clients get", k.ok("GET", k.path, nil).body+strings.Join(b.frames, ""), "opaque")

			w.restart()
			equal(t, "answer", k.answer(callsOf(waiting)[0], true).until(chat.Idle).Text(), "Sent.")
			equal(t, "requests", len(w.model.Requests()), 2)
			equal(t, "it came back signed", w.lastRequest().Messages[1].Signed, true)

			switched := k.message("and you?")
			switched["model"] = "other/fake"
			k.ok("POST", k.path+"/messages", switched)
			k.until(chat.Idle)
			equal(t, "requests to the other provider", len(other.Requests()), 1)
			lacks(t, "the other provider's request", string(other.Requests()[0].Body), "signature")

			// Other instructions are another history, to which the value is not bound.
			w.config = strings.Replace(w.config, "Be brief.", "Be long.", 1)
			w.restart()
			k.ask("once more")
			req := w.lastRequest()
			standIn := strings.Contains(string(req.Body), "skip_thought_signature_validator") // Gemini's, for a step without one
			equal(t, "it came back signed", req.Messages[1].Signed && !standIn, false)
		})
	}
}

func TestP3SwitchingBetweenProvidersThatRequireAndForbidReasoningContent(t *testing.T) {
	t.Parallel()
	forbids := llmtest.Start(t, llmtest.Options{ForbidsReasoningContent: true})
	conf := strings.Replace(usual, "toolkits:\n", "  - {id: other, kind: openai-chat, base_url: "+forbids.URL+"/v1, models: [{id: fake}]}\ntoolkits:\n", 1)
	w := newWorld(t, "", conf, llmtest.Options{RequiresReasoningContent: true}).serve()
	thinking := calls("lookup", key("a"))
	thinking.Reasoning = "Look it up."
	w.model.Script("go", thinking, reply{Text: "From main."})
	forbids.Script("go", thinking, reply{Text: "From other."})
	k := w.user("ann").with("helper")
	for _, provider := range []string{"main", "other", "main", "other"} {
		m := k.message("go")
		m["model"] = provider + "/fake"
		k.ok("POST", k.path+"/messages", m)
		equal(t, "answer", k.until(chat.Idle).Text(), "From "+provider+".")
	}
}

var readOn = regexp.MustCompile(`read_result with (\{.*\})\.\]$`)

func TestP6AHugeResultInATinyWindowIsShortenedAndCanBePaged(t *testing.T) {
	t.Parallel()
	conf := strings.Replace(withWindow(usual, 8192), "Be brief.", strings.Repeat("Mind this rule. ", 7000/4), 1)
	w := newWorld(t, "", conf, llmtest.Options{ContextWindow: 8192}).serve()
	w.model.Respond(func(r llmtest.Request) reply {
		switch r.Step() {
		case 0:
			return calls("lookup", `{"key":"big","bytes":200000}`)
		case 1: // as the marker says, but near the end
			return calls("read_result", regexp.MustCompile(`"offset":\d+`).ReplaceAllString(readOn.FindStringSubmatch(r.LastResult())[1], `"offset":199900`))
		}
		return reply{Text: "{{result}}"}
	})
	k := w.user("ann").with("helper")
	for range 2 {
		answer := k.ask("What is at the end?")
		contains(t, "answer", answer.Text(), "pad the end")
		big := callsOf(answer)[0]
		if big.Shown == 0 || big.Size < 200000 {
			t.Fatalf("the model saw %d of %d bytes; want a part of the whole result", big.Shown, big.Size)
		}
	}
	for _, r := range w.model.Requests() {
		equal(t, "a request was too long", r.Rejected, false)
		contains(t, "question", r.Question(), "What is at the end?")
	}
}

func TestOldTurnsAreTrimmedInLargeStepsAtAStoredBoundary(t *testing.T) {
	t.Parallel()
	w := newWorld(t, "", withWindow(usual, 4000), llmtest.Options{ContextWindow: 4000}).serve()
	w.model.Script("turn", calls("lookup", key("a")), reply{Text: strings.Repeat("word ", 100)})
	k := w.user("ann").with("helper")
	told := 0
	for i := range 40 {
		if i == 30 {
			w.restart()
		}
		if notices(k.ask(fmt.Sprint("turn ", i))) == "trimmed main/fake" {
			told++
		}
	}
	moves, first := 0, w.model.Requests()[0].Messages[0].Text
	for _, r := range w.model.Requests() {
		equal(t, "a request was too long", r.Rejected, false)
		if r.Messages[0].Text != first {
			moves, first = moves+1, r.Messages[0].Text
		}
	}
	if moves == 0 || moves > 6 || told != moves {
		t.Fatalf("the prompt's start moved %d times in 40 turns, and the reader was told %d times", moves, told)
	}
	equal(t, "depth of the stored branch", last(k.view()).Depth, 80)
}

func TestAWindowThatIsSmallerThanConfiguredIsFoundOut(t *testing.T) {
	t.Parallel()
	for _, kind := range kinds {
		t.Run(kind, func(t *testing.T) {
			w := newWorld(t, "", withKind(usual, kind), llmtest.Options{ContextWindow: 2000}).serve()
			k := w.user("ann").with("helper")
			var said string
			for range 6 {
				answer := k.ask(strings.Repeat("word ", 400))
				equal(t, "answer", answer.Text(), llmtest.DefaultText)
				said += notices(answer)
			}
			contains(t, "notices", said, "trimmed")

			tooLong := k.send(strings.Repeat("word ", 4000)).until(chat.Failed)
			equal(t, "the last part is the cause", tooLong.Parts[len(tooLong.Parts)-1].Notice.Kind, chat.NoticeError)
			equal(t, "the turn after", k.ask("shorter").Text(), llmtest.DefaultText)
		})
	}
}
