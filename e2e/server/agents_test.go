package server

import (
	"archive/zip"
	"bytes"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/parley-chat/parley/internal/catalog"
	"github.com/parley-chat/parley/internal/chat"
	"github.com/parley-chat/parley/internal/config"
	"github.com/parley-chat/parley/internal/llm/llmtest"
)

func (c *client) browse(query string) (names string, next string) {
	page := decode[struct {
		Items []catalog.Agent
		Next  string
	}](c, c.ok("GET", "/api/catalog"+query, nil))
	var all []string
	for _, a := range page.Items {
		all = append(all, a.Name)
	}
	return strings.Join(all, ", "), page.Next
}

func TestTheCatalogListsWhatIsPublishedPrimaryAndOpen(t *testing.T) {
	onBoth(t, func(t *testing.T, w *world, c *client) {
		cafe := c.create("/api/agents", agentInput(object{"name": "Café guide", "description": "Finds espresso"}))
		c.create("/api/agents?draft=true", agentInput(object{"name": "Unpublished"}))
		backstage := c.create("/api/agents", agentInput(object{"name": "Backstage", "primary": false}))
		w.user("bob").create("/api/agents", agentInput(object{"name": "Bob's own"}))
		for _, id := range []string{"helper", backstage, cafe} {
			c.with(id).ask("hi")
		}
		for query, want := range map[string]string{
			"": "Assistant, Tour, Café guide, helper", "?q=CAFE+espr": "Café guide", "?q=ann": "Café guide", "?q=nothing": "", "?recent=true": "Café guide, helper",
		} {
			got, _ := c.browse(query)
			equal(t, query, got, want)
		}
		for i := range 22 {
			c.create("/api/agents", agentInput(object{"name": fmt.Sprintf("Agent %02d", i)}))
		}
		_, next := c.browse("")
		rest, end := c.browse("?cursor=" + url.QueryEscape(next))
		equal(t, "the second page", rest+end, "Café guide, helper")
	})
}

func TestADraftAnswersOnlyItsEditorUntilItIsPublished(t *testing.T) {
	onBoth(t, func(t *testing.T, w *world, bob *client) {
		admin := w.user("admin")
		saying := func(text string) object { return agentInput(object{"instructions": text, "shared": true}) }
		id := admin.create("/api/agents?draft=true", saying("First."))
		path := "/api/agents/" + id
		system := func(c *client, draft bool) string {
			c.with(id).begin("hi", object{"settings": object{"draft": draft}}).until(chat.Idle)
			return w.lastRequest().System
		}
		bob.refused(404, "GET", path, nil)
		equal(t, "before it is published", system(admin, false), "First.")

		admin.ok("PUT", path, saying("First."))
		contains(t, "status", admin.ok("PUT", path+"/draft", saying("Second.")).body, `"status":"changed"`)
		equal(t, "the editor's test chat", system(admin, true), "Second.")
		equal(t, "the editor's other chats", system(admin, false), "First.")
		equal(t, "a user who asks for the draft", system(bob, true), "First.")
		contains(t, "status for a user", bob.ok("GET", path, nil).body, `"status":"published"`)

		admin.ok("PUT", path, saying("Second."))
		versions := decode[list[catalog.AgentVersion]](admin, admin.ok("GET", path+"/versions", nil)).Items
		equal(t, "versions", fmt.Sprint(len(versions), versions[0].Version, versions[0].Author), fmt.Sprint(2, 2, "admin"))
		contains(t, "the first", versions[1].YAML, "instructions: First.")
		admin.ok("POST", path+"/versions/1/restore", nil)
		equal(t, "a restored version is a draft", system(admin, true)+system(bob, false), "First.Second.")
		contains(t, "restoring the current one", admin.ok("POST", path+"/versions/2/restore", nil).body, `"status":"published"`)
	})
}

func TestAnExportedAgentWorksInTheConfigFileAndImportsAgain(t *testing.T) {
	t.Parallel()
	w := start(t, usual)
	c := w.user("ann")
	text := "Use ${HOME} as written.\n  Second: line\n"
	id := c.create("/api/agents", agentInput(object{"instructions": text, "toolkits": []string{"crm/lookup", "tasks"}, "todos": true, "stepLimit": 0}))
	yaml := decode[struct{ YAML string }](c, c.ok("GET", "/api/agents/"+id+"/yaml", nil)).YAML
	file, err := config.Parse([]byte("toolkits: [{id: crm, kind: mcp, command: [x]}]\n" + yaml))
	check(t, err)
	equal(t, "in the config file", fmt.Sprint(file.Agents[0].Instructions, file.Agents[0].StepLimit, file.Agents[0].Todos), fmt.Sprint(text, 0, true))

	read := decode[catalog.AgentsRead](c, c.ok("POST", "/api/agents/read", object{"yaml": strings.Replace(yaml, "crm/", "elsewhere/", 1)}))
	equal(t, "imported", fmt.Sprint(read.Items[0].Instructions, read.Items[0].Toolkits), fmt.Sprint(text, []string{"tasks"}))
	contains(t, "what was left out", read.Problems[0], "the toolkit elsewhere is not here")
	contains(t, "a mistake", c.refused(422, "POST", "/api/agents/read", object{"yaml": "name: A\ncolour: x\n"}), `line 2: unknown field "colour"`)

	templates := decode[list[object]](c, c.ok("GET", "/api/agent-templates", nil)).Items
	equal(t, "templates", len(templates), 4)
	for _, template := range templates {
		equal(t, "notices", notices(c.with(c.create("/api/agents", template)).ask("hi")), "")
	}
}

func TestParticipantsBringToolsAndEachAgentKnowsWhoSaidWhat(t *testing.T) {
	t.Parallel()
	w := start(t, strings.Replace(usual, "128000}", "128000}, {id: other, context_window: 16000}", 1)+"  - {id: strict, name: Strict, model: main/fake, models: [main/fake], toolkits: [crm/lookup, questions]}\n")
	c := w.user("ann")
	k := c.with("assistant").begin("one", object{"model": "main/other", "participants": object{"toolkits": []string{"tasks"}}})
	k.until(chat.Idle)
	equal(t, "tools", w.offered(), "create_task list_tasks update_task")

	k.agent = "strict"
	contains(t, "a model that it does not allow", k.refused(422, "POST", k.path+"/messages", with(k.message("two"), "model", "main/other")), "does not allow")
	k.ok("PATCH", k.path, object{"agentId": "strict"})
	equal(t, "after switching", fmt.Sprint(k.view().Model, k.view().Participants), "{[assistant] [tasks] []}")
	k.ok("PATCH", k.path, object{"participants": object{"agents": []string{"assistant"}, "without": []string{"questions"}}})
	k.ask("two")
	equal(t, "tools", w.offered(), "crm__lookup")
	contains(t, "the other's answer", w.lastRequest().Question(), `The answer above was not yours, but from the agent "Assistant"`)

	private := w.user("admin").create("/api/toolkits", toolkitInput(w.tools.URL, "token"))
	k.refused(404, "PATCH", k.path, object{"participants": object{"toolkits": []string{private}}})
	contains(t, "abilities", c.ok("GET", "/api/agents/strict/abilities?toolkits="+private, nil).body, `"problem":"it was deleted, or is no longer shared","tools":[]`)
}

const notesSkill = "---\nname: release-notes\ndescription: Use when: writing release notes\n---\nStart with what users gain. See style/tone.md."

func zipped(t *testing.T, files map[string]string) string {
	var out bytes.Buffer
	archive := zip.NewWriter(&out)
	for name, text := range files {
		w, err := archive.Create(name)
		check(t, err)
		_, err = w.Write([]byte(text))
		check(t, err)
	}
	check(t, archive.Close())
	return out.String()
}

func TestASkillIsLoadedOnDemand(t *testing.T) {
	onBoth(t, func(t *testing.T, w *world, c *client) {
		skill := c.create("/api/skills/upload", zipped(t, map[string]string{"notes/SKILL.md": notesSkill, "notes/style/tone.md": "Be plain.", "__MACOSX/notes/._SKILL.md": "x"}))
		c.refused(409, "POST", "/api/skills", object{"text": notesSkill})
		w.model.Script("go", calls("load_skill", `{"name":"release-notes"}`), calls("load_skill", `{"name":"release-notes","file":"style/tone.md"}`), reply{Text: "{{result}}"})
		k := c.with(c.create("/api/agents", agentInput(object{"skills": []string{skill}})))
		answer := k.ask("go")
		contains(t, "it is described", w.lastRequest().System, "- release-notes: Use when: writing release notes")
		lacks(t, "the system prompt", w.lastRequest().System, "users gain")
		contains(t, "its instructions", callsOf(answer)[0].Result, "users gain. See style/tone.md.\n\n[Its files, which load_skill reads: style/tone.md]")
		equal(t, "its file", answer.Text(), "Be plain.")

		equal(t, "picked in a chat with another agent", c.with("assistant").ask("go /release-notes").Text(), "Be plain.")
		equal(t, "picked by someone else", callsOf(w.user("bob").with("assistant").ask("go /release-notes"))[0].Status, chat.CallFailed)
		c.ok("DELETE", "/api/skills/"+skill, nil)
		equal(t, "once it is gone", notices(k.ask("hi")), "toolkit_skipped "+skill)
	})
}

func TestTheConfigFileHasSkillsToo(t *testing.T) {
	t.Parallel()
	folder := t.TempDir()
	check(t, os.WriteFile(filepath.Join(folder, "SKILL.md"), []byte(notesSkill), 0o600))
	w := start(t, usual+"  - {id: writer, skills: [release-notes]}\nskills: ['"+folder+"']\n")
	w.restart()
	w.user("ann").with("writer").ask("hi")
	equal(t, "tools", w.offered(), "load_skill")
}

func TestASlashDirectsTheModelToTools(t *testing.T) {
	t.Parallel()
	w := start(t, usual)
	k := w.user("ann").with("helper")
	k.ask("/CRM/lookup Ann, then\n/crm/SEND. Not /usr/bin, a/CRM/put or /CRM/nothing; but /CRM")
	var picks []string
	for _, pick := range k.view().Messages[0].Parts[2].Picks {
		picks = append(picks, pick.Text+"="+pick.Tool)
	}
	equal(t, "picks", strings.Join(picks, " "), "/CRM/lookup=lookup /crm/SEND=send /CRM=")
	contains(t, "the direction", w.lastRequest().Question(), "/crm/SEND: Use the tool crm__send.")
}

// TestWithManyToolsTheModelSearchesForThem also gives the figure in docs/performance.md; run it with -v.
func TestWithManyToolsTheModelSearchesForThem(t *testing.T) {
	t.Parallel()
	var kits string
	for _, id := range []string{"a", "b", "c", "d"} {
		kits += "  - {id: " + id + ", kind: mcp, url: $TOOLS}\n"
	}
	w := newWorld(t, "", strings.Replace(usual, "agents:\n", kits+"agents:\n  - {id: five, toolkits: [crm, a, b, c, d]}\n  - {id: four, toolkits: [crm, a, b, c]}\n", 1), llmtest.Options{})
	for _, thing := range strings.Fields("invoice customer ticket order refund contact meeting document payment") {
		for _, verb := range []string{"get", "list", "create", "update"} {
			w.tools.Add(verb+"_"+thing, &sdk.ToolAnnotations{ReadOnlyHint: true})
		}
	}
	w.serve()
	c := w.user("ann")
	c.with("four").ask("hi")
	equal(t, "tools offered with four toolkits", len(w.lastRequest().Tools), 160)
	all := w.lastRequest().Tokens() * 200 / 160

	w.model.Script("go", calls("find_tools", `{"query":"creating refunds"}`), calls("crm__create_refund", key("a")), reply{Text: "Done."})
	k := c.with("five")
	k.ask("hi")
	equal(t, "tools offered with five", w.offered(), "find_tools")
	searching := w.lastRequest().Tokens()
	answer := k.ask("go")
	equal(t, "calls", statuses(answer), "completed completed")
	equal(t, "the best match", callsOf(answer)[0].Loaded[0], "crm__create_refund")
	equal(t, "tools offered after the search", len(w.lastRequest().Tools), 11)
	loaded := w.lastRequest().Tokens()
	t.Logf("prompt tokens with 200 tools: %d with all, %d before a search, %d after", all, searching, loaded)
	equal(t, "it saves four fifths", loaded < all/5, true)

	c.with("five").ask("/d/get_ticket 7")
	equal(t, "a picked tool needs no search", w.offered(), "d__get_ticket find_tools")
}

func TestMemoriesAreSavedRecalledOnceAndSwitchedOff(t *testing.T) {
	t.Parallel()
	w := start(t, usual+"  - {id: friend, memory: true}\n")
	c := w.user("ann")
	w.model.Script("note", calls("remember", `{"text":"Ann's dog is called Biscuit."}`), reply{Text: "Noted."})
	equal(t, "saved", callsOf(c.with("friend").ask("note the dog"))[0].Remembered, "Ann's dog is called Biscuit.")
	equal(t, "in a temporary chat", statuses(c.with("friend").begin("note", object{"temporary": true}).until(chat.Idle)), "failed")
	brief := c.create("/api/memories", object{"text": "Answer briefly.", "preference": true})
	for i := range 12 {
		c.create("/api/memories", object{"text": fmt.Sprint("Fact number ", i)})
	}

	k := c.with("friend")
	equal(t, "recalled", fmt.Sprint(k.ask("Food for dogs?").Parts[0].Recalled), "[Answer briefly. Ann's dog is called Biscuit.]")
	contains(t, "with the question", w.lastRequest().Question(), "Food for dogs?")
	k.ask("And walks for dogs?")
	equal(t, "times that the model has it", strings.Count(w.lastBody(), "Biscuit"), 1)
	w.user("bob").with("friend").ask("Food for dogs?")
	lacks(t, "another's request", w.lastBody(), "Biscuit")

	w.model.Script("earlier", calls("search_chats", `{"query":"walks"}`), reply{Text: "{{result}}"})
	contains(t, "an earlier chat", c.with("friend").ask("earlier").Text(), "user: And walks for dogs?")

	c.ok("DELETE", "/api/memories/"+brief, nil)
	k.ask("And toys?")
	lacks(t, "a chat that had recalled a deleted one", w.lastBody(), "briefly")
	contains(t, "the rest", w.lastBody(), "Biscuit")

	c.ok("PUT", "/api/me/preferences", object{"memoryOff": true})
	k.ask("Food for dogs?")
	lacks(t, "with memory off", w.lastBody(), "Biscuit")
	equal(t, "tools with memory off", w.offered(), "")
}
