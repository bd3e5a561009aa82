package server

import (
	"context"
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/parley-chat/parley/internal/chat"
	"github.com/parley-chat/parley/internal/oauth/oauthtest"
	"github.com/parley-chat/parley/internal/tool/mcp/mcptest"
	"github.com/parley-chat/parley/internal/toolkit"
)

func personalInput(service *oauthtest.Server) object {
	return object{"name": "Tracker", "url": service.URL + "/service", "oauth": object{}, "shared": false}
}

func (c *client) signInAddress(toolkitID string) string {
	return decode[struct{ URL string }](c, c.ok("POST", "/api/integrations/"+toolkitID+"/connect", nil)).URL
}

// agree signs in at the service, and gives what the browser would bring back.
func (c *client) agree(toolkitID string) object {
	back, err := oauthtest.Agree(c.signInAddress(toolkitID))
	check(c.t, err)
	return object{"state": back.Query().Get("state"), "code": back.Query().Get("code")}
}

func (c *client) connectAccount(toolkitID string) {
	c.ok("POST", "/api/integrations/callback", c.agree(toolkitID))
}

func (c *client) integrationStates() string {
	var all []string
	for _, i := range decode[list[toolkit.Integration]](c, c.ok("GET", "/api/integrations", nil)).Items {
		all = append(all, i.State)
	}
	return strings.Join(all, " ")
}

// protectTools puts the usual toolkit behind OAuth.
func (w *world) protectTools(lifetime time.Duration) *oauthtest.Server {
	service := oauthtest.Start(w.t, lifetime, w.tools)
	w.config = strings.Replace(w.config, "url: "+w.tools.URL, "url: "+service.URL+"/service, oauth: {}", 1)
	w.restart()
	w.t.Cleanup(func() { w.stop() }) // before the service
	return service
}

func TestP8TwoCallsWithAnExpiredTokenRefreshItOnce(t *testing.T) {
	onBoth(t, func(t *testing.T, w *world, ann *client) {
		t.Parallel()
		service := w.protectTools(5 * time.Second)
		ann.connectAccount("crm")
		w.model.Script("both", calls("lookup", key("a"), "post", key("b")), reply{Text: "Done."})
		ann.risks("crm") // connects, so that it is the two calls that find the token expired
		eventually(t, "the token expires", service.Expired)
		var before int
		_, _ = fmt.Sscanf(service.Counts(), "1 sign-ins, %d", &before) // not 0 only on a very slow machine

		equal(t, "calls", statuses(ann.with("helper").ask("both")), "completed completed")
		equal(t, "the service", service.Counts(), fmt.Sprintf("1 sign-ins, %d refreshes", before+1))

		// Only the refresh token that came with the last refresh works now.
		w.restart()
		service.Revoke(false)
		equal(t, "calls after a restart", statuses(ann.with("helper").ask("both")), "completed completed")
		contains(t, "the service", service.Counts(), "1 sign-ins")
		equal(t, "effects", w.tools.Calls()["post b"], 2)
		lacks(t, "the data folder", w.onDisk(), "refresh-")
	})
}

func TestAServerThatListsNothingUnconnectedOffersToConnect(t *testing.T) {
	onBoth(t, func(t *testing.T, w *world, ann *client) {
		w.protectTools(time.Hour)
		equal(t, "a chat that needs no tool", notices(ann.with("helper").ask("hi")), "")
		w.model.Script("go", calls("connect", "{}"), calls("lookup", key("a")), reply{Text: "Done."})
		k := ann.with("helper").send("go")
		call := callsOf(k.until(chat.Waiting))[0]
		equal(t, "the pause", string(call.Pause.Kind)+" "+call.Pause.ToolkitID, "connection crm")

		back := ann.agree("crm")
		w.restart()
		w.user("bob").refused(404, "POST", "/api/integrations/callback", back)
		ann.ok("POST", "/api/integrations/callback", back)
		ann.refused(404, "POST", "/api/integrations/callback", back)
		equal(t, "calls", statuses(k.until(chat.Idle)), "completed completed")
		equal(t, "states", ann.integrationStates()+" "+w.user("bob").integrationStates(), "connected unconnected")
		equal(t, "another user's tools", w.user("bob").risks("crm"), "")
	})
}

func TestALapsedConnectionPausesACallButAnOutageDoesNot(t *testing.T) {
	onBoth(t, func(t *testing.T, w *world, ann *client) {
		service := w.protectTools(time.Hour)
		ann.connectAccount("crm")
		ann.risks("crm")
		w.model.Script("go", calls("post", key("a")), reply{Text: "Done."})
		service.Revoke(true)
		k := ann.with("helper").send("go")
		call := callsOf(k.until(chat.Waiting))[0]
		equal(t, "the pause and the state", string(call.Pause.Kind)+" "+ann.integrationStates(), "connection expired")
		ann.connectAccount("crm")
		equal(t, "calls", statuses(k.until(chat.Idle)), "completed")

		service.Revoke(false)
		service.SetDown(true)
		contains(t, "during an outage", callsOf(ann.with("helper").ask("go"))[0].Result, "could not be renewed")
		service.SetDown(false)
		equal(t, "after it", statuses(ann.with("helper").ask("go")), "completed")
		equal(t, "effects", w.tools.Calls()["post a"], 2)
	})
}

func TestEachUserOfASharedAgentCallsAnAPIAsThemselves(t *testing.T) {
	onBoth(t, func(t *testing.T, w *world, ann *client) {
		service := oauthtest.Start(t, time.Hour, http.HandlerFunc(func(rw http.ResponseWriter, r *http.Request) {
			fmt.Fprint(rw, "grant ", r.Header.Get("X-Grant"))
		}))
		admin, bob := w.user("admin"), w.user("bob")
		app := object{"clientId": oauthtest.ClientID, "clientSecret": oauthtest.ClientSecret, "authUrl": service.URL + "/authorize", "tokenUrl": service.URL + "/token"}
		input := with(apiInput(service.URL+"/service"), "oauth", app)
		id := admin.create("/api/toolkits", input)
		admin.ok("PUT", "/api/toolkits/"+id, with(input, "oauth", with(app, "clientSecret", "")))
		lacks(t, "what is kept and shown", admin.ok("GET", "/api/toolkits", nil).body+w.onDisk(), oauthtest.ClientSecret)
		agent := admin.create("/api/agents", agentInput(object{"toolkits": []string{id}, "shared": true}))

		w.model.Script("go", calls("getNote", `{"id":"1"}`), reply{Text: "Done."})
		for i, user := range []*client{ann, bob} {
			k := user.with(agent).send("go")
			k.until(chat.Waiting)
			user.connectAccount(id)
			contains(t, "the result", callsOf(k.until(chat.Idle))[0].Result, fmt.Sprint("grant ", i+1))
		}
		contains(t, "the first user again", callsOf(ann.with(agent).ask("go"))[0].Result, "grant 1")

		ann.ok("DELETE", "/api/integrations/"+id, nil)
		k := ann.with(agent).send("go")
		declined := callsOf(k.answer(callsOf(k.until(chat.Waiting))[0], false).until(chat.Idle))[0]
		contains(t, "a declined connection", declined.Result, "has not connected their Notes account")

		admin.ok("PUT", "/api/toolkits/"+id, with(input, "url", w.tools.URL))
		equal(t, "after a change of address", ann.integrationStates()+" "+bob.integrationStates(), "unconnected expired")
		moved := with(input, "oauth", with(app, "tokenUrl", w.tools.URL))
		contains(t, "another token address", admin.refused(422, "PUT", "/api/toolkits/"+id, moved), "enter the client secret again")
	})
}

func TestTheWayBackFromASignInKeepsThePublicSubPath(t *testing.T) {
	t.Parallel()
	w := start(t, usual+"public_url: https://example.test/ai/\n")
	w.protectTools(time.Hour)
	back, err := oauthtest.Agree(w.user("ann").signInAddress("crm"))
	check(t, err)
	contains(t, "the address", back.String(), "https://example.test/ai/settings/connected?")
}

func TestAFormFromTheNewestRevisionIsAnsweredAfterARestart(t *testing.T) {
	onBoth(t, func(t *testing.T, w *world, _ *client) {
		tools := mcptest.New(true)
		tools.MCP.AddTool(&sdk.Tool{Name: "book", InputSchema: object{"type": "object"}}, func(_ context.Context, req *sdk.CallToolRequest) (*sdk.CallToolResult, error) {
			if reply, ok := req.Params.InputResponses["who"].(*sdk.ElicitResult); ok {
				return &sdk.CallToolResult{Content: []sdk.Content{&sdk.TextContent{Text: fmt.Sprint(req.Params.RequestState, reply.Content)}}}, nil
			}
			schema := object{"type": "object", "properties": object{"guest": object{"type": "string"}}}
			return &sdk.CallToolResult{RequestState: "the-servers-state", InputRequests: sdk.InputRequestMap{"who": &sdk.ElicitParams{Message: "Who?", RequestedSchema: schema}}}, nil
		})
		admin := w.user("admin")
		w.model.Script("go", calls("book", "{}"), reply{Text: "Done."})
		k := admin.withToolkit(admin.create("/api/toolkits", toolkitInput(listener(t, tools.ServeHTTP), "token"))).send("go")
		form := callsOf(k.answer(callsOf(k.until(chat.Waiting))[0], true).until(chat.Waiting))[0]
		equal(t, "after the approval", form.Pause.Kind, chat.Form)
		lacks(t, "what the browser gets", k.ok("GET", k.path, nil).body, "the-servers-state")
		w.restart()
		k.ok("POST", k.pausePath(form), object{"approved": true, "values": object{"guest": "Ada"}})
		equal(t, "the result", callsOf(k.until(chat.Idle))[0].Result, "the-servers-statemap[guest:Ada]")
	})
}
