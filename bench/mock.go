package main

import (
	"encoding/json"
	"fmt"
	"net/http"
	"regexp"
	"strconv"
	"time"
)

// answer is what the mock is asked to stream. It travels in the user's
// message, so it passes through any chat server untouched.
type answer struct {
	deltas int
	rate   int // deltas per second; 0 is unpaced
}

var promptPattern = regexp.MustCompile(`deltas=(\d+) rate=(\d+)`)

func (a answer) prompt() string { return fmt.Sprintf("deltas=%d rate=%d", a.deltas, a.rate) }

// due says how long after the first delta the i-th is sent.
func (a answer) due(i int) time.Duration {
	if a.rate == 0 {
		return 0
	}
	return time.Duration(i) * time.Second / time.Duration(a.rate)
}

// parsePrompt gives a short answer to any message that does not ask for one.
func parsePrompt(text []byte) answer {
	m := promptPattern.FindSubmatch(text)
	if m == nil {
		return answer{deltas: 5}
	}
	deltas, _ := strconv.Atoi(string(m[1]))
	rate, _ := strconv.Atoi(string(m[2]))
	return answer{deltas, rate}
}

// stamp writes a time as a ten-letter word.
func stamp(t time.Time) string { return strconv.FormatInt(t.UnixMicro(), 36) }

func parseStamp(word string) (time.Time, error) {
	micros, err := strconv.ParseInt(word, 36, 64)
	return time.UnixMicro(micros), err
}

// serveCompletion sends the first delta at once, so all of the time to first
// token that a client sees was added by the server in between.
func serveCompletion(w http.ResponseWriter, r *http.Request) {
	var req struct {
		Stream   bool
		Messages []struct{ Content json.RawMessage }
	}
	if err := json.NewDecoder(r.Body).Decode(&req); err != nil || !req.Stream || len(req.Messages) == 0 {
		http.Error(w, "want a streaming request with messages", http.StatusBadRequest)
		return
	}
	a := parsePrompt(req.Messages[len(req.Messages)-1].Content)

	w.Header().Set("Content-Type", "text/event-stream")
	start := time.Now()
	chunk := func(delta, finish string) {
		fmt.Fprintf(w, `data: {"id":"mock","object":"chat.completion.chunk","created":%d,"model":"mock",`+
			`"choices":[{"index":0,"delta":%s,"finish_reason":%s}]}`+"\n\n", start.Unix(), delta, finish)
	}
	chunk(`{"role":"assistant","content":""}`, "null")
	for i := range a.deltas {
		time.Sleep(time.Until(start.Add(a.due(i))))
		chunk(`{"content":"`+stamp(time.Now())+` "}`, "null")
		if http.NewResponseController(w).Flush() != nil {
			return
		}
	}
	chunk("{}", `"stop"`)
	fmt.Fprint(w, "data: [DONE]\n\n")
}
