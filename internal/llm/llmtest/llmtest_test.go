package llmtest

import (
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
)

func post(s *Server, path, body string) *httptest.ResponseRecorder {
	recorder := httptest.NewRecorder()
	s.ServeHTTP(recorder, httptest.NewRequest(http.MethodPost, path, strings.NewReader(body)))
	return recorder
}

func TestMalformedRequestsAreRejected(t *testing.T) {
	const (
		hi       = `{"role":"user","content":"Hi"}`
		call     = `{"role":"assistant","tool_calls":[{"id":"a","function":{"name":"f","arguments":"{}"}}]}`
		result   = `{"role":"tool","tool_call_id":"a","content":"ok"}`
		toolUse  = `{"role":"assistant","content":[{"type":"tool_use","id":"a","name":"f","input":{}}]}`
		toolDone = `{"role":"user","content":[{"type":"tool_result","tool_use_id":"a","content":"ok"}]}`
		geminiHi = `{"role":"user","parts":[{"text":"Hi"}]}`
		gemini   = "/v1beta/models/gemini-3:streamGenerateContent"
		chatPath = "/v1/chat/completions"
	)
	for _, c := range []struct{ path, fields, words string }{
		{chatPath, `"messages":[` + hi + `,` + call + `,` + hi + `]`, "must be followed by tool messages"},
		{chatPath, `"messages":[` + hi + `,` + result + `]`, "must be a response to"},
		{chatPath, `"messages":[` + hi + `,` + strings.Replace(call, `{}`, `{`, 1) + `,` + result + `]`, "must be a JSON object"},
		{chatPath, `"messages":[` + hi + `,{"role":"assistant","content":""}]`, "content or tool_calls"},
		{chatPath, `"messages":[` + hi + `],"tools":[{"function":{"name":"a.b"}}]`, "does not match pattern"},
		{chatPath, `"messages":[` + hi + `,{"role":"assistant","content":"x","reasoning_details":[{"signature":"x"}]}]`, "Invalid `signature`"},
		{chatPath, `"messages":[`, "could not parse"},
		{"/v1/responses", `"input":[` + hi + `,{"type":"function_call","call_id":"a","name":"f","arguments":"{}"}]`, "No tool output found"},
		{"/v1/responses", `"input":[` + hi + `,{"type":"reasoning","id":"rs"}]`, "required following item"},
		{"/v1/messages", `"messages":[` + hi + `]`, "max_tokens"},
		{"/v1/messages", `"max_tokens":9,"messages":[` + hi + `,` + toolDone + `]`, "unexpected `tool_use_id`"},
		{"/v1/messages", `"max_tokens":9000,"thinking":{"type":"enabled","budget_tokens":2000},"messages":[` + hi + `,` + toolUse + `,` + toolDone + `]`, "must start with a thinking block"},
		{gemini, `"contents":[` + geminiHi + `,{"role":"model","parts":[{"functionCall":{"name":"f"}}]}]`, "missing a thought_signature"},
		{gemini, `"contents":[{"parts":[{}]}]`, "required oneof field"},
		{"/api/chat", `"messages":[` + hi + `,` + result + `]`, "must be a response to"},
	} {
		s := New(Options{})
		res := post(s, c.path, `{"stream":true,`+c.fields+`}`)
		if taken := s.TakeRejections(); res.Code != http.StatusBadRequest || len(taken) != 1 || !taken[0].Malformed || !strings.Contains(taken[0].Message, c.words) {
			t.Errorf("%s %s: got %d and %+v, want %q", c.path, c.fields, res.Code, taken, c.words)
		}
	}
}

func TestScripts(t *testing.T) {
	s := New(Options{})
	s.Script("tea", Reply{Text: "old"})
	s.Script("tea", Reply{Text: "first", Times: 2, Then: &Reply{Text: "then"}}, Reply{Text: "last"})
	s.Respond(func(r Request) Reply { return Reply{Text: "re:" + r.Question()} })
	for _, c := range []struct {
		question string
		step     int
		want     string
	}{{"tea?", 0, "first"}, {"tea?", 5, "last"}, {"tea?", 0, "first"}, {"tea?", 0, "then"}, {"coffee", 0, "re:coffee"}} {
		history := `{"role":"user","content":"` + c.question + `"}` + strings.Repeat(`,{"role":"assistant","content":"x"}`, c.step)
		if got := post(s, "/v1/chat/completions", `{"stream":true,"messages":[`+history+`]}`).Body.String(); !strings.Contains(got, `"content":"`+c.want+`"`) {
			t.Errorf("%+v: got %s", c, got)
		}
	}
}
