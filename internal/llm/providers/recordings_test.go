package providers_test

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"slices"
	"testing"

	"github.com/parley-chat/parley/internal/chat"
	"github.com/parley-chat/parley/internal/llm"
	"github.com/parley-chat/parley/internal/llm/wire"
)

// The recordings are other projects' work, so they sit beside the repository and not in it.
var recordings = os.DirFS("../../../../shared/streams")

// outcome is an entry of the recordings' expected.json.
type outcome struct {
	Text, Reasoning string
	ToolCalls       []outcomeCall
	Usage           *chat.Usage
	Finish, Error   string
	OpaqueReasoning bool
}

type outcomeCall struct {
	ID, Name  string
	Arguments any
}

func TestRecordings(t *testing.T) {
	data, err := fs.ReadFile(recordings, "expected.json")
	if errors.Is(err, fs.ErrNotExist) {
		t.Skip("the recorded provider streams are not here")
	}
	var expected map[string]outcome
	if err := cmp.Or(err, json.Unmarshal(data, &expected)); err != nil || len(expected) == 0 {
		t.Fatalf("reading expected.json: %v", err)
	}
	for name, want := range expected {
		body, err := fs.ReadFile(recordings, name)
		if err != nil {
			t.Fatal(err)
		}
		for _, slice := range []int{len(body), 7, 1} {
			t.Run(fmt.Sprintf("%s in slices of %d", name, slice), func(t *testing.T) {
				reply, err := replay(t, path.Dir(name), bytes.NewReader(body), slice)
				equal(t, "the outcome", outcomeOf(t, reply, err), want)
			})
		}
	}
}

func outcomeOf(t *testing.T, reply llm.Reply, err error) outcome {
	got := outcome{
		Text: joined(reply, chat.TextPart), Reasoning: joined(reply, chat.ReasoningPart), ToolCalls: []outcomeCall{},
		Usage: reply.Usage, Finish: reply.RawFinish, OpaqueReasoning: slices.ContainsFunc(reply.Parts, wire.HasOpaque),
	}
	if err != nil {
		got.Error = err.Error()
	}
	for _, p := range calls(reply) {
		call := outcomeCall{ID: p.Call.ID, Name: p.Call.Name}
		if err := json.Unmarshal([]byte(p.Text), &call.Arguments); err != nil {
			t.Errorf("the arguments %q: %v", p.Text, err)
		}
		got.ToolCalls = append(got.ToolCalls, call)
	}
	return got
}
