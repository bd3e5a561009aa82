package providers_test

import (
	"testing"

	"github.com/parley-chat/parley/internal/chat"
	"github.com/parley-chat/parley/internal/llm"
	"github.com/parley-chat/parley/internal/llm/llmtest"
)

func TestToolLoop(t *testing.T) {
	fake, p := startFake(t, "openai-chat", llmtest.Options{Key: "the-right-key", RequiresSignature: true})
	fake.Script("weather", llmtest.Reply{Reasoning: "Let me look.", Calls: []llmtest.Call{{Name: "weather", Arguments: `{"city":"Oslo"}`}}}, llmtest.Reply{Text: "It is {{result}}."})
	req := ask("The weather?")
	req.Tools = []llm.Tool{{Name: "sky_weather"}}
	step := mustStream(t, p, req)
	step.Parts[1].Call.Result = "cold"
	req.Messages = append(req.Messages, llm.Message{Role: chat.Assistant, Parts: step.Parts})
	if got := joined(mustStream(t, p, req), chat.TextPart); got != "It is cold." {
		t.Errorf("got %q", got)
	}
}
