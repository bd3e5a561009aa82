package wire

import (
	"flag"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/parley-chat/parley/internal/chat"
	"github.com/parley-chat/parley/internal/llm"
)

func init() { _ = flag.Set("rapid.seed", "1") } // the command line can still change it

func TestThinkSplitterDoesNotDependOnChunks(t *testing.T) {
	pieces := rapid.SliceOfN(rapid.SampledFrom([]string{openThink, closeThink, "<", "</", "think", ">", "\n", " ", "é"}), 0, 10)
	rapid.Check(t, func(t *rapid.T) {
		content := rapid.SampledFrom([]string{"", openThink}).Draw(t, "start") + strings.Join(pieces.Draw(t, "content"), "")
		wantReasoning, wantText := "", content
		if inside, ok := strings.CutPrefix(strings.TrimLeft(content, " \n"), openThink); ok {
			wantReasoning, wantText, _ = strings.Cut(inside, closeThink)
		}

		got := map[chat.PartType]string{}
		splitter := ThinkSplitter{To: NewBuilder(func(d llm.Delta) { got[d.Type] += d.Text })}
		for rest := []rune(content); len(rest) > 0; {
			n := rapid.IntRange(1, len(rest)).Draw(t, "chunk")
			splitter.Write(string(rest[:n]))
			rest = rest[n:]
		}
		splitter.Flush()
		if got[chat.ReasoningPart] != wantReasoning || got[chat.TextPart] != wantText {
			t.Fatalf("%q gives %q", content, got)
		}
	})
}
