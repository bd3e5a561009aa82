package server

import (
	"archive/zip"
	"encoding/json"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/parley-chat/parley/internal/chat"
	"github.com/parley-chat/parley/internal/transfer"
)

func exportOf(t *testing.T, product string) string {
	data, err := os.ReadFile("../../internal/transfer/testdata/" + product + ".json")
	check(t, err)
	return string(data)
}

// manyChats is a Claude export.
func manyChats(n int) string {
	chats := make([]string, n)
	for i := range chats {
		chats[i] = fmt.Sprintf(`{"uuid":"%d","name":"a\u0000b","chat_messages":[{"sender":"human","text":"%s\u0000"}]}`, i, strings.Repeat("word ", 100))
	}
	return "[" + strings.Join(chats, ",") + "]"
}

// bringIn imports a file, and gives the counts as in "1 0 []".
func (c *client) bringIn(file string) string {
	c.t.Helper()
	r := decode[transfer.ImportResult](c, c.ok("POST", "/api/import", file))
	return fmt.Sprint(r.Imported, r.Skipped, r.Problems)
}

// newest is the conversation on top of the list.
func (c *client) newest() *talk {
	c.t.Helper()
	first := decode[list[chat.Conversation]](c, c.ok("GET", "/api/conversations", nil)).Items[0]
	return &talk{c, first.ID, "/api/conversations/" + first.ID, first.AgentID}
}

func (c *client) withProgress() *client {
	header := maps.Clone(c.header)
	header.Set("Accept", "application/x-ndjson")
	return &client{c.world, header}
}

// picture gives the address of the file in the first question.
func (k *talk) picture() string {
	parts := k.view().Messages[0].Parts
	return "/api/files/" + parts[slices.IndexFunc(parts, func(p chat.Part) bool { return p.File != nil })].File.ID
}

// copyFor gives another user the conversation, with another agent.
func (k *talk) copyFor(other *client, agent string) *talk {
	body := k.ok("GET", "/api/export?conversationId="+k.id, nil).body
	archive, err := zip.NewReader(strings.NewReader(body), int64(len(body)))
	check(k.t, err)
	text, err := fs.ReadFile(archive, archive.File[len(archive.File)-1].Name)
	check(k.t, err)
	other.bringIn(strings.Replace(string(text), `"agentId":"`+k.agent, `"agentId":"`+agent, 1))
	return other.newest()
}

func TestAnImportedChatGoesOnWithEveryKindOfModel(t *testing.T) {
	t.Parallel()
	for _, kind := range []string{"openai-chat", "openai-responses", "anthropic", "gemini", "ollama"} {
		conf := strings.Replace(usual, "openai-chat", kind, 1)
		if !strings.HasPrefix(kind, "openai") {
			conf = strings.Replace(conf, "$MODEL/v1", "$MODEL", 1)
		}
		w := start(t, conf)
		for product, result := range map[string]string{"chatgpt": "Height: 30 m", "claude": "No unit", "openwebui": "rain < 1 mm", "librechat": "7, 13"} {
			c := w.user(product)
			equal(t, "counts", c.bringIn(exportOf(t, product)), "1 0 []")
			k := c.newest()
			k.adjust(object{"stepLimit": 0})
			k.ask("Without tools")
			k.adjust(object{})
			contains(t, kind+" "+product, w.lastRequest().Messages[1].Text, result)
			k.copyFor(w.user(product+"2"), "helper").ask("With tools")
			contains(t, kind+" "+product, w.lastRequest().LastResult(), result)
		}
		for _, r := range w.model.Requests() {
			equal(t, kind+" refused a request", r.Rejected, false)
		}
	}
}

func TestAChatMovesToAnotherUserAndBackWithoutLoss(t *testing.T) {
	onBoth(t, func(t *testing.T, w *world, ann *client) {
		w.model.Script("Look it up", calls("lookup", key("a")), reply{Text: "Found in Zanzibar."})
		k := ann.with("helper")
		answer := k.ask("Look it up")
		k.ok("PATCH", k.path, object{"title": "Notes: 计划", "pinned": true, "folderId": ann.create("/api/folders", object{"name": "Work"})})
		download := ann.ok("GET", "/api/export?conversationId="+k.id, nil)
		equal(t, "name", download.Header.Get("Content-Disposition"), "attachment; filename*=utf-8''Notes%20%E8%AE%A1%E5%88%92.zip")
		equal(t, "its owner's counts", ann.bringIn(download.body), "0 1 []")

		bob := w.user("bob")
		equal(t, "another's counts", bob.bringIn(download.body), "1 0 []")
		copied := bob.newest()
		was, is := k.view(), copied.view()
		equal(t, "the copy", fmt.Sprint(is.Title, is.Pinned, is.AgentID, is.CreatedAt, is.UpdatedAt), fmt.Sprint(was.Title, true, "helper", was.CreatedAt, was.UpdatedAt))
		want, _ := json.Marshal(answer.Parts)
		got, _ := json.Marshal(last(is).Parts)
		equal(t, "parts", string(got), string(want))
		equal(t, "found", bob.titles("zanzibar"), "Notes: 计划")

		copied.ask("And then?")
		equal(t, "counts on the way back", ann.bringIn(bob.ok("GET", "/api/export?folderId="+is.FolderID, nil).body), "1 0 []")
		equal(t, "messages", len(k.view().Messages), 4)
		contains(t, "Markdown", ann.ok("GET", "/api/export?format=markdown&conversationId="+k.id, nil).body, "\n\nAnd then?\n")
	})
}

func TestAForkHasFilesOfItsOwn(t *testing.T) {
	onBoth(t, func(t *testing.T, w *world, c *client) {
		c.bringIn(exportOf(t, "openwebui"))
		k := c.newest()
		original := k.picture()
		c.ok("POST", k.path+"/fork", object{})
		c.ok("DELETE", k.path, nil)
		c.ok("DELETE", "/api/trash/"+k.id, nil)
		eventually(t, "the original is purged", func() bool { return c.do("GET", original, nil).StatusCode == 404 })

		picture := c.ok("GET", c.newest().picture(), nil)
		equal(t, "type", picture.Header.Get("Content-Type"), "image/png")
		contains(t, "content", picture.body, "PNG")
	})
}

func TestAnImportStreamsProgressAndThenItsResult(t *testing.T) {
	onBoth(t, func(t *testing.T, w *world, c *client) {
		r := c.withProgress().ok("POST", "/api/import", manyChats(120))
		equal(t, "type", r.Header.Get("Content-Type"), "application/x-ndjson")
		lines := strings.Split(strings.TrimSpace(r.body), "\n")
		contains(t, "the first line", lines[0], `{"progress":{"read":`)
		equal(t, "the last line", lines[len(lines)-1], `{"imported":120,"skipped":0,"problems":[]}`)
		equal(t, "all pages of the export", w.user("bob").bringIn(c.ok("GET", "/api/export", nil).body), "120 0 []")
		contains(t, "an unknown file", c.withProgress().refused(422, "POST", "/api/import", "a,b"), "ChatGPT, Claude, Open WebUI, LibreChat")
	})
}

func TestAShutdownEndsAnUploadAndSaysSo(t *testing.T) {
	t.Parallel()
	w := start(t, usual)
	body, sender := io.Pipe()
	defer sender.Close()
	req, err := http.NewRequestWithContext(t.Context(), "POST", *w.url.Load()+"/api/import", body)
	check(t, err)
	req.Header = w.user("ann").header
	answered := make(chan string)
	go func() {
		resp, err := http.DefaultClient.Do(req)
		if err != nil {
			answered <- err.Error()
			return
		}
		defer resp.Body.Close()
		text, _ := io.ReadAll(resp.Body)
		answered <- resp.Status + string(text)
	}()
	spooled := func() int {
		files, _ := os.ReadDir(filepath.Join(w.dir, "imports"))
		return len(files)
	}
	_, err = io.WriteString(sender, "[")
	check(t, err)
	eventually(t, "the upload is under way", func() bool { return spooled() == 1 })
	w.user("ann").refused(409, "POST", "/api/import", "[]")
	w.stop()
	contains(t, "the answer", <-answered, "Parley is shutting down")
	equal(t, "files left", spooled(), 0)
}

func TestAnExportThatFailsBreaksTheDownload(t *testing.T) {
	t.Parallel()
	w := start(t, usual)
	c := w.user("ann")
	c.bringIn(exportOf(t, "openwebui"))
	blobs, err := filepath.Glob(filepath.Join(w.dir, "files", strings.Repeat("?", 64)))
	check(t, err)
	check(t, os.Remove(blobs[0]))
	check(t, os.Mkdir(blobs[0], 0o700)) // which opens, and cannot be read
	_, err = c.try("GET", "/api/export", nil)
	equal(t, "it failed", err != nil, true)
}

func TestAZIPFillsInThePicturesThatItsJSONLacked(t *testing.T) {
	onBoth(t, func(t *testing.T, _ *world, c *client) {
		var packed strings.Builder
		archive := zip.NewWriter(&packed)
		for name, content := range map[string]string{"conversations.json": exportOf(t, "chatgpt"), "file_00000000aaaabbbbccccdddd.dat": "the picture"} {
			entry, err := archive.Create(name)
			check(t, err)
			_, err = io.WriteString(entry, content)
			check(t, err)
		}
		check(t, archive.Close())

		c.bringIn(exportOf(t, "chatgpt"))
		equal(t, "chats that got something", c.bringIn(packed.String())[:2], "1 ")
		equal(t, "picture", c.ok("GET", c.newest().picture(), nil).body, "the picture")
		equal(t, "chats that got something the third time", c.bringIn(packed.String())[:2], "0 ")
	})
}
