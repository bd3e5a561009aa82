package transfer

import (
	"archive/zip"
	"bytes"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/parley-chat/parley/internal/access"
	"github.com/parley-chat/parley/internal/auth"
	"github.com/parley-chat/parley/internal/catalog"
	"github.com/parley-chat/parley/internal/chat"
	"github.com/parley-chat/parley/internal/config"
	"github.com/parley-chat/parley/internal/conversation"
	"github.com/parley-chat/parley/internal/file"
	"github.com/parley-chat/parley/internal/live"
	"github.com/parley-chat/parley/internal/run"
	"github.com/parley-chat/parley/internal/secret"
	"github.com/parley-chat/parley/internal/store"
	"github.com/parley-chat/parley/internal/store/blob"
)

const (
	png       = "\x89PNG\r\n\x1a\n a picture"
	towerFile = "file_00000000aaaabbbbccccdddd.dat"
)

// account is a user of a service on SQLite.
type account struct {
	*Service
	t          *testing.T
	closeStore func() error
	auth       *auth.Service
	data       string
	actor      access.Actor
}

func newAccount(t *testing.T) account {
	dir, bus := t.TempDir(), &live.Memory{}
	s := must(store.Open(t.Context(), dir, ""))
	closeStore := sync.OnceValue(s.Close)
	t.Cleanup(func() { _ = closeStore() })
	conf := must(config.Parse([]byte("auth: {proxy: {header: Email, secret: only-for-tests}}")))
	c := must(catalog.Open(t.Context(), s, must(secret.NewBox(strings.Repeat("k", 32))), conf, catalog.Parts{}))
	conversations := conversation.New(s, bus, run.New(s, bus, c), c, file.New(s, must(blob.Open(filepath.Join(dir, "files")))))
	return account{Service: must(New(conversations, filepath.Join(dir, "imports"))), t: t, closeStore: closeStore, auth: auth.New(s, bus, conf.Auth), data: dir}.another()
}

// another is a new user of the same service.
func (a account) another() account {
	header := map[string][]string{"Email": {chat.NewID() + "@example.test"}, "X-Parley-Proxy-Secret": {"only-for-tests"}}
	a.actor = must(a.auth.Identify(a.t.Context(), header)).Actor
	return a
}

func (a account) try(body string) (ImportResult, error) {
	return a.Import(a.t.Context(), a.actor, strings.NewReader(body), -1, func(ImportProgress) {})
}

// bring imports, and gives the outcome as in "2 imported, 0 skipped; Name: cause".
func (a account) bring(body string) string {
	r, err := a.try(body)
	if err != nil {
		return "refused: " + err.Error()
	}
	outcome := fmt.Sprintf("%d imported, %d skipped", r.Imported, r.Skipped)
	for _, p := range r.Problems {
		outcome += "; " + p.Name + ": " + p.Cause
	}
	return outcome
}

func (a account) export(c Choice) (name, content string) {
	var out strings.Builder
	download := must(a.Export(a.t.Context(), a.actor, c))
	if err := download.Write(&out); err != nil {
		a.t.Fatal(err)
	}
	return download.Name, out.String()
}

// list gives the first page.
func (a account) list() []chat.Conversation {
	list, _, err := a.conversations.List(a.t.Context(), a.actor, conversation.Filter{}, "")
	return must(list, err)
}

func (a account) trees() (all []conversation.Tree) {
	for _, c := range a.list() {
		all = append(all, must(a.conversations.Whole(a.t.Context(), a.actor, c.ID)))
	}
	slices.SortFunc(all, func(a, b conversation.Tree) int { return strings.Compare(a.Origin, b.Origin) })
	return all
}

func (a account) content(f chat.Attachment) string {
	content := must(a.conversations.StoredFiles(a.t.Context(), a.actor)(f))
	defer content.Close()
	return string(must(io.ReadAll(content)))
}

// sketch draws all of the account's trees, a line for each message. A star marks the leaf that is shown.
func (a account) sketch() string {
	var out strings.Builder
	for _, t := range a.trees() {
		fmt.Fprintf(&out, "\n%s pinned=%v %d-%d", t.Title, t.Pinned, t.CreatedAt, t.UpdatedAt)
		var draw func(parent string)
		draw = func(parent string) {
			for _, m := range t.Messages {
				if m.ParentID != parent {
					continue
				}
				fmt.Fprintf(&out, "\n%s%s", strings.Repeat(" ", int(m.Depth)), m.Role)
				if m.Status != chat.MessageCompleted {
					fmt.Fprintf(&out, " (%s)", m.Status)
				}
				if m.ID == t.LeafID {
					out.WriteString("*")
				}
				for _, p := range m.Parts {
					out.WriteString(" " + strings.ReplaceAll(a.sketchPart(p), "\n", "~"))
				}
				draw(m.ID)
			}
		}
		draw("")
	}
	return out.String()
}

func (a account) sketchPart(p chat.Part) string {
	switch {
	case p.Call != nil:
		return fmt.Sprintf("%s%s=%s<%s>", p.Call.Name, p.Text, p.Call.Status, p.Call.Result)
	case p.Done != nil:
		return "/" + p.Done.Model
	case p.Notice != nil:
		return "notice<" + p.Notice.Detail + ">"
	case p.File != nil && p.File.ID == "":
		return "name<" + p.File.Name + ">"
	case p.File != nil:
		return fmt.Sprintf("file<%s %s %d>", p.File.Name, p.File.MediaType, len(a.content(*p.File)))
	}
	return fmt.Sprintf("%s<%s>", p.Type, p.Text)
}

func fixture(name string) string { return string(must(os.ReadFile("testdata/" + name + ".json"))) }

// zipOf takes name, content, name, content.
func zipOf(pairs ...string) string {
	var out bytes.Buffer
	w := zip.NewWriter(&out)
	for i := 0; i < len(pairs); i += 2 {
		must(io.WriteString(must(w.CreateHeader(&zip.FileHeader{Name: pairs[i]})), pairs[i+1]))
	}
	must(0, w.Close())
	return out.String()
}

func unzipped(archive string) map[string]string {
	files := map[string]string{}
	for _, f := range must(zip.NewReader(strings.NewReader(archive), int64(len(archive)))).File {
		files[f.Name] = string(must(io.ReadAll(must(f.Open()))))
	}
	return files
}

// small is a ChatGPT conversation of one question, with neither metadata nor children.
func small(id, question string) string {
	return fmt.Sprintf(`{"id":%q,"title":%[1]q,"create_time":1,"mapping":{"q":{"message":{"author":{"role":"user"},"content":{"parts":[%q]}}}}}`, id, question)
}

func listOf(elements ...string) string { return "[" + strings.Join(elements, ",") + "]" }

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func equal[T comparable](t interface {
	Helper()
	Fatalf(string, ...any)
}, got, want T) {
	t.Helper()
	if got != want {
		t.Fatalf("\ngot  %v\nwant %v", got, want)
	}
}

func contains(t *testing.T, got, want string) {
	t.Helper()
	if !strings.Contains(got, want) {
		t.Fatalf("\ngot  %.2000s\nwant it to contain %s", got, want)
	}
}
