package server

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/parley-chat/parley/internal/chat"
	"github.com/parley-chat/parley/internal/llm/llmtest"
)

// heldWorld has the pre-approved tool sign, whose server is of the older kind that asks in the middle of a call.
func heldWorld(t *testing.T) (*world, *atomic.Int32) {
	w, started := newWorld(t, "", strings.Replace(usual, "[crm/post]", "[crm/sign]", 1), llmtest.Options{}), &atomic.Int32{}
	w.tools.MCP.AddTool(&sdk.Tool{Name: "sign", InputSchema: object{"type": "object"}}, func(ctx context.Context, req *sdk.CallToolRequest) (*sdk.CallToolResult, error) {
		started.Add(1)
		got, err := req.Session.Elicit(ctx, &sdk.ElicitParams{Message: "Who?", RequestedSchema: json.RawMessage(`{"type":"object","properties":{"name":{"type":"string"}}}`)})
		if err != nil {
			return nil, err
		}
		return &sdk.CallToolResult{Content: []sdk.Content{&sdk.TextContent{Text: fmt.Sprint(got.Action, got.Content)}}}, nil
	})
	w.model.Script("go", calls("send", key("a"), "sign", "{}"), reply{Text: "{{result}}"})
	return w, started
}

func TestAHeldQuestionKeepsItsCallAliveAndHoldsUpNoOther(t *testing.T) {
	t.Parallel()
	w, started := heldWorld(t)
	k := w.serve().user("ann").with("helper").send("go")
	both := k.when("both ask", func(m chat.Message) bool { return statuses(m) == "waiting running" && callsOf(m)[1].Pause != nil })
	k.answer(callsOf(both)[0], true).when("the approved call has run", func(m chat.Message) bool { return statuses(m) == "completed running" })
	k.refused(422, "POST", k.pausePath(k.waits()), object{"approved": true, "values": object{"name": 1}})
	equal(t, "answer", k.reply(object{"approved": true, "values": object{"name": "Ann"}}).until(chat.Idle).Text(), "acceptmap[name:Ann]")
	equal(t, "times that it ran", started.Load(), 1)
}

func TestAHeldQuestionEndsWithItsProcessAndTheCallIsNotMadeAgain(t *testing.T) {
	t.Parallel()
	w, started := heldWorld(t)
	w.model.Script("go", calls("sign", "{}"), reply{Text: "Not sure."})
	server := w.launch()
	k := w.user("ann").with("helper").send("go")
	asked := k.waits()
	server.kill()
	w.launch()
	equal(t, "calls", statuses(k.when("it ends", func(m chat.Message) bool { return !m.Status.Open() })), "unknown")
	k.refused(409, "POST", k.pausePath(asked), object{"approved": true})
	equal(t, "times that it ran", started.Load(), 1)
	contains(t, "the inbox", k.ok("GET", "/api/inbox", nil).body, `"total":0`)
}

func TestAReadThatAnAdminCallsDestructiveIsNotMadeAgain(t *testing.T) {
	t.Parallel()
	var fired atomic.Int32
	service := listener(t, func(w http.ResponseWriter, _ *http.Request) {
		fired.Add(1)
		w.WriteHeader(http.StatusGatewayTimeout)
	})
	spec := filepath.Join(t.TempDir(), "spec.yaml")
	check(t, os.WriteFile(spec, []byte("openapi: 3.1.0\ninfo: {title: A, version: '1'}\npaths: {/fire: {get: {operationId: fire}}}\n"), 0o600))
	w := start(t, strings.Replace(usual, "agents:\n", "  - {id: api, kind: openapi, url: '"+service+"', spec: '"+spec+"'}\nagents:\n  - {id: gunner, toolkits: [api]}\n", 1))
	w.user("admin").ok("PUT", "/api/rules", object{"rules": []object{}, "overrides": []object{{"tools": "api/fire", "risk": "destructive"}}})
	w.model.Script("go", calls("fire", "{}"), reply{Text: "Done."})
	equal(t, "calls", statuses(w.user("ann").with("gunner").send("go").reply(object{"approved": true}).until(chat.Idle)), "unknown")
	equal(t, "requests", fired.Load(), 1)
}
