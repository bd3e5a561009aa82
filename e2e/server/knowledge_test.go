package server

import (
	"archive/zip"
	"bytes"
	"fmt"
	"image"
	"image/jpeg"
	"io/fs"
	"maps"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"codeberg.org/go-pdf/fpdf"

	"github.com/parley-chat/parley/internal/knowledge"
	"github.com/parley-chat/parley/internal/llm/llmtest"
)

// shelf is one collection.
type shelf struct {
	*client
	id, path string
}

func (c *client) collection(shared bool) shelf {
	c.t.Helper()
	id := c.create("/api/collections", object{"name": "Handbook", "description": "Our policies", "shared": shared})
	return shelf{c, id, "/api/collections/" + id}
}

func (s shelf) add(name, content string) shelf {
	s.t.Helper()
	s.ok("POST", s.path+"/documents?name="+url.QueryEscape(name), content)
	return s
}

func (s shelf) when(what string, done func(knowledge.Collection) bool) (c knowledge.Collection) {
	s.t.Helper()
	eventually(s.t, what, func() bool {
		c = decode[knowledge.Collection](s.client, s.ok("GET", s.path, nil))
		return done(c)
	})
	return c
}

func (s shelf) indexed() knowledge.Collection {
	s.t.Helper()
	return s.when("it is indexed", func(c knowledge.Collection) bool { return c.Queued == 0 && c.Ranking != "building" })
}

// documents gives them by path, once they are indexed.
func (s shelf) documents() map[string]knowledge.Document {
	s.t.Helper()
	s.indexed()
	all := map[string]knowledge.Document{}
	for _, d := range decode[list[knowledge.Document]](s.client, s.ok("GET", s.path+"/documents", nil)).Items {
		all[d.Path] = d
	}
	return all
}

func (s shelf) paths() string { return strings.Join(slices.Sorted(maps.Keys(s.documents())), " ") }

func (s shelf) search(query string) knowledge.FoundPassages {
	s.t.Helper()
	return decode[knowledge.FoundPassages](s.client, s.ok("GET", s.path+"/search?q="+url.QueryEscape(query), nil))
}

// found lists the paths that a search gives, best first.
func (s shelf) found(query string) string {
	s.t.Helper()
	var paths []string
	for _, source := range s.search(query).Sources {
		paths = append(paths, source.Path)
	}
	return strings.Join(paths, " ")
}

func chapters(count int) (text string) {
	for i := range count {
		text += fmt.Sprintf("## Chapter %d\n\nThe code is k%dx.\n\n", i, i)
	}
	return text
}

func TestKeywordsRankByRarityRepetitionAndLength(t *testing.T) {
	onBoth(t, func(t *testing.T, _ *world, c *client) {
		s := c.collection(false).add("long.md", "A refund. "+strings.Repeat("Other staff matters. ", 50)).add("once.md", "A refund for staff.")
		s.add("often.md", "Refunds: a refund is refunded to staff.").add("staff.md", "Staff, staff and staff.").add("zh.md", "我们的退款政策很简单。").indexed()
		c.collection(false).add("elsewhere.md", "Refund refund refund.").indexed()
		equal(t, "a question", s.found("How do I get my refunds?"), "often.md once.md long.md")
		equal(t, "a rare and a common word", strings.Fields(s.found("staff matter"))[0], "long.md")
		equal(t, "Chinese", s.found("退款怎么办"), "zh.md")
		equal(t, "no words", s.found(`"*( -`), "")

		s.add("once.md", "Now about parking.").indexed()
		equal(t, "after replacing one", s.found("refund"), "often.md long.md")
	})
}

func TestAnAgentCitesPassagesAndReadsAroundThem(t *testing.T) {
	onBoth(t, func(t *testing.T, w *world, c *client) {
		s := c.collection(false).add("book/codes.md", chapters(80))
		s.indexed()
		w.model.Script("code", calls("search_knowledge", `{"query":"k40x"}`), calls("read_knowledge", `{"source":1}`, "read_knowledge", `{"source":99}`), reply{Text: "So [1]."})
		made := callsOf(c.with(c.create("/api/agents", agentInput(object{"collections": []string{s.id}}))).ask("Which code?"))
		contains(t, "the instructions", w.lastRequest().System, "- Handbook: Our policies")
		contains(t, "the search", made[0].Result, "[1] codes.md (book/codes.md, Chapter 40)\n## Chapter 40\n\nThe code is k40x.")
		contains(t, "the first around it", made[1].Result, "[2] codes.md (book/codes.md, Chapter 38)")
		contains(t, "the last around it", made[1].Result, "[6] codes.md (book/codes.md, Chapter 42)")
		contains(t, "a number that is none", made[2].Result, "[99] is not a passage")

		source := made[0].Sources[0]
		read := func(query string) knowledge.DocumentText {
			return decode[knowledge.DocumentText](c, c.ok("GET", "/api/documents/"+source.DocumentID+"?"+query, nil))
		}
		text := read(fmt.Sprint("passage=", source.PassageID))
		equal(t, "the cited passage", text.Items[3].ID, source.PassageID)
		contains(t, "the stretch after", read("cursor=" + text.Next).Items[0].Text, "Chapter 67")
		contains(t, "the stretch before", read("cursor=" + text.Previous).Items[29].Text, "Chapter 36")
	})
}

func TestAnAgentDoesNotGrantItsCollections(t *testing.T) {
	onBoth(t, func(t *testing.T, w *world, ann *client) {
		admin := w.user("admin")
		private, open := admin.collection(false).add("pay.md", "The secret bonus."), admin.collection(true).add("all.md", "The public bonus.")
		document := "/api/documents/" + open.documents()["all.md"].ID
		private.indexed()
		agent := admin.create("/api/agents", agentInput(object{"shared": true, "collections": []string{private.id, open.id}}))
		w.model.Script("bonus", calls("search_knowledge", `{"query":"bonus"}`), reply{Text: "{{result}}"})
		contains(t, "its owner's answer", admin.with(agent).ask("bonus?").Text(), "secret")
		answer := ann.with(agent).ask("bonus?").Text()
		contains(t, "another's answer", answer, "public")
		lacks(t, "another's answer", answer, "secret")

		ann.ok("GET", document+"/original", nil)
		ann.refused(404, "DELETE", document, nil)
		ann.refused(404, "POST", open.path+"/documents?name=b.md", "Mine")
		ann.refused(422, "POST", "/api/collections", object{"name": "All", "shared": true})
		ann.refused(404, "POST", "/api/agents", agentInput(object{"collections": []string{private.id}}))

		admin.ok("PUT", open.path, object{"name": "Closed"})
		ann.refused(404, "GET", document, nil)
		equal(t, "with no access", notices(ann.with(agent).ask("hello")), "toolkit_skipped Knowledge")
		lacks(t, "the agent's page", ann.ok("GET", "/api/agents/"+agent, nil).body, "Closed")
	})
}

func TestAZipIsUnpackedAndEachFailureIsNamed(t *testing.T) {
	t.Parallel()
	s := start(t, usual).user("ann").collection(false)
	var data bytes.Buffer
	archive := zip.NewWriter(&data)
	for name, content := range map[string]string{
		"hr/leave.md": "Leave is 25 days.", "../../up.txt": "Up.", "photo.png": "x", "empty.txt": "", "__MACOSX/._leave.md": "x", "a/.DS_Store": "x",
	} {
		entry, err := archive.Create(name)
		check(t, err)
		_, err = entry.Write([]byte(content))
		check(t, err)
	}
	liar, err := archive.CreateRaw(&zip.FileHeader{Name: "liar.txt", CompressedSize64: 1 << 20, UncompressedSize64: 10})
	check(t, err)
	_, err = liar.Write(make([]byte, 1<<20))
	check(t, err)
	check(t, archive.Close())

	equal(t, "the documents", s.add("hr.zip", data.String()).paths(), "hr/empty.txt hr/leave.md hr/liar.txt hr/photo.png hr/up.txt")
	s.ok("POST", s.path+"/retry", nil)
	all := s.documents()
	contains(t, "an empty file", all["hr/empty.txt"].Problem, "no text")
	contains(t, "a picture", all["hr/photo.png"].Problem, "type of file")
	contains(t, "an entry that outgrows its stated size", all["hr/liar.txt"].Problem, "damaged")
	equal(t, "failures", s.indexed().Failed, 3)
	equal(t, "a search", s.found("How many days of leave?"), "hr/leave.md")
	contains(t, "not a ZIP", s.refused(422, "POST", s.path+"/documents?name=b.zip", "text"), "not really a ZIP")
}

func TestF4NothingRemainsOfADeletedDocument(t *testing.T) {
	onBoth(t, func(t *testing.T, w *world, c *client) {
		onDisk := func(word string) (files []string) {
			check(t, filepath.WalkDir(w.dir, func(path string, _ fs.DirEntry, err error) error {
				if data, _ := os.ReadFile(path); bytes.Contains(data, []byte(word)) {
					files = append(files, path)
				}
				return err
			}))
			return files
		}
		s := c.collection(false).add("quokkafile.md", chapters(120)+"Zyzzyva.").add("other.md", "Xanthic.")
		document := "/api/documents/" + s.documents()["quokkafile.md"].ID
		equal(t, "before", s.found("zyzzyva"), "quokkafile.md")
		equal(t, "it is on disk", len(onDisk("yzzyva")) > 0, true)

		c.ok("DELETE", document, nil)
		equal(t, "a search", s.found("zyzzyva"), "")
		c.refused(404, "GET", document, nil)
		c.refused(404, "GET", document+"/original", nil)
		equal(t, "files that hold its text or name", fmt.Sprint(onDisk("yzzyva"), onDisk("quokkafile")), "[] []")

		equal(t, "the other", s.found("xanthic"), "other.md")
		c.ok("DELETE", s.path, nil)
		c.refused(404, "GET", s.path+"/search?q=xanthic", nil)
		equal(t, "files that hold a deleted collection's text", fmt.Sprint(onDisk("anthic")), "[]")
	})
}

func TestIndexingResumesAfterAKill(t *testing.T) {
	t.Parallel()
	w := newWorld(t, "", usual, llmtest.Options{})
	server := w.launch()
	s := w.user("ann").collection(false).add("codes.md", chapters(3000))
	eventually(t, "it has begun", func() bool { return s.found("k0x") != "" })
	server.kill()
	w.launch()
	equal(t, "passages", s.indexed().Passages, 3000)
	equal(t, "the first, once", s.found("k0x"), "codes.md")
	equal(t, "the last", s.found("k2999x"), "codes.md")
}

// scannedPDF has one page, with a picture and no text.
func scannedPDF(t *testing.T) string {
	var picture, scan bytes.Buffer
	check(t, jpeg.Encode(&picture, image.NewGray(image.Rect(0, 0, 200, 280)), nil))
	pdf, options := fpdf.New("P", "mm", "A4", ""), fpdf.ImageOptions{ImageType: "JPG"}
	pdf.AddPage()
	pdf.RegisterImageOptionsReader("page", options, &picture)
	pdf.ImageOptions("page", 0, 0, 200, 280, false, options, 0, "")
	check(t, pdf.Output(&scan))
	return scan.String()
}

func TestAScanSaysThatItHasNoText(t *testing.T) {
	t.Parallel()
	w := newWorld(t, "", usual, llmtest.Options{})
	w.launch() // the real binary, since reading a PDF is slow under the race detector
	got := w.user("ann").collection(false).add("scan.pdf", scannedPDF(t)).documents()["scan.pdf"]
	contains(t, "the document", got.Status+": "+got.Problem, "failed: This file is a scan")
}
