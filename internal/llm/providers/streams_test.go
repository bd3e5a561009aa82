package providers_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/parley-chat/parley/internal/chat"
	"github.com/parley-chat/parley/internal/llm"
)

func events(data ...string) string { return "data: " + strings.Join(data, "\n\ndata: ") + "\n\n" }

// deltas makes a chat stream. What is not a delta's fields goes in as it is.
func deltas(fields ...string) string {
	for i, f := range fields {
		if f[0] == '"' {
			fields[i] = `{"choices":[{"delta":{` + f + `}}]}`
		}
	}
	return events(fields...)
}

const (
	stop       = `{"choices":[{"delta":{},"finish_reason":"stop"}]}`
	done       = "[DONE]"
	brokeOff   = "The provider's answer broke off before it was finished."
	claudeText = `{"type":"content_block_start","index":0,"content_block":{"type":"text","text":"Hi"}}`
	claudeStop = `{"type":"message_stop"}`
)

// Each stream is written for one quirk. A part is shown as "type id name: text +opaque".
var streams = []struct {
	name, kind, body string
	parts            []string
	finish           llm.Finish
	usage            *chat.Usage
	err              *llm.Error
}{
	{
		name: "empty choices, comments, CRLF and no last blank line", kind: "openai-chat",
		body: ": wait\r\n\r\n" + strings.TrimSpace(strings.ReplaceAll(deltas(`{"choices":[]}`, `"content":"Olá"`, stop,
			`{"choices":[],"usage":{"prompt_tokens":9,"completion_tokens":2,"prompt_tokens_details":{"cached_tokens":4}}}`), "\n", "\r\n")),
		parts: []string{"text: Olá"}, finish: llm.Complete, usage: &chat.Usage{Input: 9, Output: 2, CachedInput: 4},
	},
	{
		name: "reasoning in each of its fields", kind: "openai-chat",
		body: deltas(`"reasoning_content":"a","reasoning":"a"`, `"reasoning":"b"`,
			`"content":[{"type":"thinking","thinking":[{"type":"text","text":"c"}]},{"type":"text","text":"d"}]`, stop, done),
		parts: []string{"reasoning: abc", "text: d"}, finish: llm.Complete,
	},
	{
		name: "think tags split across chunks", kind: "openai-chat",
		body:  deltas(`"content":"\n<th"`, `"content":"ink>1 <"`, `"content":" 2</"`, `"content":"think"`, `"content":">Use <think>."`, stop, done),
		parts: []string{"reasoning: 1 < 2", "text: Use <think>."}, finish: llm.Complete,
	},
	{
		name: "reasoning details are shown once and joined", kind: "openrouter",
		body: deltas(`"reasoning":"a","reasoning_details":[{"type":"reasoning.text","text":"a"}]`,
			`"reasoning_details":[{"type":"reasoning.text","text":"b","signature":"s"},{"type":"reasoning.encrypted","data":"x"}]`, stop, done),
		parts: []string{`reasoning: ab +[{"type":"reasoning.text","text":"ab","signature":"s","index":0},{"type":"reasoning.encrypted","data":"x","index":0}]`}, finish: llm.Complete,
	},
	{
		name: "parallel calls share one index and finish with stop", kind: "openai-chat",
		body: deltas(`"tool_calls":[{"index":0,"id":"a","function":{"name":"f","arguments":"{\"n\":"},"extra_content":{"google":{"thought_signature":"s"}}}]`,
			`"tool_calls":[{"index":0,"id":"","function":{"name":"","arguments":"1}"}}]`, `"tool_calls":[{"index":0,"id":"b","function":{"name":"g"}}]`, stop, done),
		parts: []string{`tool_call a f: {"n":1} +{"google":{"thought_signature":"s"}}`, "tool_call b g: {}"}, finish: llm.Complete,
	},
	{
		name: "calls with neither id nor index, and arguments as an object", kind: "openai-chat",
		body:  deltas(`"tool_calls":[{"function":{"name":"f","arguments":{"n":1}}},{"function":{"name":"f","arguments":"{}"}}]`, stop, done),
		parts: []string{`tool_call  f: {"n":1}`, "tool_call  f: {}"}, finish: llm.Complete,
	},
	{
		name: "a name that comes late, from index 1", kind: "openai-chat",
		body:  deltas(`"tool_calls":[{"index":1,"id":"a","function":{"arguments":"{"}}]`, `"tool_calls":[{"index":1,"function":{"name":"f","arguments":"}"}}]`, stop, done),
		parts: []string{"tool_call a f: {}"}, finish: llm.Complete,
	},
	{
		name: "reasoning counted outside the completion", kind: "openai-chat",
		body:   deltas(stop, `{"x_groq":{"usage":{"prompt_tokens":5,"completion_tokens":2,"total_tokens":17}}}`, done),
		finish: llm.Complete, usage: &chat.Usage{Input: 5, Output: 12, Reasoning: 10},
	},
	{name: "bytes that are not UTF-8", kind: "openai-chat", body: deltas("\"content\":\"a\xffb\\ud83d\"", stop, done), parts: []string{"text: a\uFFFDb\uFFFD"}, finish: llm.Complete},
	{name: "a refusal", kind: "openai-chat", body: deltas(`"refusal":"No."`, stop, done), parts: []string{"text: No."}, finish: llm.Refusal},
	{name: "DONE without a finish reason", kind: "openai-chat", body: deltas(`"content":"Hi"`, done), parts: []string{"text: Hi"}, finish: llm.Complete},
	{name: "nothing but DONE", kind: "openai-chat", body: deltas(done), err: &llm.Error{Message: brokeOff, Retry: true}},
	{
		name: "DONE in the middle of a call", kind: "openai-chat", body: deltas(`"tool_calls":[{"id":"a","function":{"name":"f","arguments":""}}]`, done),
		parts: []string{"tool_call a f: "}, err: &llm.Error{Message: brokeOff, Retry: true},
	},
	{name: "no finish marker", kind: "openai-chat", body: deltas(`"content":"Hi"`), parts: []string{"text: Hi"}, err: &llm.Error{Message: brokeOff, Retry: true}},
	{
		name: "an error after the finish reason", kind: "openai-chat", body: deltas(stop, `{"error":{"code":502,"message":"Gone"}}`, done),
		finish: llm.Complete, err: &llm.Error{Message: "Gone", Status: 502, Retry: true},
	},
	{name: "an error event", kind: "openai-chat", body: "event: error\n" + events(`{"message":"Bad","status_code":400}`), err: &llm.Error{Message: "Bad", Status: 400}},
	{
		name: "summaries, the whole encrypted copy, a phase and a call without deltas", kind: "openai-responses",
		body: events(`{"type":"response.output_item.added","item":{"type":"reasoning","id":"rs","encrypted_content":"par"}}`,
			`{"type":"response.reasoning_summary_text.delta","delta":"a"}`, `{"type":"response.reasoning_summary_part.added","summary_index":1}`,
			`{"type":"response.reasoning_summary_text.delta","delta":"b"}`, `{"type":"response.output_item.done","item":{"type":"reasoning","id":"rs","encrypted_content":"whole"}}`,
			`{"type":"response.output_item.done","output_index":1,"item":{"type":"message","id":"m","phase":"commentary","content":[{"text":"Hi"}]}}`,
			`{"type":"response.output_item.done","output_index":2,"item":{"type":"function_call","id":"fc","call_id":"a","name":"f","arguments":"{\"n\":1}"}}`,
			`{"type":"response.completed","response":{"status":"completed"}}`),
		parts:  []string{"reasoning: a\n\nb +" + `{"id":"rs","encrypted":"whole"}`, `text: Hi +{"id":"m","phase":"commentary"}`, `tool_call a f: {"n":1} +{"id":"fc"}`},
		finish: llm.Complete,
	},
	{
		name: "an error, then failed", kind: "openai-responses",
		body: events(`{"type":"error","error":{"code":"insufficient_quota","message":"Pay"}}`, `{"type":"response.failed","response":{"status":"failed"}}`),
		err:  &llm.Error{Message: "Pay"},
	},
	{name: "a filter", kind: "openai-responses", body: events(`{"type":"response.incomplete","response":{"incomplete_details":{"reason":"content_filter"}}}`), finish: llm.Refusal},
	{
		name: "cache counts, and later usage replacing earlier", kind: "anthropic",
		body: events(`{"type":"message_start","message":{"usage":{"input_tokens":3,"cache_read_input_tokens":100,"cache_creation_input_tokens":20,"output_tokens":1}}}`,
			`{"type":"ping"}`, claudeText, `{"type":"message_delta","delta":{"stop_reason":"model_context_window_exceeded"},"usage":{"input_tokens":null,"output_tokens":7}}`, claudeStop),
		parts: []string{"text: Hi"}, finish: llm.Length, usage: &chat.Usage{Input: 123, Output: 7, CachedInput: 100, CacheWrite: 20},
	},
	{
		name: "redacted and omitted thinking", kind: "anthropic",
		body: events(`{"type":"content_block_start","content_block":{"type":"redacted_thinking","data":"x"}}`, `{"type":"content_block_stop"}`,
			`{"type":"content_block_start","index":1,"content_block":{"type":"thinking"}}`, `{"type":"content_block_delta","index":1,"delta":{"signature":"s"}}`,
			`{"type":"content_block_stop","index":1}`, `{"type":"message_delta","delta":{"stop_reason":"refusal"}}`, claudeStop),
		parts: []string{`reasoning:  +{"redacted":"x"}`, `reasoning:  +{"signature":"s"}`}, finish: llm.Refusal,
	},
	{
		name: "overloaded", kind: "anthropic", body: events(claudeText, `{"type":"error","error":{"type":"overloaded_error","message":"Overloaded"}}`),
		parts: []string{"text: Hi"}, err: &llm.Error{Message: "Overloaded", Retry: true},
	},
	{name: "no message_stop", kind: "anthropic", body: events(claudeText), parts: []string{"text: Hi"}, err: &llm.Error{Message: brokeOff, Retry: true}},
	{
		name: "running totals, and signatures on text", kind: "gemini",
		body: events(`{"candidates":[{"content":{"parts":[{"text":"a","thought":true},{"text":"b"}]}}],"usageMetadata":{"promptTokenCount":5,"candidatesTokenCount":1}}`,
			`{"candidates":[{"content":{"parts":[{"text":"c","thoughtSignature":"/w=="},{"text":"d"},{"text":"","thoughtSignature":"AA=="}]},"finishReason":"STOP"}],`+
				`"usageMetadata":{"promptTokenCount":5,"candidatesTokenCount":3,"thoughtsTokenCount":4,"cachedContentTokenCount":2}}`),
		parts:  []string{"reasoning: a", `text: bcd +{"signature":"/w=="}`, `text:  +{"signature":"AA=="}`},
		finish: llm.Complete, usage: &chat.Usage{Input: 5, Output: 7, Reasoning: 4, CachedInput: 2},
	},
	{name: "a blocked prompt", kind: "gemini", body: events(`{"promptFeedback":{"blockReason":"SAFETY"}}`), finish: llm.Refusal},
	{
		name: "a malformed call", kind: "gemini", body: events(`{"candidates":[{"finishReason":"MALFORMED_FUNCTION_CALL"}]}`),
		err: &llm.Error{Message: "The model stopped with MALFORMED_FUNCTION_CALL.", Retry: true},
	},
	{name: "an error event", kind: "gemini", body: events(`{"error":{"code":503,"message":"Busy"}}`), err: &llm.Error{Message: "Busy", Status: 503, Retry: true}},
	{
		name: "an error outside the framing", kind: "gemini",
		body:  events(`{"candidates":[{"content":{"parts":[{"text":"Hi"}]}}]}`) + "{\n  \"error\": {\n    \"code\": 503,\n    \"message\": \"Busy\"\n  }\n}\n",
		parts: []string{"text: Hi"}, err: &llm.Error{Message: "Busy", Status: 503, Retry: true},
	},
	{
		name: "tags, and calls without ids", kind: "ollama",
		body: `{"message":{"content":"<think>a</think>b"}}` + "\n" + `{"message":{"tool_calls":[{"function":{"name":"f","arguments":{"n":1}}},{"function":{"name":"g","arguments":null}}]}}` +
			"\n" + `{"done":true,"done_reason":"stop","prompt_eval_count":8,"eval_count":3}`,
		parts: []string{"reasoning: a", "text: b", `tool_call  f: {"n":1}`, "tool_call  g: {}"}, finish: llm.Complete, usage: &chat.Usage{Input: 8, Output: 3},
	},
	{
		name: "overflow inside a 200", kind: "ollama", body: `{"error":"the prompt is longer than the context length currently available to the model"}`,
		err: &llm.Error{Message: "the prompt is longer than the context length currently available to the model", Overflow: true},
	},
}

func TestStreams(t *testing.T) {
	for _, c := range streams {
		for _, slice := range []int{len(c.body), 1} {
			t.Run(fmt.Sprintf("%s: %s, in slices of %d", c.kind, c.name, slice), func(t *testing.T) {
				reply, err := replay(t, c.kind, strings.NewReader(c.body), slice)
				var parts []string
				for _, p := range reply.Parts {
					parts = append(parts, show(p))
				}
				equal(t, "parts", parts, c.parts)
				equal(t, "finish", reply.Finish, c.finish)
				equal(t, "usage", reply.Usage, c.usage)
				if c.err != nil {
					equal(t, "error", failure(t, err), *c.err)
				} else if err != nil {
					t.Error(err)
				}
			})
		}
	}
}

func show(p llm.Part) string {
	text := string(p.Type)
	if p.Type == chat.CallPart {
		text += " " + p.Call.ID + " " + p.Call.Name
	}
	if text += ": " + p.Text; p.Opaque != nil {
		text += " +" + string(p.Opaque)
	}
	return text
}
