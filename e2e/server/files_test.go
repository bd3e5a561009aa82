package server

import (
	"bytes"
	"encoding/base64"
	"fmt"
	"image"
	"image/png"
	"net/url"
	"strings"
	"testing"

	"github.com/parley-chat/parley/internal/chat"
	"github.com/parley-chat/parley/internal/file"
	"github.com/parley-chat/parley/internal/llm/llmtest"
	"github.com/parley-chat/parley/internal/share"
)

func (c *client) upload(name, content string) string {
	c.t.Helper()
	return c.create("/api/attachments?name="+url.QueryEscape(name), content)
}

func (k *talk) attach(text string, ids ...string) *talk { return k.begin(text, object{"files": ids}) }

func (c *client) fileNames(query string) string {
	var names []string
	for _, f := range decode[list[file.File]](c, c.ok("GET", "/api/files?"+query, nil)).Items {
		names = append(names, fmt.Sprint(f.Name, " ", f.Version))
	}
	return strings.Join(names, ", ")
}

func pictureOf(width, height int) string {
	var out bytes.Buffer
	_ = png.Encode(&out, image.NewGray(image.Rect(0, 0, width, height)))
	return out.String()
}

func table(rows int) string {
	lines := []string{"id,city"}
	for i := range rows {
		lines = append(lines, fmt.Sprintf("%d,Town%d", i+1, i+1))
	}
	return strings.Join(lines, "\n")
}

// readings lists how an answer's files were read, as in "a.csv whole; b.png seen".
func readings(m chat.Message) string {
	var all []string
	for _, p := range m.Parts {
		if r := p.Reading; r != nil {
			all = append(all, strings.TrimSpace(fmt.Sprint(r.Name, " ", r.How, " ", r.ScansHow)))
		}
	}
	return strings.Join(all, "; ")
}

func TestF1AFileThatFitsGoesInWholeAndALargerOneCanBePaged(t *testing.T) {
	t.Parallel()
	w := start(t, withWindow(usual, 16000)+"  - {id: bare, step_limit: 0}\n")
	c := w.user("ann")
	small, large := c.upload("small.csv", table(200)), c.upload("large.csv", table(20000))
	w.model.Script("How many rows", calls("search_attachment", `{"name":"large.csv","query":"town12345"}`),
		calls("read_attachment", `{"name":"large.csv","offset":100000}`), reply{Text: "Done."})
	answer := c.with("helper").attach("How many rows?", large, small).until(chat.Idle)
	equal(t, "readings", readings(answer), "large.csv outline; small.csv whole")
	asked := w.model.Requests()[0].Question()
	for _, want := range []string{"| 1 | Town1 |", "| 200 | Town200 |", "a table of 20000 rows"} {
		contains(t, "what the model got", asked, want)
	}
	lacks(t, "what the model got", asked, "Town19999")
	contains(t, "the search", callsOf(answer)[0].Result, "| 12345 | Town12345 |")
	contains(t, "a found passage has the header", callsOf(answer)[0].Result, "| id | city |")
	contains(t, "the page", callsOf(answer)[1].Result, "more bytes. Go on at offset")

	equal(t, "for a model without tools", readings(c.with("bare").attach("And this?", large).until(chat.Idle)), "large.csv start")
	contains(t, "it is told", w.lastRequest().Question(), "[Cut here: you see only")
}

func TestEveryDocumentStaysWithinReachOnceItsTurnIsTrimmed(t *testing.T) {
	t.Parallel()
	w := start(t, withWindow(usual, 16000))
	c := w.user("ann")
	k := c.with("helper")
	equal(t, "the first", readings(k.attach("One", c.upload("a.csv", table(1500)+"\n0,Atlantis")).until(chat.Idle)), "a.csv whole")
	w.model.Script("Compare", calls("search_attachment", `{"name":"a.csv","query":"atlantis"}`), reply{Text: "Done."})
	answer := k.attach("Compare", c.upload("a.csv", table(1500))).until(chat.Idle)
	equal(t, "the second", readings(answer), "a (2).csv whole")
	contains(t, "what stands for the first", string(w.model.Requests()[1].Body), "attached earlier")
	lacks(t, "the request", string(w.model.Requests()[1].Body), "Atlantis")
	contains(t, "the search", callsOf(answer)[0].Result, "| 0 | Atlantis |")
}

func TestAFileThatWasNotReadIsReadByTheNextAnswerThatCan(t *testing.T) {
	t.Parallel()
	w := start(t, strings.Replace(usual, "128000}", "128000}, {id: eyes, vision: true}", 1))
	admin, c := w.user("admin"), w.user("ann")
	admin.ok("PUT", "/api/model-jobs", object{"job": "vision", "ref": "none"})
	k := c.with("helper")
	equal(t, "with no vision model", readings(k.attach("Look", c.upload("a.png", pictureOf(8, 8))).until(chat.Idle)), "a.png unseen")
	equal(t, "with one", readings(k.begin("Now?", object{"model": "main/eyes"}).until(chat.Idle)), "a.png seen")
	equal(t, "after that", readings(k.begin("And?", object{"model": "main/eyes"}).until(chat.Idle)), "")

	admin.ok("PUT", "/api/model-jobs", object{"job": "vision", "ref": "main/eyes"})
	describing := make(chan struct{}, 1)
	w.model.Respond(func(llmtest.Request) reply {
		describing <- struct{}{}
		return reply{Text: "Never sent.", Endless: true}
	})
	k = c.with("helper").attach("Look", c.upload("b.png", pictureOf(9, 9)))
	<-describing
	k.ok("POST", k.path+"/stop", nil)
	equal(t, "stopped", readings(k.until(chat.Interrupted)), "b.png reading")
	w.model.Respond(func(llmtest.Request) reply { return reply{Text: "A square."} })
	equal(t, "after Stop", readings(k.ask("Go on")), "b.png described")
}

func TestF4NothingRemainsOfADeletedFile(t *testing.T) {
	onBoth(t, func(t *testing.T, w *world, c *client) {
		id := c.create("/api/files?bucket=files&name=plan.md", "# Plan\nThe word is xyzzyplugh.")
		k := c.with("helper").attach("Read it", id)
		k.until(chat.Idle)
		k.ask("Again")
		contains(t, "a later request", w.lastBody(), "xyzzyplugh")
		contains(t, "the disk", w.onDisk(), "xyzzyplugh")

		k.ok("DELETE", "/api/files/"+id, nil)
		for _, suffix := range []string{"", "/text", "/versions"} {
			k.refused(404, "GET", "/api/files/"+id+suffix, nil)
		}
		equal(t, "a search by name", c.fileNames("q=plan"), "")
		lacks(t, "a search of the chats", k.ok("GET", "/api/search?q=xyzzyplugh", nil).body, k.id)
		k.ask("And now?")
		contains(t, "what the model is told", w.lastBody(), "It has been deleted.")
		lacks(t, "the disk", w.onDisk(), "xyzzyplugh")
	})
}

func TestPicturesAreShownDescribedOrSaidToBeUnseen(t *testing.T) {
	t.Parallel()
	blind := start(t, usual)
	c := blind.user("ann")
	equal(t, "with no vision model", readings(c.with("helper").attach("Look", c.upload("a.png", pictureOf(8, 8))).until(chat.Idle)), "a.png unseen")

	w := start(t, strings.Replace(usual, "128000}", "128000}, {id: eyes, vision: true, context_window: 1000000}", 1))
	w.model.Respond(func(r llmtest.Request) reply {
		if strings.HasPrefix(r.System, "You describe") {
			return reply{Text: "A black square."}
		}
		return reply{Text: "Seen."}
	})
	c = w.user("ann")
	k := c.with("helper").attach("", c.upload("a.png", pictureOf(4000, 2000)), c.upload("a.png", pictureOf(8, 8)))
	answer := k.until(chat.Idle)
	equal(t, "for a model without vision", readings(answer), "a.png described; a (2).png described")
	contains(t, "what it got", w.lastRequest().Question(), "A black square.")
	equal(t, "the title", k.view().Title, "a.png, a.png")

	k.ok("POST", k.path+"/messages/"+answer.ID+"/regenerate", object{"model": "main/eyes"})
	equal(t, "for one with", readings(k.until(chat.Idle)), "a.png seen; a (2).png seen")
	shown := w.lastRequest().Messages[0].Images
	equal(t, "pictures, scaled", fmt.Sprint(len(shown), shown[0].Width, shown[0].Height), "2 1568 784")

	var ids []string
	for i := range 50 {
		ids = append(ids, c.upload(fmt.Sprint(i, ".png"), pictureOf(8, 8)))
	}
	for range 2 {
		k.begin("More", object{"files": ids, "model": "main/eyes"}).until(chat.Idle)
	}
	equal(t, "the oldest of more than a hundred", len(w.lastRequest().Messages[0].Images), 0)
}

func TestAScannedPageIsShownTranscribedOrSaidToBeUnseen(t *testing.T) {
	t.Parallel()
	w := newWorld(t, "", strings.Replace(usual, "128000}", "128000}, {id: eyes, vision: true, context_window: 128000}", 1), llmtest.Options{})
	w.launch() // the real binary, since reading a PDF is slow under the race detector
	w.model.Respond(func(r llmtest.Request) reply {
		if strings.HasPrefix(r.System, "You transcribe") && len(r.Images()) == 1 {
			return reply{Text: "Invoice 4711."}
		}
		return reply{Text: "Read."}
	})
	c := w.user("ann")
	scan := c.upload("scan.pdf", scannedPDF(t))
	seen := c.with("helper").begin("Read", object{"files": []string{scan}, "model": "main/eyes"}).until(chat.Idle)
	equal(t, "for a model with vision", readings(seen), "scan.pdf whole seen")
	equal(t, "its pictures", len(w.lastRequest().Images()), 1)

	equal(t, "for one without", readings(c.with("helper").attach("Read", scan).until(chat.Idle)), "scan.pdf whole described")
	contains(t, "what it got", w.lastRequest().Question(), "Invoice 4711.")

	w.user("admin").ok("PUT", "/api/model-jobs", object{"job": "vision", "ref": "none"})
	equal(t, "with no vision model", readings(c.with("helper").attach("Read", scan).until(chat.Idle)), "scan.pdf whole unseen")
	contains(t, "what it is told", w.lastRequest().Question(), "scans, which you cannot see")
}

func TestAFileThatCannotBeReadSaysWhy(t *testing.T) {
	t.Parallel()
	w := start(t, usual)
	c := w.user("ann")
	answer := c.with("helper").attach("Look", c.upload("cut.docx", "PK\x03\x04 and no more"), c.upload("a.bin", "\x00\x01\x02\xff"), c.upload("b.png", "not a picture")).until(chat.Idle)
	equal(t, "readings", readings(answer), "cut.docx unreadable; a.bin plain; b.png unreadable")
	contains(t, "the cause", answer.Parts[0].Reading.Detail, "damaged")
	contains(t, "the model is told", w.lastRequest().Question(), answer.Parts[0].Reading.Detail)
}

func TestARefusalNamesItsLimit(t *testing.T) {
	t.Parallel()
	w := start(t, usual+"  - {id: looker, attachments: [image, text]}\n  - {id: talker, attachments: [none]}\n")
	c := w.user("ann")
	ids := []string{c.upload("a.csv", "a"), c.upload("b.txt", "b"), c.upload("c.txt", "c")}
	contains(t, "size", c.refused(413, "GET", "/api/attachments/check?name=a.pdf&size=104857601", nil), "at most 100 MB")
	contains(t, "count", c.refused(413, "GET", "/api/attachments/check?name=a.pdf&count=51", nil), "at most 50 files")
	contains(t, "kind", c.refused(422, "GET", "/api/attachments/check?name=A.PDF&agentId=looker", nil), "only images, text and code")
	send := func(agent string, status int, ids ...string) string {
		k := c.with(agent)
		return k.refused(status, "POST", k.path+"/messages", with(k.message("hi"), "files", ids))
	}
	contains(t, "kind, when it is sent", send("looker", 422, ids[0]), "a.csv cannot be attached")
	contains(t, "none", send("talker", 422, ids[1]), "takes no attachments")

	w.user("admin").ok("PUT", "/api/file-limits", object{"count": 2, "megabytes": 1})
	contains(t, "a lower count", send("helper", 413, ids...), "at most 2 files")
	contains(t, "a lower size", c.refused(413, "POST", "/api/files?bucket=files&name=big", strings.Repeat("a", 1<<20+1)), "at most 1 MB")
}

func TestSharesForksAndExportsCarryAChatsFiles(t *testing.T) {
	t.Parallel()
	w := start(t, usual)
	c := w.user("ann")
	k := c.with("helper")
	part := object{"type": "document", "source": object{"type": "data", "mimeType": "text/plain", "value": base64.StdEncoding.EncodeToString([]byte("Bring plums."))}, "metadata": object{"filename": "list.txt"}}
	k.ok("POST", k.runPath(), object{"threadId": k.id, "messages": []object{{"id": "1", "role": "user", "content": []object{{"type": "text", "text": "Read"}, part}}}})
	contains(t, "over AG-UI", w.lastRequest().Question(), "Bring plums.")

	link := "/api/public/shares/" + k.create(k.path+"/shares", object{})
	opened := w.user("bob").ok("GET", link, nil)
	equal(t, "in the share", decode[share.SharedPage](c, opened).Items[0].Attachments[0].Name, "list.txt")
	lacks(t, "the share", opened.body, k.view().Messages[0].Files()[0].ID)
	equal(t, "its content", w.user("bob").ok("GET", link+"/files/1", nil).body, "Bring plums.")

	forkID := k.create(k.path+"/fork", nil)
	copies := []*talk{{c, forkID, "/api/conversations/" + forkID, "helper"}, c.with("helper").attach("Also", k.view().Messages[0].Files()[0].ID)}
	w.user("eve").bringIn(k.ok("GET", "/api/export?conversationId="+k.id, nil).body)
	k.ok("DELETE", k.path+"/messages", nil)
	w.user("bob").refused(404, "GET", link+"/files/1", nil)
	for _, other := range append(copies, w.user("eve").newest()) {
		other.until(chat.Idle)
		other.ask("Again")
		contains(t, "after the original is gone", w.lastBody(), "Bring plums.")
	}
}

func TestTheLibraryKeepsVersionsThatAgentsReadAndWrite(t *testing.T) {
	t.Parallel()
	w := start(t, usual+"  - {id: clerk, toolkits: [files]}\n")
	c := w.user("ann")
	c.create("/api/files?bucket=files&name=Caf%C3%A9+50%25.txt", "Old.")
	for i := range 9 {
		c.create(fmt.Sprint("/api/files?bucket=scans&name=", i), "x")
	}
	c.with("helper").begin("hi", object{"temporary": true, "files": []string{c.upload("secret.txt", "x")}}).until(chat.Idle)
	c.upload("unsent.txt", "x")
	w.model.Script("go", calls("list_files", "{}"), calls("read_file", `{"name":"Café 50%.txt"}`, "read_file", `{"bucket":"attachments","name":"secret.txt"}`),
		calls("write_file", `{"name":"Café 50%.txt","content":"New."}`), reply{Text: "Done."})
	answer := c.with("clerk").send("go").reply(object{"approved": true}).until(chat.Idle)
	equal(t, "calls", statuses(answer), "completed completed failed completed")
	contains(t, "the list", callsOf(answer)[0].Result, `"buckets":["files","scans"]`)
	contains(t, "the text", callsOf(answer)[1].Result, "Old.")

	equal(t, "found by name", c.fileNames("q=CAFE+50%25"), "Café 50%.txt 2")
	equal(t, "matches", strings.Count(c.fileNames(""), ",")+1, 8)
	equal(t, "unsent and temporary attachments", c.fileNames("bucket=attachments"), "")
	c.ok("DELETE", "/api/files/"+callsOf(answer)[3].Files[0].ID, nil)
	equal(t, "without its newest version", c.fileNames("bucket=files"), "Café 50%.txt 1")
	c.ok("DELETE", "/api/buckets/scans", nil)
	equal(t, "without the bucket", c.fileNames(""), "Café 50%.txt 1")
}

func TestTheDefaultAgentHasTheBuiltinToolkitsThatItsModelHasRoomFor(t *testing.T) {
	t.Parallel()
	w := start(t, strings.Replace(usual, "128000}", "128000}, {id: tiny, context_window: 8000}, {id: plain, tools: false}", 1))
	c := w.user("ann")
	c.with("assistant").ask("hi")
	for _, name := range []string{"ask_user", "create_task", "remember", "list_files"} {
		contains(t, "tools", w.offered(), name)
	}
	lacks(t, "tools", w.offered(), "find_tools")
	lacks(t, "tools, with no image model", w.offered(), "generate_image")
	for _, model := range []string{"main/tiny", "main/plain"} {
		equal(t, model, notices(c.with("assistant").begin("hi", object{"model": model}).until(chat.Idle))+w.offered(), "")
	}
}
