package server

import (
	"context"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/parley-chat/parley/internal/chat"
	"github.com/parley-chat/parley/internal/store/storetest"
	"github.com/parley-chat/parley/internal/toolkit"
)

const notesSpec = `
openapi: 3.0.3
info: {title: Notes, version: "1"}
paths:
  /notes/{id}:
    parameters: [{name: id, in: path, required: true, schema: {type: string}}]
    get: {operationId: getNote}
    delete: {operationId: deleteNote}
`

func apiInput(url string) object {
	return object{"name": "Notes", "kind": "openapi", "url": url, "spec": notesSpec, "shared": false}
}

func secretInput(name, server, value string) object {
	return object{"name": name, "server": server, "value": value}
}

func with(base object, key string, value any) object {
	base[key] = value
	return base
}

// listener serves on loopback until the test ends.
func listener(t *testing.T, handler http.HandlerFunc) string {
	server := httptest.NewServer(handler)
	t.Cleanup(func() { _ = server.Config.Close() })
	return server.URL
}

func (w *world) allow(urls ...string) {
	hosts := []string{}
	for _, url := range urls {
		hosts = append(hosts, strings.TrimPrefix(url, "http://"))
	}
	w.user("admin").ok("PUT", "/api/allowed-hosts", object{"hosts": hosts})
}

// withToolkit begins a chat with a new agent that has the toolkit.
func (c *client) withToolkit(id string) *talk {
	return c.with(c.create("/api/agents", agentInput(object{"toolkits": []string{id}})))
}

// risks lists a toolkit's tools, as in "lookup read; send write".
func (c *client) risks(id string) string {
	var all []string
	for _, t := range decode[list[toolkit.ToolInfo]](c, c.ok("GET", "/api/toolkits/"+id+"/tools", nil)).Items {
		all = append(all, t.Name+" "+string(t.Risk))
	}
	return strings.Join(all, "; ")
}

func TestA4AMembersHeaderIsSentAsTypedAndARedirectIsRefused(t *testing.T) {
	t.Setenv("PARLEY_SECRET_KEY", strings.Repeat("k", 40))
	w := start(t, usual+"secret_key: ${PARLEY_SECRET_KEY}\n")
	var strays atomic.Int32
	var header atomic.Value
	inner := listener(t, func(http.ResponseWriter, *http.Request) { strays.Add(1) })
	front := listener(t, func(rw http.ResponseWriter, r *http.Request) {
		if header.Store(r.Header.Get("Authorization")); r.URL.Path != "/" {
			http.Redirect(rw, r, inner, http.StatusTemporaryRedirect)
			return
		}
		w.tools.ServeHTTP(rw, r)
	})
	w.allow(front)
	ann := w.user("ann")
	ann.risks(ann.create("/api/toolkits", toolkitInput(front, "${PARLEY_SECRET_KEY}")))
	equal(t, "the header", header.Load(), "${PARLEY_SECRET_KEY}")

	contains(t, "MCP", ann.refused(422, "POST", "/api/toolkits/test", object{"url": front + "/moved"}), "redirects")
	contains(t, "a document", ann.refused(422, "POST", "/api/toolkits/spec", object{"specUrl": front + "/moved"}), "redirects")
	w.model.Script("go", calls("getNote", `{"id":"1"}`), reply{Text: "Done."})
	call := callsOf(ann.withToolkit(ann.create("/api/toolkits", apiInput(front))).ask("go"))[0]
	contains(t, "an operation", string(call.Status)+": "+call.Result, "failed: The service answered 307")
	contains(t, "the listener itself", ann.refused(422, "POST", "/api/toolkits/test", object{"url": inner}), "only an admin")
	equal(t, "requests to the listener", strays.Load(), 0)
}

func TestAllowedHostsTakeEffectAtOnceAndOutlastARestart(t *testing.T) {
	onBoth(t, func(t *testing.T, w *world, ann *client) {
		id := ann.create("/api/toolkits", toolkitInput(w.tools.URL, "token"))
		tools := "/api/toolkits/" + id + "/tools"
		ann.refused(422, "GET", tools, nil)
		contains(t, "a bad entry", w.user("admin").refused(422, "PUT", "/api/allowed-hosts", object{"hosts": []string{"10.0.0.256"}}), "10.0.0.256")
		w.allow(w.tools.URL)
		ann.ok("GET", tools, nil)
		w.restart()
		ann.ok("PUT", "/api/toolkits/"+id+"/read-only", object{"tool": "lookup", "readOnly": true})
		w.model.Script("go", calls("lookup", key("a")), reply{Text: "Done."})
		equal(t, "calls", statuses(ann.withToolkit(id).ask("go")), "completed")
		w.allow()
		ann.withToolkit(id).ask("go")
		equal(t, "calls that arrived", w.tools.Calls()["lookup a"], 1)
	})
}

func TestAMembersServerIsBelievedOnlyWhereAnEditorConfirms(t *testing.T) {
	onBoth(t, func(t *testing.T, w *world, ann *client) {
		w.allow(w.tools.URL)
		id := ann.create("/api/toolkits", toolkitInput(w.tools.URL, "token"))
		path := "/api/toolkits/" + id
		w.model.Script("go", calls("lookup", key("a")), reply{Text: "Done."})
		contains(t, "at first", ann.risks(id), "lookup destructive")
		ann.withToolkit(id).send("go").until(chat.Waiting)

		ann.ok("PUT", path+"/read-only", object{"tool": "lookup", "readOnly": true})
		ann.ok("PUT", path, with(toolkitInput(w.tools.URL, ""), "name", "Renamed"))
		contains(t, "once confirmed", ann.risks(id), "lookup read; post destructive")
		equal(t, "calls", statuses(ann.withToolkit(id).ask("go")), "completed")

		ann.ok("PUT", path, toolkitInput(w.tools.URL+"/other", ""))
		ann.ok("PUT", path, toolkitInput(w.tools.URL, ""))
		contains(t, "after a change of address", ann.risks(id), "lookup destructive")
	})
}

func TestASecretGoesToItsOwnServerAndIsNeverShown(t *testing.T) {
	onBoth(t, func(t *testing.T, w *world, ann *client) {
		const value = "the-secrets-value"
		var sent atomic.Value
		echo := listener(t, func(rw http.ResponseWriter, r *http.Request) {
			sent.Store(r.Header.Get("Authorization"))
			rw.WriteHeader(http.StatusBadRequest)
			fmt.Fprintf(rw, `{"jsonrpc":"2.0","id":1,"error":{"code":1,"message":"You sent %s"}}`, sent.Load())
		})
		w.allow(echo, w.tools.URL)
		secret := ann.create("/api/secrets", secretInput("Key", echo+"/any/path", value))
		path, use := "/api/secrets/"+secret, object{"id": secret}
		id := ann.create("/api/toolkits", with(apiInput(echo), "secret", use))
		w.model.Script("go", calls("getNote", `{"id":"1"}`), reply{Text: "Done."})
		result := callsOf(ann.withToolkit(id).ask("go"))[0].Result
		equal(t, "the header", sent.Load(), "Bearer "+value)
		contains(t, "the result", result, "You sent Bearer …")
		listed := ann.ok("GET", "/api/secrets", nil).body
		contains(t, "the list", listed, `"usedBy":["Notes"]`)
		tested := ann.refused(422, "POST", "/api/toolkits/test", object{"url": echo, "secret": use})
		contains(t, "a test", tested, "You sent Bearer …")
		lacks(t, "what is kept and shown", listed+ann.ok("GET", "/api/toolkits", nil).body+w.onDisk(), value)

		contains(t, "another server", ann.refused(422, "POST", "/api/toolkits/test", object{"url": w.tools.URL, "secret": use}), "nowhere else")
		contains(t, "moving it", ann.refused(422, "PUT", path, secretInput("Key", w.tools.URL, "")), "enter the value again")
		contains(t, "another's toolkit", w.user("bob").refused(422, "POST", "/api/toolkits", with(apiInput(echo), "secret", use)), "no such secret")
		ann.refused(422, "POST", "/api/secrets", secretInput("Key", echo, "twice"))
		contains(t, "deleting it", ann.refused(409, "DELETE", path, nil), "Notes")

		ann.ok("PUT", path, secretInput("Key", echo, "the-next-value"))
		ann.withToolkit(id).ask("go")
		equal(t, "the next header", sent.Load(), "Bearer the-next-value")
		ann.ok("PUT", path, secretInput("Key", w.tools.URL, "for-another-server"))
		equal(t, "notices", notices(ann.withToolkit(id).ask("hi")), "toolkit_skipped Notes")
	})
}

func TestAnAPIsDocumentIsDownloadedOnceAndItsOperationsArePicked(t *testing.T) {
	onBoth(t, func(t *testing.T, w *world, _ *client) {
		var downloads atomic.Int32
		service := listener(t, func(rw http.ResponseWriter, r *http.Request) {
			if r.URL.Path == "/spec" {
				downloads.Add(1)
				fmt.Fprint(rw, notesSpec)
			} else {
				fmt.Fprint(rw, r.Method, " ", r.URL.Path)
			}
		})
		admin := w.user("admin")
		input := object{"name": "Notes", "kind": "openapi", "url": service + "/v1", "shared": false}
		contains(t, "no document", admin.refused(422, "POST", "/api/toolkits", input), "Give the service's OpenAPI document")
		id := admin.create("/api/toolkits", with(with(input, "specUrl", service+"/spec"), "operations", []string{"getNote"}))
		equal(t, "tools", admin.risks(id), "getNote read")
		admin.ok("PUT", "/api/toolkits/"+id, with(with(input, "specUrl", ""), "operations", []string{"getNote", "deleteNote"}))
		contains(t, "an unknown one", admin.refused(422, "PUT", "/api/toolkits/"+id, with(input, "operations", []string{"other"})), `"other"`)
		w.restart()
		equal(t, "tools", admin.risks(id), "getNote read; deleteNote destructive")
		w.model.Script("go", calls("getNote", `{"id":"7"}`, "deleteNote", `{"id":"7"}`))
		waiting := admin.withToolkit(id).send("go").until(chat.Waiting)
		equal(t, "calls", statuses(waiting), "completed waiting")
		contains(t, "the result", callsOf(waiting)[0].Result, "GET /v1/notes/7")
		equal(t, "downloads", downloads.Load(), 1)

		w.config = strings.Replace(w.config, "toolkits:\n", fmt.Sprintf(
			"toolkits:\n  - {id: notes, kind: openapi, url: %[1]s, spec: %[1]s/spec, operations: [deleteNote], read_only: [deleteNote]}\n", service), 1)
		w.restart()
		equal(t, "downloads at the start", downloads.Load(), 1)
		equal(t, "tools from the config file", admin.risks("notes")+"; "+admin.risks("notes"), "deleteNote read; deleteNote read")
		equal(t, "downloads", downloads.Load(), 2)
	})
}

func TestAMembersDatabaseIsReachedThroughTheGuard(t *testing.T) {
	t.Parallel()
	database := storetest.Postgres(t)
	w := start(t, strings.Replace(usual, "toolkits:\n", "toolkits:\n  - {id: db, kind: sql, url: "+database+", row_limit: 3}\n", 1))
	ann := w.user("ann")
	address := strings.Replace(database, "@", ":the-databases-password@", 1)
	id := ann.create("/api/toolkits", object{"name": "Sales", "kind": "sql", "url": address, "rowLimit": 2, "shared": false})
	lacks(t, "what is kept and shown", ann.ok("GET", "/api/toolkits", nil).body+w.onDisk(), "the-databases-password")
	contains(t, "a test", ann.refused(422, "GET", "/api/toolkits/"+id+"/tools?check=true", nil), "only an admin")
	_, host, _ := strings.Cut(database[:strings.LastIndex(database, "/")], "@")
	w.allow(host)
	w.model.Script("go", calls("query", `{"sql":"SELECT generate_series(1, 9)"}`), reply{Text: "Done."})
	contains(t, "the result", callsOf(ann.withToolkit(id).ask("go"))[0].Result, "first 2 rows")
	contains(t, "from the config file", callsOf(ann.withToolkit("db").ask("go"))[0].Result, "first 3 rows")
}

func TestAToolsPictureIsAFileThatForksAndExportsCarry(t *testing.T) {
	onBoth(t, func(t *testing.T, w *world, ann *client) {
		draw := &sdk.Tool{Name: "draw", InputSchema: object{"type": "object"}, Annotations: &sdk.ToolAnnotations{ReadOnlyHint: true}}
		w.tools.MCP.AddTool(draw, func(context.Context, *sdk.CallToolRequest) (*sdk.CallToolResult, error) {
			return &sdk.CallToolResult{Content: []sdk.Content{&sdk.ImageContent{MIMEType: "image/png", Data: []byte("pixels")}}}, nil
		})
		picture := func(c *client, id string) string {
			f := callsOf(last(decode[chat.View](c, c.ok("GET", "/api/conversations/"+id, nil))))[0].Files[0]
			return f.Name + " " + c.ok("GET", "/api/files/"+f.ID, nil).body
		}
		w.model.Script("go", calls("draw", "{}"), reply{Text: "Done."})
		k := ann.with("helper")
		k.ask("go")
		equal(t, "the picture", picture(ann, k.id), "draw-1.png pixels")

		fork, bob := ann.create(k.path+"/fork", nil), w.user("bob")
		ann.ok("DELETE", k.path, nil)
		ann.ok("DELETE", "/api/trash", nil)
		equal(t, "in a fork", picture(ann, fork), "draw-1.png pixels")
		bob.ok("POST", "/api/import", ann.ok("GET", "/api/export", nil).body)
		imported := decode[list[chat.Conversation]](bob, bob.ok("GET", "/api/conversations", nil)).Items[0].ID
		equal(t, "after an import", picture(bob, imported), "draw-1.png pixels")
	})
}
