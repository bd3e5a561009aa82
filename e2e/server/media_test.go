package server

import (
	"image/png"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/parley-chat/parley/internal/app"
	"github.com/parley-chat/parley/internal/catalog"
	"github.com/parley-chat/parley/internal/config"
	"github.com/parley-chat/parley/internal/llm/llmtest"
)

const everyKind = proxyAuth + `
titles: first-message
providers:
  - id: main
    kind: openai-chat
    base_url: $MODEL/v1
    models: [{id: embed-8}, {id: vectors, kind: embedding}, {id: gpt-image-1}, {id: fake}, {id: eyes, vision: true}]
agents:
  - {id: artist, toolkits: [images]}
`

// jobs lists the models that do the jobs.
func (c *client) jobs() string {
	var refs []string
	for _, job := range decode[list[catalog.JobChoice]](c, c.ok("GET", "/api/model-jobs", nil)).Items {
		refs = append(refs, job.Ref)
	}
	return strings.Join(refs, " ")
}

func TestEachJobGoesToTheFirstModelThatSuitsUntilOneIsChosen(t *testing.T) {
	t.Parallel()
	w := start(t, everyKind+"vision_model: none")
	admin := w.user("admin")
	equal(t, "jobs", admin.jobs(), "none main/embed-8 main/gpt-image-1")
	forChat := decode[list[catalog.ModelChoice]](admin, admin.ok("GET", "/api/models", nil)).Items
	equal(t, "the chat models, and the default", len(forChat) == 2 && forChat[0].Default && forChat[0].Ref == "main/fake", true)
	admin.refused(422, "PUT", "/api/models/default", object{"ref": "main/embed-8"})

	admin.refused(422, "PUT", "/api/model-jobs", object{"job": "embedding", "ref": "main/fake"})
	admin.refused(409, "PUT", "/api/model-jobs", object{"job": "vision", "ref": "main/eyes"})
	admin.ok("PUT", "/api/model-jobs", object{"job": "embedding", "ref": "main/vectors"})
	admin.ok("PUT", "/api/model-jobs", object{"job": "image", "ref": "none"})
	w.config = strings.Replace(w.config, "vision_model: none", "", 1)
	w.restart()
	equal(t, "jobs", admin.jobs(), "main/eyes main/vectors none")
}

func TestAModelThatCannotDoItsJobStopsTheStart(t *testing.T) {
	t.Parallel()
	for words, text := range map[string]string{
		`embedding_model: the config file lists no embedding model "main/fake"`: everyKind + "embedding_model: main/fake",
		"embed-8 is an embedding model":                                         strings.Replace(everyKind, "openai-chat", "anthropic", 1),
	} {
		w := newWorld(t, "", text, llmtest.Options{})
		conf, err := config.Parse([]byte(w.config))
		check(t, err)
		_, err = app.Start(t.Context(), w.dir, "", conf)
		contains(t, "the error", err.Error(), words)
	}
}

func TestAGeneratedPictureIsAFileOfTheConversation(t *testing.T) {
	t.Parallel()
	w := start(t, everyKind)
	ann := w.user("ann")
	w.model.Script("draw", calls("generate_image", `{"prompt":"A red harbour","size":"landscape"}`, "generate_image", `{"prompt":"`+llmtest.Forbidden+`"}`), reply{Text: "There."})
	answer := ann.with("artist").ask("draw")
	equal(t, "calls, unasked", statuses(answer), "completed failed")
	contains(t, "the refusal", callsOf(answer)[1].Result, "safety system")
	file := callsOf(answer)[0].Files[0]
	size, err := png.DecodeConfig(strings.NewReader(ann.ok("GET", "/api/files/"+file.ID, nil).body))
	check(t, err)
	equal(t, "the picture", file.Name == "a-red-harbour.png" && size.Width > size.Height, true)
	w.user("bob").refused(404, "GET", "/api/files/"+file.ID, nil)

	w.user("admin").ok("PUT", "/api/model-jobs", object{"job": "image", "ref": "none"})
	contains(t, "abilities", ann.ok("GET", "/api/agents/artist/abilities", nil).body, "there is no image model")
	ann.with("artist").ask("hello")
	lacks(t, "the tools", string(w.lastRequest().Body), "generate_image")
}

func TestExtractPrintsAFilesTextOrTheCause(t *testing.T) {
	t.Parallel()
	w := newWorld(t, "", "", llmtest.Options{})
	extract := func(name string) (string, error) {
		path := filepath.Join(w.dir, name)
		check(t, os.WriteFile(path, []byte("a;b\r\n1;2\r\n"), 0o600))
		out, err := w.command("extract", path).CombinedOutput()
		return string(out), err
	}
	out, err := extract("table.csv")
	check(t, err)
	equal(t, "the text", out, "| a | b |\n| --- | --- |\n| 1 | 2 |\n")
	out, err = extract("table.xlsx")
	contains(t, "exit", err.Error(), "status 1")
	contains(t, "the cause", out, "not really a .xlsx file")
}
