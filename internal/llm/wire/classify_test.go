package wire

import (
	"net/http"
	"testing"
	"time"

	"github.com/parley-chat/parley/internal/llm"
)

func TestClassify(t *testing.T) {
	for _, c := range []struct {
		status int
		header http.Header
		body   string
		want   llm.Error
	}{
		{429, http.Header{"Retry-After": {"7"}}, `{"error":{"message":"Slow"}}`, llm.Error{Message: "Slow", Retry: true, RetryAfter: 7 * time.Second}},
		{429, http.Header{"Retry-After": {"7"}, "Retry-After-Ms": {"250"}}, `Slow`, llm.Error{Message: "Slow", Retry: true, RetryAfter: 250 * time.Millisecond}},
		{429, http.Header{"Retry-After": {"1e99"}}, `Slow`, llm.Error{Message: "Slow", Retry: true, RetryAfter: 24 * time.Hour}},
		{429, nil, `[{"error":{"message":"Slow","details":[{"a":1},{"retryDelay":"3s"}]}}]`, llm.Error{Message: "Slow", Retry: true, RetryAfter: 3 * time.Second}},
		{429, nil, `{"error":{"message":"Pay","code":"insufficient_quota"}}`, llm.Error{Message: "Pay"}},
		{500, http.Header{"X-Should-Retry": {"false"}}, `{"Message":"No"}`, llm.Error{Message: "No"}},
		{408, nil, ``, llm.Error{Message: "The provider answered 408 Request Timeout.", Retry: true}},
		{502, nil, `<html>nginx</html>`, llm.Error{Message: "The address answered 502 Bad Gateway with a web page, not with a model API.", Retry: true}},
		{422, nil, `{"detail":[{"loc":["stream_options"]}]}`, llm.Error{Message: `[{"loc":["stream_options"]}]`}},
		{400, nil, `{"error":{"message":"Provider returned error","metadata":{"raw":"prompt is too long"}}}`, llm.Error{Message: "Provider returned error: prompt is too long", Overflow: true}},
		{400, nil, `{"error":{"message":"Range of input length should be [1, 30720]"}}`, llm.Error{Message: "Range of input length should be [1, 30720]", Overflow: true}},
		{500, nil, `{"error":{"message":"Too big","type":"exceed_context_size_error"}}`, llm.Error{Message: "Too big", Overflow: true}},
		{500, nil, `{"error":{"message":"tools param requires --jinja flag"}}`, llm.Error{Message: "tools param requires --jinja flag", NoTools: true}},
		{404, nil, `{"error":"No endpoints found that support tool use."}`, llm.Error{Message: "No endpoints found that support tool use.", NoTools: true}},
		{0, nil, `{"error":{"type":"invalid_request_error","message":"Bad"}}`, llm.Error{Message: "Bad"}},
	} {
		c.want.Status = c.status
		if got := *Classify(c.status, c.header, []byte(c.body)); got != c.want {
			t.Errorf("%s:\ngot  %#v\nwant %#v", c.body, got, c.want)
		}
	}
}

func TestRetryAfterAsADate(t *testing.T) {
	header := http.Header{"Retry-After": {time.Now().Add(time.Hour).UTC().Format(http.TimeFormat)}}
	if got := retryAfter(header); got < 59*time.Minute || got > time.Hour {
		t.Errorf("got %v", got)
	}
}
