package transfer

import (
	"fmt"
	"strings"
	"testing"

	"github.com/tidwall/gjson"
	"github.com/tidwall/sjson"
)

func TestEachFormatKeepsWhatItHasAndASecondImportAddsNothing(t *testing.T) {
	for name, c := range map[string]struct{ file, want string }{
		"ChatGPT": {zipOf("conversations.json", fixture("chatgpt"), towerFile, png, namesFile, `{"`+towerFile+`":"tower.png"}`), `
A tower in Lisbon pinned=true 1740000000250-1740000020000
 user system<Use metric units.> file<tower.png image/png 18> text<How tall is this tower?>
  assistant reasoning<**Looking**~~It may be in Belém.> web{"input":"search(\"Belém tower\")"}=completed<Height: 30 m> /gpt-5 text<Belém Tower is 30 m tall. ([example.test](https://www.example.test/tower))> /gpt-5
   user text<When was it built?>
    assistant* text<Around 1519.> /gpt-4o
    assistant text<In the sixteenth century.> /gpt-4o`},
		"Claude": {fixture("claude"), `
Bread recipe pinned=false 1740823200000-1740823260000
 user file<bread.txt text/plain 11> context<<file name="bread.txt">~500 g flour~</file>> name<loaf.png> text<Double this recipe.>
  assistant reasoning<Twice 500.> calc{"sum":"2*500"}=completed<1000> convert{}=failed<No unit> / text<Use 1 kg of flour.~~([example.test](https://example.test/flour))> /
   user text<And salt?>
   user text<And yeast?>
    assistant* text<14 g.> /`},
		"Open WebUI": {fixture("openwebui"), `
Weather in Oslo pinned=true 1740000000000-1740000030000
 user system<Be brief.> file<image.png image/png 70> text<Is it raining?>
  assistant* reasoning<I should~check.> weather{"city":"Oslo"}=completed<rain < 1 mm> /qwen3 text<Yes, lightly.> /qwen3
  assistant reasoning<Check.> weather{}=completed<dry> /llama3 text<No.> /llama3
  assistant (failed) notice<Out of memory> /llama3`},
		"LibreChat": {fixture("librechat"), `
Prime numbers pinned=false 1743494401000-1743494403000
 user name<sums.pdf> text<Is 91 prime?>
  assistant (interrupted) text<Perhaps> /gpt-4.1
  assistant* reasoning<Try 7.> factor{"n":91}=completed<7, 13> /o3 text<No: it is 7 × 13.> /o3`},
	} {
		t.Run(name, func(t *testing.T) {
			a := newAccount(t)
			equal(t, a.bring(c.file), "1 imported, 0 skipped")
			equal(t, a.bring(c.file), "0 imported, 1 skipped")
			equal(t, a.sketch(), c.want)
		})
	}
}

func TestOlderAndPlainerFormsAreRead(t *testing.T) {
	const want = "\n user text<Hi>\n  assistant* text<Hello> /"
	a := newAccount(t)
	for _, file := range []string{
		`{"chat_messages":[{"sender":"human","text":"Hi"},{"sender":"assistant","text":"Hello","content":[]}]}`,
		`{"history":{"messages":{"b":{"parentId":"a","role":"assistant","content":"Hello"},"a":{"role":"user","content":"Hi"}}}}`,
		`{"conversationId":"c","messages":[{"isCreatedByUser":true,"text":"Hi"},{"text":"Hello","children":null}]}`,
		`{"conversationId":"c","messages":[{"messageId":"b","parentMessageId":"a","text":"Hello"},{"messageId":"a","parentMessageId":"0","isCreatedByUser":true,"text":"Hi"}]}`,
	} {
		a = a.another()
		equal(t, a.bring(file), "1 imported, 0 skipped")
		equal(t, a.bring(file), "0 imported, 1 skipped")
		contains(t, a.sketch(), want)
	}
}

func TestALaterExportAddsOnlyWhatIsNew(t *testing.T) {
	a, later := newAccount(t), fixture("chatgpt")
	a.bring(later)
	add := func(id, parent, role, text string) {
		later = must(sjson.SetRaw(later, "0.mapping."+id,
			fmt.Sprintf(`{"parent":%q,"message":{"author":{"role":%q},"create_time":1740000100,"content":{"parts":[%q]}}}`, parent, role, text)))
	}
	add("fork", "o1", "assistant", "About thirty metres.") // within an answer that came in as one message
	add("q3", "a2", "user", "By whom?")
	equal(t, a.bring(must(sjson.Set(later, "0.current_node", "q3"))), "1 imported, 0 skipped")

	equal(t, len(a.trees()[0].Messages), 7)
	contains(t, a.sketch(), "text<Around 1519.> /gpt-4o\n     user* text<By whom?>")
	contains(t, a.sketch(), "=completed<Height: 30 m> /gpt-5 text<About thirty metres.>")
	equal(t, strings.Count(a.sketch(), "30 m tall"), 1)
}

func TestALibreChatExportMayNestThousandsDeep(t *testing.T) {
	const depth = 5200 // encoding/json stops at 5,000
	var file strings.Builder
	for i := range depth {
		fmt.Fprintf(&file, `{"messageId":"m%d","isCreatedByUser":%v,"text":"Hi","children":[`, i, i%2 == 0)
	}
	a := newAccount(t)
	equal(t, a.bring(`{"conversationId":"c","messagesTree":[`+file.String()+strings.Repeat("]}", depth+1)), "1 imported, 0 skipped")
	equal(t, a.list()[0].Length, depth)
}

func TestCitationsBecomeWordsAndLinks(t *testing.T) {
	meta := gjson.Parse(`{"citations":[{"metadata":{"url":"https://example.test/a_(b)"}}]}`).Map()
	for text, want := range map[string]string{
		"See \uE200url\uE202the site\uE202https://example.test\uE201.": "See [the site](https://example.test).",
		"See \uE200url\uE202the site\uE202turn0search1\uE201.":         "See the site.",
		"\uE203Said\uE204\uE200filecite\uE202turn0file0\uE201.":        "Said.",
		"Old【3†source】 and 【plain】":                                    "Old([example.test](https://example.test/a_%28b%29)) and 【plain】",
	} {
		equal(t, resolveCitations(text, meta), want)
	}
}

func TestTimesAreReadInEveryUnit(t *testing.T) {
	for _, text := range []string{`1740000000`, `1740000000000`, `1740000000000000000`, `"1740000000"`, `"2025-02-19T22:20:00+01:00"`, `"2025-02-19T22:20:00+0100"`, `"2025-02-19 21:20:00"`} {
		equal(t, when(gjson.Parse(text)), 1740000000000)
	}
	for _, text := range []string{`null`, `-1`, `1e999`, `"NaN"`, `"soon"`, `{}`} {
		equal(t, when(gjson.Parse(text)), 0)
	}
}
