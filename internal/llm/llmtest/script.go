package llmtest

import (
	"slices"
	"strings"
)

// DefaultText answers a request that nothing else does.
const DefaultText = "Hello from the fake model."

// Reply is what the fake model does with one request.
type Reply struct {
	Reasoning string `json:"reasoning,omitempty"`
	Text      string `json:"text,omitempty"` // streamed word by word; {{result}} stands for the last tool result
	Calls     []Call `json:"calls,omitempty"`
	Finish    string `json:"finish,omitempty"`    // "" or "length", which also cuts the last call's arguments in half
	DelayMs   int    `json:"delayMs,omitempty"`   // between words
	SilenceMs int    `json:"silenceMs,omitempty"` // before the first byte
	Endless   bool   `json:"endless,omitempty"`   // after Text, go on until the client leaves
	Cut       bool   `json:"cut,omitempty"`       // drop the connection before the finish marker, inside the last call if there is one
	Status    int    `json:"status,omitempty"`    // fail with this HTTP status
	Error     string `json:"error,omitempty"`     // the failure's message; without Status it comes inside the stream, after Text
	Times     int    `json:"times,omitempty"`     // if above 0, serve this reply so many times, and after that Then
	Then      *Reply `json:"then,omitempty"`
}

// Call is a tool call in a reply. Its Name may be the end of an offered tool's name.
type Call struct {
	Name      string `json:"name"`
	Arguments string `json:"arguments,omitempty"`
}

type script struct {
	match   string
	replies []Reply
}

// turn is what Reply.Times counts by: a script's step, or the question and step of an unscripted request.
type turn struct {
	script   *script
	question string
	step     int
}

// Script answers requests whose Question contains match with replies[Step()],
// or the last one past the end. The newest script that matches is used.
func (s *Server) Script(match string, replies ...Reply) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.scripts = append(s.scripts, &script{match, replies})
}

// Respond answers the requests that no script matches. It may be called concurrently.
func (s *Server) Respond(respond func(Request) Reply) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.respond = respond
}

func (s *Server) pick(req Request) Reply {
	s.mu.Lock()
	scripts, respond := s.scripts, s.respond
	s.mu.Unlock()
	for _, sc := range slices.Backward(scripts) {
		if len(sc.replies) > 0 && strings.Contains(req.Question(), sc.match) {
			step := min(req.Step(), len(sc.replies)-1)
			return s.count(turn{script: sc, step: step}, sc.replies[step])
		}
	}
	return s.count(turn{question: req.Question(), step: req.Step()}, respond(req))
}

// count follows Then past the replies that have been served their number of times.
func (s *Server) count(t turn, reply Reply) Reply {
	if reply.Times <= 0 {
		return reply
	}
	s.mu.Lock()
	before := s.served[t]
	s.served[t]++
	s.mu.Unlock()
	for reply.Times > 0 && before >= reply.Times {
		if reply.Then == nil {
			return Reply{Text: DefaultText}
		}
		before, reply = before-reply.Times, *reply.Then
	}
	return reply
}
