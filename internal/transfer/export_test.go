package transfer

import (
	"archive/zip"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/parley-chat/parley/internal/chat"
	"github.com/parley-chat/parley/internal/conversation"
)

var (
	anyText = rapid.String().Filter(func(s string) bool { return !strings.Contains(s, "\x00") })
	anyName = rapid.SampledFrom([]string{"Plan", "plan", "a/b: c?", "..", "NUL", "计划 🙂", "folders.json", "file-00000000000000000000000.zip"})
	anyTime = rapid.Int64Range(1, 1_700_000_000_000)
)

func drawParts(t *rapid.T, role chat.Role, id string) (parts []chat.Part) {
	for i := range rapid.IntRange(0, 4).Draw(t, "parts") {
		text := anyText.Draw(t, "text")
		choices := []chat.Part{
			{Type: chat.TextPart, Text: text}, {Type: chat.SystemPart, Text: text}, {Type: chat.ContextPart, Text: text},
			{Type: chat.FilePart, File: &chat.Attachment{Name: anyName.Draw(t, "file")}},
			{Type: chat.FilePart, File: &chat.Attachment{ID: "content " + text, Name: anyName.Draw(t, "file"), MediaType: "image/png"}},
		}
		if role == chat.Assistant {
			choices = append(choices, chat.NewNotice(chat.NoticeRetry, "a/b", text),
				chat.Part{Type: chat.ReasoningPart, Text: text, Step: i, Attempt: 1, Abandoned: true},
				chat.Part{Type: chat.StepPart, Done: &chat.Step{Model: "a/b", Usage: chat.Usage{Input: i}, Final: true}},
				chat.Part{Type: chat.CallPart, Text: text, Call: &chat.Call{ID: fmt.Sprint(id, "-", i), Name: "f", Status: chat.CallDenied, Result: text}})
		}
		parts = append(parts, rapid.SampledFrom(choices).Draw(t, "part"))
	}
	return parts
}

func drawTree(t *rapid.T) conversation.Tree {
	tree := conversation.Tree{
		Title: anyName.Draw(t, "title"), Pinned: rapid.Bool().Draw(t, "pinned"), Marks: map[string]chat.Marks{},
		Folder: rapid.OneOf(rapid.Just(""), anyName).Draw(t, "folder"), CreatedAt: anyTime.Draw(t, "created"), UpdatedAt: anyTime.Draw(t, "updated"),
		Settings: chat.Settings{Creativity: rapid.IntRange(0, 5).Draw(t, "creativity"), StepLimit: rapid.Ptr(rapid.IntRange(0, 9), true).Draw(t, "steps")},
	}
	for i := range rapid.IntRange(0, 8).Draw(t, "messages") {
		m := chat.Message{
			ID: fmt.Sprint(i), ParentID: fmt.Sprint(rapid.IntRange(-1, i-1).Draw(t, "parent")), Role: chat.User, CreatedAt: anyTime.Draw(t, "at"),
		}
		marks := chat.Marks{Pinned: rapid.Bool().Draw(t, "pinned"), Summary: anyText.Draw(t, "summary")}
		if rapid.Bool().Draw(t, "answer") {
			m.Role, m.WorkedMs, marks.Feedback = chat.Assistant, 5, &chat.Feedback{Rating: "down", Comment: anyText.Draw(t, "comment")}
			m.Status = rapid.SampledFrom([]chat.MessageStatus{chat.MessageCompleted, chat.MessageFailed, chat.MessageInterrupted}).Draw(t, "status")
		}
		m.Parts = drawParts(t, m.Role, m.ID)
		tree.Messages, tree.Marks[m.ID], tree.LeafID = append(tree.Messages, m), marks, fmt.Sprint(rapid.IntRange(0, i).Draw(t, "leaf"))
	}
	return tree
}

// portable gives all that an account has, with what each server mints for itself replaced by what it stands for.
func (a account) portable() string {
	trees := a.trees()
	for i := range trees {
		t, first, marks := &trees[i], map[string]string{}, map[string]chat.Marks{}
		for i, m := range t.Messages {
			first[m.ID], marks[m.ClientID] = m.ClientID, t.Marks[m.ID]
			t.Messages[i].ID, t.Messages[i].ParentID = "", first[m.ParentID]
			t.Messages[i].AuthorID = strings.ReplaceAll(m.AuthorID, a.actor.UserID, "me")
		}
		for _, f := range filesOf(*t) {
			f.ID = a.content(*f)
		}
		slices.SortFunc(t.Messages, func(a, b chat.Message) int { return strings.Compare(a.ClientID, b.ClientID) })
		t.LeafID, t.Marks = first[t.LeafID], marks
	}
	var folders []string
	for _, f := range must(a.conversations.Folders(a.t.Context(), a.actor)) {
		folders = append(folders, f.Name)
	}
	slices.Sort(folders)
	return string(must(json.Marshal([]any{folders, trees})))
}

func TestAnExportImportsBackAsTheSameTrees(t *testing.T) {
	if seed := flag.Lookup("rapid.seed"); seed.Value.String() == "0" {
		must(0, seed.Value.Set("1"))
	}
	server := newAccount(t)
	rapid.Check(t, func(r *rapid.T) {
		from, to := server.another(), server.another()
		must(from.conversations.SaveFolder(t.Context(), from.actor, "", "Empty"))
		trees := rapid.SliceOfN(rapid.Custom(drawTree), 0, 3).Draw(r, "trees")
		for _, tree := range trees {
			_, _, err := from.conversations.Adopt(t.Context(), from.actor, tree, func(f chat.Attachment) (io.ReadCloser, error) {
				return io.NopCloser(strings.NewReader(f.ID)), nil
			})
			equal(r, err, nil)
		}
		_, archive := from.export(Choice{})
		equal(r, to.bring(archive), fmt.Sprintf("%d imported, 0 skipped", len(trees)))
		equal(r, to.portable(), from.portable())

		_, back := to.export(Choice{})
		equal(r, from.bring(back), fmt.Sprintf("0 imported, %d skipped", len(trees)))
	})
}

func TestMarkdownIsTheActiveBranchForAPersonToRead(t *testing.T) {
	a := newAccount(t)
	a.bring(fixture("librechat"))
	name, text := a.export(Choice{Format: "markdown", ConversationID: a.list()[0].ID})
	equal(t, name, "Prime numbers.md")
	equal(t, strings.ReplaceAll(text, "```", "'''"), `# Prime numbers

## You

*1 April 2025, 08:00 UTC*

*File: sums.pdf (not included)*

Is 91 prime?

## Assistant (o3)

*1 April 2025, 08:00 UTC*

<details>
<summary>Reasoning</summary>

Try 7.

</details>

<details>
<summary>Tool: factor (completed)</summary>

'''json
{"n":91}
'''

'''
7, 13
'''

</details>

No: it is 7 × 13.
`)
	equal(t, closeFence("````go\n```\nx"), "````go\n```\nx\n````")
	equal(t, closeFence("```go\nx\n```"), "```go\nx\n```")
	equal(t, fenced("", "a ``` b"), "````\na ``` b\n````")
}

func TestAMarkdownZipHasSafeNamesAndLinksThatWork(t *testing.T) {
	a := newAccount(t)
	a.bring(fixture("openwebui"))
	name, archive := a.export(Choice{Format: "markdown", ConversationID: a.list()[0].ID})
	equal(t, name, "Weather in Oslo.zip")
	files := unzipped(archive)
	_, link, _ := strings.Cut(files["2025-02-19 Weather in Oslo.md"], "![image.png](")
	link, _, _ = strings.Cut(link, ")")
	contains(t, files[link], "PNG")

	a = a.another()
	for i, title := range []string{"../a: b?", "..\\A B.", "a b (2)"} {
		a.bring(fmt.Sprintf(`{"parley":1,"origin":"%d","title":%q,"folder":"con","createdAt":%d}`, i, title, 3-i))
	}
	a.bring(small("elsewhere", "Hi"))
	name, archive = a.export(Choice{Format: "markdown", FolderID: a.list()[1].FolderID})
	equal(t, name, "_con.zip")
	equal(t, strings.Join(slices.Sorted(maps.Keys(unzipped(archive))), "|"), "_con/1970-01-01 A B (2).md|_con/1970-01-01 a b (2) (2).md|_con/1970-01-01 a b.md")
}

func TestAnExportThatFailsIsNoZip(t *testing.T) {
	a := newAccount(t)
	a.bring(fixture("claude"))
	download := must(a.Export(t.Context(), a.actor, Choice{}))
	must(0, a.closeStore())
	var out strings.Builder
	equal(t, download.Write(&out) != nil, true)
	_, err := zip.NewReader(strings.NewReader(out.String()), int64(out.Len()))
	equal(t, errors.Is(err, zip.ErrFormat), true)
}
