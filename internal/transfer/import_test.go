package transfer

import (
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/parley-chat/parley/internal/fault"
)

func TestO4AZipInTwoShardsComesInWithTrueCounts(t *testing.T) {
	a := newAccount(t)
	equal(t, a.bring(zipOf(
		"conversations-000.json", listOf(small("a", "One"), small("b", "Two"), `{"id":"empty","mapping":{}}`),
		"conversations-001.json", listOf(small("c", "Three"), small("a", "One")),
		"export_manifest.json", `{"version":1,"logical_files":{}}`, "user.json", `{"id":"user-1"}`, "chat.html", "<html>",
		"shared_conversations.json", `[{"id":"s","conversation_id":"a","title":"a"}]`,
		"file-AbCdEfGhIjKlMnOpQrStUv-export.json", small("attached", "A file that someone sent"),
	)), "3 imported, 2 skipped")
	equal(t, len(a.list()), 3)
	equal(t, len(must(os.ReadDir(a.dir))), 0)
}

func TestFilesAsPeopleHaveThemGiveTheSameChats(t *testing.T) {
	clean, chats := newAccount(t), fixture("chatgpt")
	clean.bring(zipOf("conversations.json", chats, towerFile, png))
	contains(t, clean.sketch(), "file<image.png image/png 18>")
	with := func(text string) string { return zipOf("conversations.json", text, towerFile, png) }
	for name, file := range map[string]string{
		"a BOM":      with("\uFEFF" + chats),
		"UTF-16":     with(must(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(chats))),
		"one object": with(strings.Trim(chats, "[]\n")),
		"a null":     with("[null," + chats[1:]),
		"on a Mac":   zipOf("x/", "", "x/conversations.json", chats, "x/"+towerFile, png, "__MACOSX/x/._conversations.json", "\x00\x05"),
		"on Windows": zipOf(`X\CONVERSATIONS.JSON`, chats, `X\`+strings.ToUpper(towerFile), png),
		"zipped":     zipOf("chats.zip", zipOf("conversations.json", chats), "files.ZIP", zipOf(towerFile, png)),
	} {
		t.Run(name, func(t *testing.T) {
			a := clean.another()
			equal(t, a.bring(file), "1 imported, 0 skipped")
			equal(t, a.sketch(), clean.sketch())
		})
	}
}

func TestABrokenConversationIsNamedAndTheRestComeIn(t *testing.T) {
	a := newAccount(t)
	a.limits.conversation, a.limits.nesting = 1<<20, 50
	for broken, cause := range map[string]string{
		`"mapping":"lost"`:                                             "messages are missing",
		`"chat_messages":[7]`:                                          "messages are missing",
		`"conversationId":"c","messages":[[]]`:                         "messages are missing",
		`"mapping":{"a":{"parent":"b"},"b":{"parent":"a"}}`:            "circle",
		`"mapping":{"a":{},"a":{}}`:                                    "same as another",
		`"mapping":{"a":oops}`:                                         "damaged",
		`"parley":1,"origin":"x","messages":3`:                         "not as Parley writes it",
		`"history":{"messages":{"a":{"role":"judge","content":"Hi"}}}`: `role "judge"`,
		`"other":1`: "not a chat",
		`"mapping":{},"x":"` + strings.Repeat("x", 2<<20) + `"`:          "larger than 1 MiB",
		`"mapping":` + strings.Repeat("[", 60) + strings.Repeat("]", 60): "nested",
	} {
		got := a.another().bring(listOf(small("a", "One"), `{"title":"Broken",`+broken+`}`, small("b", `Two "}] \`)))
		contains(t, got, "2 imported, 0 skipped; Broken: ")
		contains(t, got, cause)
	}
}

func TestAFileThatIsCutShortKeepsWhatCameBefore(t *testing.T) {
	a, whole := newAccount(t), listOf(small("a", "One"), small("b", "Two"))
	contains(t, a.bring(whole[:len(whole)-20]), "1 imported, 0 skipped; The file: The file ends too early")
	contains(t, a.bring(whole[:len(whole)-1]), "1 imported, 1 skipped; The file: The file ends too early")
	contains(t, a.bring(zipOf("conversations-0.json", "<html>", "conversations-1.json", whole)), "2 skipped; conversations-0.json: The file is damaged")

	archive := zipOf("conversations.json", fixture("chatgpt"), towerFile, png)
	contains(t, a.bring(archive[:len(archive)-30]), "refused: The ZIP is cut short")
	contains(t, a.bring(strings.Replace(archive, "a picture", "a pixture", 1)), "0 imported, 0 skipped; A tower in Lisbon: "+towerFile+" cannot be unpacked")
	equal(t, a.bring(archive), "1 imported, 0 skipped")
}

func TestOtherFilesAreRefusedWithWhatToBring(t *testing.T) {
	a := newAccount(t)
	for _, file := range []string{"", "a,b\n1,2", "null", `{"a":1}`, `[1,2]`, `[{"a":`, png, zipOf("notes.txt", "Hi"), zipOf("conversations.json", `[{"a":1}] x`)} {
		contains(t, a.bring(file), "refused: "+errUnknown.Error())
	}
	contains(t, a.bring(`{"data_files":[{"export_url":"https://example.test/1"}]}`), "download the conversations ZIP")
	contains(t, a.bring(`{"parley":2}`), "refused: A newer Parley")
	equal(t, a.bring("[ ]\n"), "0 imported, 0 skipped")
	equal(t, len(must(os.ReadDir(a.dir))), 0)
}

func TestWhatIsPastALimitIsRefused(t *testing.T) {
	a, file := newAccount(t), zipOf("conversations.json", fixture("chatgpt"))
	_, err := a.Import(t.Context(), a.actor, nil, usualLimits.upload+1, nil)
	contains(t, err.Error(), "at most 16 GiB")
	for _, limit := range []*int64{&a.limits.upload, &a.limits.expanded, &a.limits.directory} {
		*limit = 100
		_, err := a.try(file)
		equal(t, fault.Is(err, fault.KindTooLarge), true)
		a.limits = usualLimits
	}
	equal(t, len(a.list()), 0)
}

func TestEachUserImportsOneFileAtATime(t *testing.T) {
	a := newAccount(t)
	body, sender := io.Pipe()
	done := make(chan error)
	go func() {
		_, err := a.Import(t.Context(), a.actor, body, -1, func(ImportProgress) {})
		done <- err
	}()
	must(io.WriteString(sender, small("a", "One")))
	contains(t, a.bring(small("b", "Two")), "refused: Another import")
	equal(t, a.another().bring(small("b", "Two")), "1 imported, 0 skipped")
	_ = sender.Close()
	equal(t, <-done, nil)
	equal(t, a.bring(small("b", "Two")), "1 imported, 0 skipped")
}

func TestAFailureOfTheServerEndsTheImportAndBlamesNoChat(t *testing.T) {
	a, file := newAccount(t), listOf(small("a", "One"), small("b", strings.Repeat("Two ", 5000)))
	ctx, cancel := context.WithCancel(t.Context())
	r, err := a.Import(ctx, a.actor, strings.NewReader(file), -1, func(ImportProgress) { cancel() })
	equal(t, errors.Is(err, context.Canceled) && len(r.Problems) == 0, true)

	must(0, os.RemoveAll(filepath.Join(a.data, "files")))
	r, err = a.try(fixture("openwebui"))
	equal(t, errors.Is(err, os.ErrNotExist) && len(r.Problems) == 0, true)
	equal(t, len(a.list()), 0)
}

func TestAStartDropsWhatACrashLeft(t *testing.T) {
	dir := t.TempDir()
	must(0, os.WriteFile(filepath.Join(dir, "left"), nil, 0o600))
	must(New(nil, dir))
	equal(t, len(must(os.ReadDir(dir))), 0)
}
