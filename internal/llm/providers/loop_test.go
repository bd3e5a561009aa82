package providers_test

import (
	"cmp"
	"encoding/json"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"github.com/parley-chat/parley/internal/chat"
	"github.com/parley-chat/parley/internal/llm"
	"github.com/parley-chat/parley/internal/llm/llmtest"
)

const weatherSchema = `{"type":"object","properties":{"unit":{"enum":["C","F"]},"city":{"$ref":"#/$defs/city"}},` +
	`"required":["city"],"additionalProperties":false,"$defs":{"city":{"type":"string"}}}`

var twoCalls = llmtest.Reply{
	Reasoning: "Two things to look up.", Text: "One moment.",
	Calls: []llmtest.Call{{Name: "weather", Arguments: `{"city":"Tromsø","id":9007199254740993}`}, {Name: "clock"}},
}

func askWithTools() llm.Request {
	req := ask("What is the weather?")
	req.System, req.Model.Reasoning = "Be brief.", true
	req.Tools = []llm.Tool{{Name: "sky_weather", Description: "Looks up.", Schema: json.RawMessage(weatherSchema)}, {Name: "clock"}}
	return req
}

// stored gives a step as it comes back from the database, with a result for each call.
func stored(t *testing.T, reply llm.Reply) llm.Message {
	t.Helper()
	step := llm.Message{Role: chat.Assistant}
	if err := json.Unmarshal([]byte(asJSON(reply.Parts)), &step.Parts); err != nil {
		t.Fatal(err)
	}
	for i, p := range step.Parts {
		if p.Type == chat.CallPart {
			step.Parts[i].Call.ID = cmp.Or(p.Call.ID, chat.NewID())
			step.Parts[i].Call.Result = "the result of " + p.Call.Name
		}
	}
	return step
}

func foreignStep(ids ...string) llm.Message {
	step := llm.Message{Role: chat.Assistant, Parts: []llm.Part{{Type: chat.ReasoningPart, Text: "Thoughts of another model."}}}
	for _, id := range ids {
		step.Parts = append(step.Parts, llm.Part{Type: chat.CallPart, Text: "{}", Call: llm.Call{ID: id, Name: "clock", Result: "noon"}})
	}
	return step
}

// P2: a second provider value stands for the server after a restart.
func TestToolLoopReturnsOpaqueValues(t *testing.T) {
	eachWire(t, func(t *testing.T, kind string) {
		fake, p := startFake(t, kind, llmtest.Options{RequiresSignature: true})
		fake.Script("weather", twoCalls, llmtest.Reply{Reasoning: "Done.", Text: "I have {{result}}."})
		req := askWithTools()

		first := mustStream(t, p, req)
		equal(t, "reasoning", joined(first, chat.ReasoningPart), twoCalls.Reasoning)
		req.Messages = append(req.Messages, stored(t, first))
		second := mustStream(t, open(t, configFor(kind, fake.URL), &http.Client{}), req)
		equal(t, "answer", joined(second, chat.TextPart), "I have the result of clock.")
		if second.Finish != llm.Complete || second.Usage == nil || second.Usage.Input == 0 || second.Usage.Output == 0 {
			t.Errorf("the reply ends with %s and %+v", second.Finish, second.Usage)
		}

		sent := lastRequest(fake)
		step := sent.Messages[1]
		equal(t, "system", sent.System, "Be brief.")
		equal(t, "schema", string(sent.Tools[0].Schema), weatherSchema)
		equal(t, "empty schema", string(sent.Tools[1].Schema), `{"type":"object","properties":{}}`)
		equal(t, "signed", step.Signed, kind != "ollama")
		equal(t, "step", []string{step.Text, step.Calls[0].Arguments, step.Calls[0].Result, step.Calls[1].Arguments},
			[]string{"One moment.", twoCalls.Calls[0].Arguments, "the result of sky_weather", "{}"})

		req.Messages = append(req.Messages, stored(t, second), says(chat.User, "Thanks"))
		mustStream(t, p, req)
		equal(t, "the answer's signature came back", lastRequest(fake).Messages[2].Signed, kind != "ollama")
		equal(t, "requests", len(fake.Requests()), 3)
	})
}

func TestRefusedOpaqueValuesAreDroppedForThatCall(t *testing.T) {
	for _, kind := range []string{"openai-chat", "openai-responses", "anthropic", "gemini"} {
		signer, p := startFake(t, kind, llmtest.Options{RequiresSignature: true})
		signer.Script("", twoCalls)
		req := askWithTools()
		req.Messages = append(req.Messages, stored(t, mustStream(t, p, req)))

		fake, p := startFake(t, kind, llmtest.Options{})
		req.Model.ID = "another"
		mustStream(t, p, req)
		mustStream(t, p, req)
		equal(t, "rejections by "+kind, len(fake.TakeRejections()), 2)
	}
}

func TestUntidyForeignHistory(t *testing.T) {
	eachWire(t, func(t *testing.T, kind string) {
		fake, p := startFake(t, kind, llmtest.Options{})
		req := askWithTools()
		req.Model.ID = "gemini-3-pro"
		last := foreignStep("call_0", "functions.clock:1")
		last.Parts[1].Call.Result = ""
		last.Parts[2].Call.IsError = true
		req.Messages = []llm.Message{
			says(chat.Assistant, "Welcome."), says(chat.User, "One"), says(chat.Assistant, " \n"), foreignStep(), says(chat.User, "Two"),
			foreignStep("call_0", "", strings.Repeat("long", 30)), says(chat.User, "Three"), says(chat.User, ""), last,
		}
		before := asJSON(req)
		mustStream(t, p, req)
		equal(t, "the caller's request", asJSON(req), before)

		sent := lastRequest(fake)
		equal(t, "rejections", fake.TakeRejections(), nil)
		equal(t, "merged turns", sent.Messages[2].Text, "One\n\nTwo")
		equal(t, "question", sent.Question(), "Three")
		results := sent.Messages[len(sent.Messages)-1].Calls
		equal(t, "empty result", results[0].Result, "(no output)")
		equal(t, "failure shown", results[1].IsError || results[1].Result == "Error: noon", true)

		req.Messages = append(req.Messages, says(chat.Assistant, "It is no"))
		mustStream(t, p, req)
		equal(t, "earlier messages", lastRequest(fake).Messages[:len(sent.Messages)], sent.Messages)
		equal(t, "after an unfinished answer", lastRequest(fake).Question(), "Continue.")
	})
}

func TestModelWithoutToolsSaysSo(t *testing.T) {
	eachWire(t, func(t *testing.T, kind string) {
		_, p := startFake(t, kind, llmtest.Options{NoTools: true})
		_, err := stream(t, p, askWithTools())
		if e := failure(t, err); !e.NoTools || e.Retry {
			t.Errorf("got %+v", e)
		}
	})
}

// P3
func TestReasoningContentRequiredAndForbidden(t *testing.T) {
	for name, c := range map[string]struct {
		model      string
		requires   bool
		rejections int
	}{
		"known to be required":       {"deepseek-v4-pro", true, 0},
		"found to be required":       {"fake", true, 1},
		"forbidden":                  {"fake", false, 0},
		"forbidden by a second host": {"deepseek-v4-pro", false, 1},
	} {
		t.Run(name, func(t *testing.T) {
			fake, p := startFake(t, "openai-chat", llmtest.Options{RequiresReasoningContent: c.requires, ForbidsReasoningContent: !c.requires})
			req := askWithTools()
			req.Model.ID = c.model
			req.Messages = append(req.Messages, says(chat.Assistant, "No reasoning here."), says(chat.User, "Again"), foreignStep("a"))
			mustStream(t, p, req)
			mustStream(t, p, req)
			equal(t, "rejections", len(fake.TakeRejections()), c.rejections)
			equal(t, "reasoning sent", lastRequest(fake).Messages[3].Reasoning != "", c.requires)
		})
	}
}

// P4
func TestRefusedTemperatureIsLeftOut(t *testing.T) {
	eachWire(t, func(t *testing.T, kind string) {
		fake, p := startFake(t, kind, llmtest.Options{RefusesTemperature: true})
		req := ask("Hi")
		req.Temperature = new(0.0)
		for _, c := range []struct {
			model      string
			rejections int
		}{{"fake", 1}, {"fake", 0}, {"other", 1}, {"gpt-5-mini", 0}, {"o3", 0}, {"us.anthropic.claude-opus-4-7", 0}, {"claude-opus-4-20250514", 1}} {
			req.Model.ID = c.model
			mustStream(t, p, req)
			equal(t, "rejections for "+c.model, len(fake.TakeRejections()), c.rejections)
		}
	})
}

func TestSeveralRefusedParameters(t *testing.T) {
	fake, p := startFake(t, "openai-chat", llmtest.Options{RefusesTemperature: true, RefusesMaxTokens: true, RefusesStreamOptions: true})
	req := ask("Hi")
	req.Temperature, req.MaxOutput = new(0.5), 100
	mustStream(t, p, req)
	mustStream(t, p, req)
	equal(t, "rejections", len(fake.TakeRejections()), 3)
	equal(t, "the limit", lastSent(fake, "max_completion_tokens").Int(), 100)
}

func TestAFixThatDoesNotHelpIsTriedOnceAndForgotten(t *testing.T) {
	fake, p := startFake(t, "openai-chat", llmtest.Options{})
	fake.Script("", llmtest.Reply{Status: 400, Error: "max_tokens is wrong", Times: 2})
	req := ask("Hi")
	req.MaxOutput = 100
	_, err := stream(t, p, req)
	contains(t, err, "max_tokens is wrong")
	mustStream(t, p, req)
	equal(t, "requests", len(fake.Requests()), 3)
	equal(t, "the limit", lastSent(fake, "max_tokens").Int(), 100)
}

// P10
func TestCutCallIsNeverComplete(t *testing.T) {
	eachWire(t, func(t *testing.T, kind string) {
		fake, p := startFake(t, kind, llmtest.Options{})
		fake.Script("", llmtest.Reply{Text: "One moment.", Calls: twoCalls.Calls[:1], Cut: true})
		reply, err := stream(t, p, askWithTools())
		equal(t, "retryable", failure(t, err).Retry, true)
		equal(t, "finish of a cut reply", reply.Finish, "")
		equal(t, "what had arrived", joined(reply, chat.TextPart), "One moment.")

		fake.Script("", llmtest.Reply{Calls: twoCalls.Calls[:1], Finish: "length"})
		equal(t, "finish at the limit", mustStream(t, p, askWithTools()).Finish, llm.Length)
	})
}

func TestFailures(t *testing.T) {
	eachWire(t, func(t *testing.T, kind string) {
		fake, p := startFake(t, kind, llmtest.Options{Key: "the-right-key", Models: []string{"fake"}, ContextWindow: 1000})
		fake.Script("busy", llmtest.Reply{Status: 503, Error: "Come back later."})
		fake.Script("midway", llmtest.Reply{Text: "So far", Error: "It broke."})

		_, err := stream(t, p, ask("busy"))
		equal(t, "a busy service", failure(t, err), llm.Error{Message: "Come back later.", Status: 503, Retry: true})
		equal(t, "requests, with the SDK's retries off", len(fake.Requests()), 1)

		reply, err := stream(t, p, ask("midway"))
		equal(t, "an error in the stream", []any{joined(reply, chat.TextPart), err.Error(), failure(t, err).Retry}, []any{"So far", "It broke.", true})

		_, err = stream(t, p, ask(strings.Repeat("word ", 1000)))
		equal(t, "overflow, retry", []bool{failure(t, err).Overflow, failure(t, err).Retry}, []bool{true, false})

		cfg := configFor(kind, fake.URL)
		cfg.APIKey = "the-wrong-key"
		_, err = stream(t, open(t, cfg, &http.Client{}), ask("Hi"))
		if e := failure(t, err); e.Retry || e.Status/100 != 4 || strings.Contains(e.Message, cfg.APIKey) {
			t.Errorf("a wrong key gives %+v", e)
		}
	})
}

func TestRequestParameters(t *testing.T) {
	for _, c := range []struct {
		kind, model, effort string
		maxOutput           int
		want                map[string]string // JSON by path; empty for absent
	}{
		{"openai-chat", "llama", "", 0, map[string]string{"max_tokens": "", "reasoning_effort": "", "temperature": "1.5"}},
		{"openai-chat", "gpt-5", "low", 500, map[string]string{"max_completion_tokens": "500", "max_tokens": "", "reasoning_effort": `"low"`}},
		{"openrouter", "anthropic/claude-sonnet-4.6", "high", 0, map[string]string{
			"reasoning.effort": `"high"`, "messages.#.content.0.cache_control.type": `["ephemeral","ephemeral"]`,
		}},
		{"openai-responses", "gpt-5", "high", 5, map[string]string{
			"store": "false", "stream": "true", "max_output_tokens": "16", "reasoning.summary": `"auto"`, "reasoning.effort": `"high"`, "tools.0.strict": "false",
		}},
		{"openai-responses", "gpt-4o", "", 0, map[string]string{"include": "", "temperature": "1.5"}},
		{"anthropic", "claude-sonnet-4-5-20250929", "high", 10000, map[string]string{
			"thinking.type": `"enabled"`, "thinking.budget_tokens": "5000", "temperature": "", "output_config": "", "stream": "true",
			"system.0.cache_control.type": `"ephemeral"`, "messages.0.content.0.cache_control.type": `"ephemeral"`,
		}},
		{"anthropic", "claude-3-7-sonnet-latest", "", 100, map[string]string{"thinking": "", "temperature": "1", "max_tokens": "100"}},
		{"anthropic", "claude-opus-4-6", "low", 0, map[string]string{
			"thinking.type": `"adaptive"`, "thinking.display": `"summarized"`, "output_config.effort": `"low"`, "max_tokens": "8192",
		}},
		{"anthropic", "claude-fable-5-1", "", 0, map[string]string{"thinking.type": `"adaptive"`, "output_config": ""}},
		{"gemini", "gemini-2.5-flash", "low", 0, map[string]string{"generationConfig.thinkingConfig": `{"includeThoughts":true,"thinkingBudget":2048}`}},
		{"gemini", "gemini-3-pro", "low", 70, map[string]string{"generationConfig.thinkingConfig.thinkingLevel": `"LOW"`, "generationConfig.maxOutputTokens": "70"}},
		{"ollama", "qwen3", "", 70, map[string]string{
			"options": `{"num_ctx":100000,"num_predict":70,"temperature":1.5}`, "truncate": "false", "shift": "false", "think": "",
		}},
	} {
		t.Run(c.kind+" "+c.model, func(t *testing.T) {
			fake, p := startFake(t, c.kind, llmtest.Options{})
			req := askWithTools()
			req.Model.ID, req.Effort, req.MaxOutput, req.Temperature = c.model, c.effort, c.maxOutput, new(1.5)
			mustStream(t, p, req)
			for path, want := range c.want {
				equal(t, path, lastSent(fake, path).Raw, want)
			}
		})
	}
}

func TestClaudeGoesWithoutThinkingUntilAForeignLoopEnds(t *testing.T) {
	fake, p := startFake(t, "anthropic", llmtest.Options{})
	req := askWithTools()
	req.Model.ID = "claude-haiku-4-5"
	req.Messages = append(req.Messages, foreignStep("a"), foreignStep("b"), foreignStep("c"))
	mustStream(t, p, req)
	equal(t, "thinking in the loop", lastSent(fake, "thinking").Raw, "")
	equal(t, "cache markers", strings.Count(string(lastRequest(fake).Body), "cache_control"), 3)

	req.Messages = append(req.Messages, says(chat.Assistant, "Noon."), says(chat.User, "Thanks"))
	mustStream(t, p, req)
	equal(t, "thinking in the next turn", lastSent(fake, "thinking.type").String(), "enabled")
}

func TestMistralGetsItsIDsAndOrder(t *testing.T) {
	fake, p := startFake(t, "openai-chat", llmtest.Options{})
	req := askWithTools()
	req.Model.ID = "mistral-large-latest"
	req.Messages = append(req.Messages, foreignStep("toolu_01ABCDEF", "aB3dE6gH9"), says(chat.User, "Stop"))
	mustStream(t, p, req)
	ids := lastSent(fake, "messages.2.tool_calls.#.id").Array()
	if slices.ContainsFunc(ids, func(id gjson.Result) bool { return len(id.Str) != 9 }) || ids[1].Str != "aB3dE6gH9" {
		t.Errorf("got the ids %v", ids)
	}
	equal(t, "roles", lastSent(fake, "messages.#.role").Raw, `["system","user","assistant","tool","tool","assistant","user"]`)
}

func TestOldOllamaIsNotLeftToDropHistory(t *testing.T) {
	for version, refused := range map[string]bool{"0.11.10": true, "0.12.6": false, "0.0.0": false} {
		fake := llmtest.New(llmtest.Options{})
		client := serve(func(w http.ResponseWriter, r *http.Request) {
			if r.URL.Path != "/api/version" {
				fake.ServeHTTP(w, r)
				return
			}
			_ = json.NewEncoder(w).Encode(map[string]string{"version": version})
		})
		req := ask(strings.Repeat("x", 3500))
		req.Model.ContextWindow = 1000
		_, err := stream(t, open(t, configFor("ollama", "http://model.test"), client), req)
		equal(t, "overflow at "+version, err != nil && failure(t, err).Overflow, refused)
		equal(t, "sent at "+version, len(fake.Requests()) == 1, !refused)
	}
}
