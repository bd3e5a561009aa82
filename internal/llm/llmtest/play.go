package llmtest

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/parley-chat/parley/internal/chat"
)

// endlessDelayMs paces an endless reply that names no delay, or it would reach a client's size limit at once.
const endlessDelayMs = 10

type object = map[string]any

// encoder writes one reply in a wire format. Its methods are called in this order.
type encoder interface {
	think(word string)
	thought(whole string) // called even if there was no reasoning
	say(word string)
	call(c sentCall)
	fail(r Rejection)
	end(length bool, input, output int)
}

type sentCall struct {
	index               int
	id, name, arguments string
	partial             bool // the arguments stop halfway
}

// output is a response being streamed.
type output struct {
	w   http.ResponseWriter
	ctx context.Context
}

func (o *output) write(format string, args ...any) {
	_, _ = fmt.Fprintf(o.w, format, args...) // a client that has left is seen in ctx
	_ = http.NewResponseController(o.w).Flush()
}

func (o *output) data(v any) { o.write("data: %s\n\n", encode(v)) }

// event writes a server-sent event that is named after its type.
func (o *output) event(typ string, v object) {
	v["type"] = typ
	o.write("event: %s\ndata: %s\n\n", typ, encode(v))
}

// wait reports whether the client is still there afterwards.
func (o *output) wait(ms int) bool {
	if ms > 0 {
		select {
		case <-time.After(time.Duration(ms) * time.Millisecond):
		case <-o.ctx.Done():
		}
	}
	return o.ctx.Err() == nil
}

func (o *output) words(text string, delayMs int, send func(string)) {
	for word := range strings.SplitAfterSeq(text, " ") {
		if word == "" {
			continue
		}
		if send(word); !o.wait(delayMs) {
			return
		}
	}
}

func (s *Server) play(out *output, f format, req Request, reply Reply) {
	if !out.wait(reply.SilenceMs) {
		return
	}
	if reply.Status != 0 {
		writeJSON(out.w, reply.Status, f.errorBody(Rejection{Status: reply.Status, Message: cmp.Or(reply.Error, http.StatusText(reply.Status))}))
		return
	}
	contentType, enc := f.stream(out, req, s.opts)
	out.w.Header().Set("Content-Type", contentType)

	text := strings.ReplaceAll(reply.Text, "{{result}}", req.LastResult())
	out.words(reply.Reasoning, reply.DelayMs, enc.think)
	enc.thought(reply.Reasoning)
	out.words(text, reply.DelayMs, enc.say)
	for reply.Endless && out.wait(cmp.Or(reply.DelayMs, endlessDelayMs)) {
		enc.say(" more")
	}
	size := len(reply.Reasoning) + len(text)
	for _, c := range sentCalls(req, reply) {
		enc.call(c)
		size += len(c.name) + len(c.arguments)
	}
	switch {
	case reply.Cut:
		out.write("")
		panic(http.ErrAbortHandler)
	case reply.Error != "":
		enc.fail(Rejection{Status: http.StatusInternalServerError, Message: reply.Error})
	default:
		enc.end(reply.Finish == "length", req.Tokens(), (size+3)/4)
	}
}

func sentCalls(req Request, reply Reply) []sentCall {
	calls := make([]sentCall, len(reply.Calls))
	for i, c := range reply.Calls {
		// Ids follow from the request, so that a repeated request gets the same reply.
		id := fmt.Sprintf("call_%.8x%d", sha256.Sum256(req.Body), i)
		calls[i] = sentCall{index: i, id: id, name: offeredName(req, c.Name), arguments: c.Arguments}
		if i == len(calls)-1 && (reply.Cut || reply.Finish == "length") {
			calls[i].arguments, calls[i].partial = halves(c.Arguments)[0], true
		}
	}
	return calls
}

func offeredName(req Request, name string) string {
	if slices.ContainsFunc(req.Tools, func(t Tool) bool { return t.Name == name }) {
		return name
	}
	if i := slices.IndexFunc(req.Tools, func(t Tool) bool { return strings.HasSuffix(t.Name, name) }); i >= 0 {
		return req.Tools[i].Name
	}
	return name
}

// object gives the arguments for a format that sends them whole, and not as text.
func (c sentCall) object() json.RawMessage { return json.RawMessage(cmp.Or(c.arguments, "{}")) }

func halves(text string) [2]string {
	first := chat.Clip(text, len(text)/2)
	return [2]string{first, text[len(first):]}
}

func encode(v any) []byte {
	data, err := json.Marshal(v)
	if err != nil {
		panic(fmt.Sprintf("llmtest: this format cannot carry the reply: %v", err))
	}
	return data
}

func writeJSON(w http.ResponseWriter, status int, v any) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_, _ = w.Write(encode(v))
}
