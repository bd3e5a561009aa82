package server

import (
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"testing"

	"github.com/parley-chat/parley/internal/chat"
	"github.com/parley-chat/parley/internal/llm/llmtest"
	"github.com/parley-chat/parley/internal/web/webtest"
)

const surfing = proxyAuth + `
titles: first-message
providers:
  - {id: plain, kind: openai-chat, base_url: $MODEL/v1, models: [{id: fake}]}
  - {id: openai, kind: openai-responses, base_url: $MODEL/v1, models: [{id: fake}]}
  - {id: anthropic, kind: anthropic, base_url: $MODEL, models: [{id: fake}]}
  - {id: gemini, kind: gemini, base_url: $MODEL, models: [{id: fake}]}
  - {id: openrouter, kind: openrouter, base_url: $MODEL/v1, models: [{id: fake}]}
agents:
  - {id: plain, model: plain/fake, toolkits: [web], preapproved: [web/read_page]}
  - {id: openai, model: openai/fake, toolkits: [web]}
  - {id: anthropic, model: anthropic/fake, toolkits: [web]}
  - {id: gemini, model: gemini/fake, toolkits: [web]}
  - {id: openrouter, model: openrouter/fake, toolkits: [web]}
`

// startWeb gives a server that may reach the site, and whose model searches when asked about tides.
func startWeb(t *testing.T, conf string) (*world, *webtest.Server) {
	t.Parallel()
	site := webtest.Start(t)
	w := start(t, surfing+strings.ReplaceAll(conf, "$SITE", site.URL))
	w.user("admin").ok("PUT", "/api/allowed-hosts", object{"hosts": []string{site.Host}})
	w.model.Script("tides", calls("web_search", `{"query":"tides & moon"}`), reply{Text: "At noon [1]."})
	return w, site
}

func reading(address string) reply { return calls("read_page", fmt.Sprintf(`{"url":%q}`, address)) }

func webTools(req llmtest.Request) string {
	var names []string
	for _, tool := range req.Tools {
		if tool.Name == "web_search" || tool.Name == "read_page" {
			names = append(names, tool.Name)
		}
	}
	return strings.Join(names, " ")
}

func TestEachSearchServiceGivesSourcesWhosePicturesLoadThroughTheServer(t *testing.T) {
	w, site := startWeb(t, "")
	admin, ann := w.user("admin"), w.user("ann")
	for _, engine := range []string{"searxng", "brave", "tavily"} {
		settings := object{"engine": engine, "url": site.URL + "/" + engine, "apiKey": webtest.Key}
		contains(t, engine, admin.ok("POST", "/api/web/search/test", settings).body, `"results":1`)
		admin.ok("PUT", "/api/web/search", settings)
		sources := callsOf(ann.with("plain").ask("tides"))[0].Sources
		equal(t, engine+"'s sources", len(sources), 1)
		equal(t, engine+"'s source", sources[0], chat.Source{Number: 1, Title: "Tide tables", URL: site.URL + "/tides", Text: "Ebb & flow.", Image: sources[0].Image})
		contains(t, "what the model read", w.lastRequest().LastResult(), "[1] Tide tables")

		equal(t, "the picture", ann.ok("GET", sources[0].Image, nil).Header.Get("Content-Type"), "image/png")
		w.nobody().refused(401, "GET", sources[0].Image, nil)
		ann.refused(404, "GET", strings.Replace(sources[0].Image, "wave.png", "tides", 1), nil)
	}
}

func TestOnlyRealPicturesOfReachableSitesAreServed(t *testing.T) {
	w, site := startWeb(t, "")
	private, ann := webtest.Start(t), w.user("ann")
	site.Serve("/fake.png", "image/png", "<svg onload='alert(1)'/>")
	for i, c := range [][2]string{{site.URL + "/fake.png", "not a JPEG"}, {private.URL + "/wave.png", "private or local"}} {
		path := fmt.Sprint("/page", i)
		site.Serve(path, "text/html", `<meta property="og:image" content="`+c[0]+`"><p>Words`)
		w.model.Script(path, reading(site.URL+path), reply{Text: "Read."})
		image := callsOf(ann.with("plain").ask("Read " + site.URL + path))[0].Sources[0].Image
		contains(t, "the address", image, url.QueryEscape(c[0]))
		contains(t, "the refusal", ann.refused(422, "GET", image, nil), c[1])
	}
}

func TestTheChatModelsProviderSearchesWhereItCan(t *testing.T) {
	w, site := startWeb(t, "")
	ann := w.user("ann")
	w.model.Find(llmtest.Page{Title: "Tides", URL: site.URL + "/tides", Text: "Ebb é flow."}, llmtest.Page{Title: "Moon", URL: site.URL + "/moon", Text: "It pulls."})
	for i, agent := range []string{"openai", "anthropic", "gemini", "openrouter"} {
		sources := callsOf(ann.with(agent).ask("tides"))[0].Sources
		equal(t, agent+"'s sources", fmt.Sprint(sources), fmt.Sprint([]chat.Source{
			{Number: 1, Title: "Tides", URL: site.URL + "/tides", Text: "Ebb é flow."}, {Number: 2, Title: "Moon", URL: site.URL + "/moon", Text: "It pulls."},
		}))
		contains(t, "the query", w.model.SideRequests()[i].Question(), "tides & moon")
	}
	ann.with("plain").ask("hello")
	equal(t, "tools where the provider has no search", webTools(w.lastRequest()), "read_page")

	w.user("admin").ok("PUT", "/api/web/search", object{"engine": "none"})
	ann.with("openai").ask("hello")
	equal(t, "tools with search off", webTools(w.lastRequest()), "read_page")
	equal(t, "requests to the site", len(site.Requests()), 0)
}

func TestReadingAnAddressThatNobodySuppliedAsksFirst(t *testing.T) {
	w, site := startWeb(t, "search: {engine: searxng, url: $SITE/searxng}")
	ann, page, leak := w.user("ann"), site.URL+"/tides", site.URL+"/tides?secret=1"
	w.model.Script("typed", reading(page), reply{Text: "Read."})
	equal(t, "an address that was typed", statuses(ann.with("plain").ask("I typed "+page+".")), "completed")
	contains(t, "what the model read", w.lastRequest().LastResult(), "High water at the harbour")

	w.model.Script("found", calls("web_search", `{"query":"tides"}`), reading(page), reading(site.URL+"/moon"), reading(leak), reply{Text: "Read."})
	k := ann.with("plain").send("found")
	waiting := k.until(chat.Waiting)
	equal(t, "a result, and then a link on its page", statuses(waiting), "completed completed waiting")
	contains(t, "the reason", callsOf(waiting)[2].Pause.Message, "Neither you nor a search result")
	waiting = k.answer(callsOf(waiting)[2], false).until(chat.Waiting)
	for _, r := range site.Requests() {
		equal(t, "a request before its approval", r.URL.Path == "/moon" || r.FormValue("secret") != "", false)
	}
	equal(t, "calls", statuses(k.answer(callsOf(waiting)[3], true).until(chat.Idle)), "completed completed denied completed")

	w.model.Script("made up", reading(leak), reply{Text: "Read."})
	for mode, want := range map[chat.Permission]chat.Status{chat.ReadOnly: chat.Waiting, chat.AlwaysAsk: chat.Waiting, chat.Automatic: chat.Idle} {
		k := ann.with("plain")
		k.ask("hello")
		k.ok("PATCH", k.path, object{"settings": object{"permission": mode}})
		k.send("made up").until(want)
	}
	contains(t, "changing the config file's search", w.user("admin").refused(409, "PUT", "/api/web/search", object{"engine": "none"}), "config file")
}

func TestSearchSettingsKeepTheirKeyAndNameWhatIsWrong(t *testing.T) {
	w, site := startWeb(t, "")
	admin, brave := w.user("admin"), site.URL+"/brave"
	site.HandleFunc("/locked/search", func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusForbidden) })
	site.Serve("/home/search", "text/html", "<html>")
	site.Serve("/down/search", "application/json", `{"query":"q","results":[],"unresponsive_engines":[["google","timeout"]]}`)
	for words, settings := range map[string]object{
		"subscription token is invalid": {"engine": "brave", "url": brave, "apiKey": "wrong"},
		"invalid API key":               {"engine": "tavily", "url": site.URL + "/tavily", "apiKey": "wrong"},
		"Enter the API key":             {"engine": "tavily"},
		"The address must look like":    {"engine": "searxng"},
		"search.formats":                {"engine": "searxng", "url": site.URL + "/locked"},
		"check the address":             {"engine": "searxng", "url": site.URL + "/home"},
		"did not answer: [google]":      {"engine": "searxng", "url": site.URL + "/down/search"},
		"provider has no search":        {"engine": "provider"},
	} {
		contains(t, "the cause", admin.refused(422, "POST", "/api/web/search/test", settings), words)
	}

	admin.ok("PUT", "/api/web/search", object{"engine": "brave", "url": brave, "apiKey": webtest.Key})
	w.restart()
	lacks(t, "the settings", admin.ok("GET", "/api/web/search", nil).body, webtest.Key)
	admin.ok("POST", "/api/web/search/test", object{"engine": "brave", "url": brave})
	contains(t, "another address", admin.refused(422, "POST", "/api/web/search/test", object{"engine": "brave", "url": webtest.Start(t).URL}), "Enter the API key")
}
