package openaichat

import (
	"encoding/json"
	"flag"
	"fmt"
	"reflect"
	"testing"

	"pgregory.net/rapid"

	"github.com/parley-chat/parley/internal/chat"
	"github.com/parley-chat/parley/internal/llm"
	"github.com/parley-chat/parley/internal/llm/wire"
)

func init() { _ = flag.Set("rapid.seed", "1") } // the command line can still change it

func TestCallsAreAssembledInEveryDialect(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		indexes := rapid.SampledFrom([]string{"from 0", "from 1", "all 0", "none"}).Draw(t, "indexes")
		repeatID, repeatName := rapid.Bool().Draw(t, "repeat id"), rapid.Bool().Draw(t, "repeat name")
		// Calls can interleave only where each delta says whose it is.
		interleave := (repeatID || indexes == "from 0" || indexes == "from 1") && rapid.Bool().Draw(t, "interleave")

		var want []llm.Part
		var unsent [][]rune
		for i := range rapid.IntRange(1, 4).Draw(t, "calls") {
			arguments, _ := json.Marshal(map[string]any{"a": map[string]string{"b": rapid.StringN(0, 8, -1).Draw(t, "value")}})
			want = append(want, llm.Part{Type: chat.CallPart, Text: string(arguments), Call: llm.Call{ID: fmt.Sprint("id", i), Name: fmt.Sprint("tool", i%2)}})
			unsent = append(unsent, []rune(string(arguments)))
		}

		b := wire.NewBuilder(func(llm.Delta) {})
		assembly, started := calls{b: b}, 0
		for first := 0; first < len(want); {
			i := first
			if interleave {
				i = rapid.IntRange(first, min(started, len(want)-1)).Draw(t, "call")
			}
			d := callDelta{Index: map[string]*int{"from 0": new(i), "from 1": new(i + 1), "all 0": new(0)}[indexes]}
			if i == started || repeatID {
				d.ID = want[i].Call.ID
			}
			if i == started || repeatName {
				d.Function.Name = want[i].Call.Name
			}
			n := rapid.IntRange(min(1, len(unsent[i])), len(unsent[i])).Draw(t, "length")
			d.Function.Arguments, _ = json.Marshal(string(unsent[i][:n]))
			assembly.add(d)
			unsent[i], started = unsent[i][n:], max(started, i+1)
			for first < len(want) && len(unsent[first]) == 0 {
				first++
			}
		}
		assembly.flush()
		b.Finish(llm.Complete, "")
		if reply, err := b.End(nil); err != nil || !reflect.DeepEqual(reply.Parts, want) {
			t.Fatalf("got %+v and %v, want %+v", reply.Parts, err, want)
		}
	})
}
