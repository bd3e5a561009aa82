package server

import (
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/parley-chat/parley/internal/app"
	"github.com/parley-chat/parley/internal/catalog"
	"github.com/parley-chat/parley/internal/chat"
	"github.com/parley-chat/parley/internal/config"
	"github.com/parley-chat/parley/internal/llm/llmtest"
)

var fakeModel = object{"id": "fake", "contextWindow": 32000, "tools": true, "vision": false, "reasoning": false}

func connection(w *world, key string) object {
	return object{"kind": "openai-chat", "baseUrl": w.model.URL + "/v1", "apiKey": key}
}

func providerInput(w *world, key string) object {
	return object{"name": "My server", "connection": connection(w, key), "models": []object{fakeModel}}
}

func agentInput(fields object) object {
	all := object{
		"name": "Mine", "description": "", "instructions": "", "fallback": []string{}, "toolkits": []string{}, "preapproved": []string{},
		"stepLimit": 25, "shared": false,
	}
	maps.Copy(all, fields)
	return all
}

func toolkitInput(url, token string) object {
	return object{"name": "Sales", "url": url, "headers": []object{{"name": "authorization", "value": token}}, "shared": false}
}

// onDisk joins every file of the data folder.
func (w *world) onDisk() string {
	var all strings.Builder
	check(w.t, filepath.WalkDir(w.dir, func(path string, _ fs.DirEntry, err error) error {
		data, _ := os.ReadFile(path) // a folder has none
		all.Write(data)
		return err
	}))
	return all.String()
}

func TestAProviderIsFoundTestedAndSavedWithItsKeyKeptSecret(t *testing.T) {
	t.Parallel()
	const apiKey = "sk-the-providers-key"
	w := newWorld(t, "", proxyAuth, llmtest.Options{Key: apiKey, Models: []string{"fake"}}).serve()
	admin := w.user("admin")
	contains(t, "a wrong key", admin.refused(422, "POST", "/api/providers/discover", connection(w, "wrong-key")), "key")
	contains(t, "models", admin.ok("POST", "/api/providers/discover", connection(w, apiKey)).body, `"recommended":"fake"`)
	admin.ok("POST", "/api/providers/test", object{"connection": connection(w, apiKey), "model": fakeModel})
	equal(t, "id", admin.create("/api/providers", providerInput(w, apiKey)), "my-server")
	equal(t, "a second id", admin.create("/api/providers", providerInput(w, "another-key")), "my-server-2")

	admin.ok("PUT", "/api/providers/my-server", providerInput(w, ""))
	moved := providerInput(w, "")
	moved["connection"].(object)["baseUrl"] = w.tools.URL
	contains(t, "a saved key for another address", admin.refused(422, "PUT", "/api/providers/my-server", moved), "enter the key again")
	invalid := providerInput(w, apiKey)
	invalid["connection"].(object)["unknown"] = 1
	lacks(t, "a validation error", admin.do("POST", "/api/providers", invalid).body, apiKey)
	lacks(t, "the list", admin.ok("GET", "/api/providers", nil).body, apiKey)

	w.restart()
	equal(t, "answer", w.user("ann").with("assistant").ask("hi").Text(), llmtest.DefaultText)
	w.stop()
	lacks(t, "the data folder", w.onDisk(), apiKey)
	_, err := app.Start(t.Context(), w.dir, "", config.File{SecretKey: strings.Repeat("x", 32)})
	contains(t, "starting with another secret key", err.Error(), "another secret key")
}

func TestAKeyFromTheEnvironmentIsOfferedOnlyForItsOwnProvider(t *testing.T) {
	t.Setenv("ANTHROPIC_API_KEY", "sk-from-the-environment")
	w := start(t, proxyAuth)
	admin := w.user("admin")
	presets := admin.ok("GET", "/api/provider-presets", nil).body
	contains(t, "presets", presets, `"envKey":"ANTHROPIC_API_KEY"`)
	lacks(t, "presets", presets, "sk-from")
	admin.refused(422, "POST", "/api/providers/discover", object{"kind": "anthropic", "baseUrl": w.model.URL, "envKey": "ANTHROPIC_API_KEY"})

	// Saving contacts nothing.
	input := object{"name": "Anthropic", "models": []object{fakeModel}, "connection": object{"kind": "anthropic", "envKey": "PATH"}}
	admin.refused(422, "POST", "/api/providers", input)
	input["connection"].(object)["envKey"] = "ANTHROPIC_API_KEY"
	contains(t, "provider", admin.ok("POST", "/api/providers", input).body, `"hasKey":true`)
}

func TestAnAdminsToolkitIsTrustedAndGrantedThroughASharedAgent(t *testing.T) {
	onBoth(t, func(t *testing.T, w *world, ann *client) {
		const token = "Bearer the-toolkits-token"
		admin := w.user("admin")
		id := admin.create("/api/toolkits", toolkitInput(w.tools.URL, token))
		admin.ok("PUT", "/api/toolkits/"+id, toolkitInput(w.tools.URL, ""))
		admin.refused(422, "PUT", "/api/toolkits/"+id, toolkitInput(w.model.URL, ""))
		agent := admin.create("/api/agents", agentInput(object{"instructions": "Private words.", "toolkits": []string{id}, "shared": true}))
		lacks(t, "what is kept and shown", admin.ok("GET", "/api/toolkits", nil).body+w.onDisk(), token)
		lacks(t, "what another user sees", ann.ok("GET", "/api/agents", nil).body+ann.ok("GET", "/api/toolkits", nil).body, "Private words.")

		w.model.Script("go", calls("lookup", key("a"), "post", key("b")))
		k := ann.with(agent).send("go")
		waiting := k.until(chat.Waiting)
		equal(t, "calls", statuses(waiting), "completed waiting")

		admin.ok("DELETE", "/api/toolkits/"+id, nil)
		equal(t, "notices", notices(ann.with(agent).ask("hi")), "toolkit_skipped "+id)
		admin.ok("PUT", "/api/agents/"+agent, agentInput(nil))
		contains(t, "the run, once the agent is private", notices(k.answer(callsOf(waiting)[1], true).until(chat.Failed)), "error")
		equal(t, "effects", w.tools.Calls()["post b"], 0)
	})
}

func TestOnlyAnAdminSharesOrReachesALocalAddress(t *testing.T) {
	t.Parallel()
	w := start(t, usual)
	ann := w.user("ann")
	contains(t, "testing", ann.refused(422, "POST", "/api/toolkits/test", object{"url": w.tools.URL, "headers": []object{}}), "only an admin")
	id := ann.create("/api/toolkits", toolkitInput(w.tools.URL, "token"))
	equal(t, "notices", notices(ann.with(ann.create("/api/agents", agentInput(object{"toolkits": []string{id}}))).ask("hi")), "toolkit_skipped Sales")
	contains(t, "sharing", ann.refused(422, "POST", "/api/agents", agentInput(object{"shared": true})), "Only an admin")
	ann.refused(422, "POST", "/api/toolkits", object{"name": "x", "url": "", "headers": []object{}, "shared": false, "command": []string{"true"}})
	ann.refused(422, "POST", "/api/agents", agentInput(object{"stepLimit": 1000}))
}

func TestWhatTheConfigFileDefinesIsReadOnlyAndFollowsTheFile(t *testing.T) {
	t.Parallel()
	w := start(t, usual)
	admin := w.user("admin")
	admin.refused(404, "PUT", "/api/agents/helper", agentInput(nil))
	admin.refused(404, "DELETE", "/api/toolkits/crm", nil)
	admin.refused(409, "DELETE", "/api/providers/main", nil)
	admin.refused(409, "PUT", "/api/settings", object{"titles": "model"})
	version := func() int64 { return decode[catalog.Agent](admin, admin.ok("GET", "/api/agents/helper", nil)).Version }
	k := admin.with("helper")
	k.ask("hi")

	w.restart()
	equal(t, "version", version(), 1)
	w.config = strings.Replace(w.config, "Be brief.", "Be long.", 1)
	w.restart()
	equal(t, "version", version(), 2)
	w.config = strings.Replace(w.config, "id: helper", "id: other", 1)
	w.restart()
	admin.refused(404, "GET", "/api/agents/helper", nil)
	equal(t, "its conversation stays", len(k.view().Messages), 2)
}
