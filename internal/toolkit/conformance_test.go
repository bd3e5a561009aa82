package toolkit

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/parley-chat/parley/internal/access"
	"github.com/parley-chat/parley/internal/chat"
	"github.com/parley-chat/parley/internal/config"
	"github.com/parley-chat/parley/internal/oauth"
	"github.com/parley-chat/parley/internal/oauth/oauthtest"
	"github.com/parley-chat/parley/internal/secret"
	"github.com/parley-chat/parley/internal/store"
	"github.com/parley-chat/parley/internal/store/db"
	"github.com/parley-chat/parley/internal/tool"
)

// scenarios are the official tool's client scenarios, but for those of ways to
// sign in that Parley does not have. docs/toolkits.md names those.
var scenarios = strings.Fields(`initialize tools_call elicitation-sep1034-client-defaults sse-retry
	auth/metadata-default auth/metadata-var1 auth/metadata-var2 auth/metadata-var3
	auth/scope-from-www-authenticate auth/scope-from-scopes-supported auth/scope-omitted-when-undefined auth/scope-step-up auth/scope-retry-limit
	auth/token-endpoint-auth-basic auth/token-endpoint-auth-post auth/token-endpoint-auth-none auth/pre-registration
	auth/2025-03-26-oauth-metadata-backcompat auth/2025-03-26-oauth-endpoint-fallback
	auth/resource-mismatch auth/offline-access-scope auth/offline-access-not-supported`)

// TestMain is also the client that the conformance tool starts.
func TestMain(m *testing.M) {
	scenario := os.Getenv("MCP_CONFORMANCE_SCENARIO")
	if scenario == "" {
		os.Exit(m.Run())
	}
	if err := useServer(context.Background(), scenario, os.Args[len(os.Args)-1]); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func TestMCPConformance(t *testing.T) {
	node := os.Getenv("PARLEY_TEST_NODE22")
	if node == "" {
		t.Skip("make test-conformance runs this")
	}
	for _, scenario := range scenarios {
		t.Run(scenario, func(t *testing.T) {
			cmd := exec.CommandContext(t.Context(), node, "--import", "../tool/mcp/testdata/loopback.mjs",
				"../../e2e/node_modules/@modelcontextprotocol/conformance/dist/index.js", "client", "--command", os.Args[0], "--scenario", scenario)
			cmd.Env = append(os.Environ(), "TMPDIR="+t.TempDir())
			if output, err := cmd.CombinedOutput(); err != nil || !strings.Contains(string(output), "OVERALL: PASSED") {
				t.Errorf("%v\n%s", err, output)
			}
		})
	}
}

// useServer calls each of a server's tools, as a user who agrees to everything.
func useServer(ctx context.Context, scenario, address string) error {
	kit := config.Toolkit{ID: "kit", Kind: config.KindMCP, URL: address}
	if strings.HasPrefix(scenario, "auth/") {
		var given map[string]string
		_ = json.Unmarshal([]byte(os.Getenv("MCP_CONFORMANCE_CONTEXT")), &given) // most scenarios have none
		kit.OAuth = &oauth.App{ClientID: given["client_id"], ClientSecret: given["client_secret"]}
	}
	s, err := store.Open(ctx, os.TempDir(), "")
	if err != nil {
		return err
	}
	defer s.Close()
	user := access.Actor{UserID: "user"}
	box, _ := secret.NewBox("only for tests")
	c, err := New(ctx, s, box, nil, config.File{Toolkits: []config.Toolkit{kit}})
	if err := cmp.Or(err, s.Write(ctx, addUser(ctx, user.UserID))); err != nil {
		return err
	}
	defer c.Close()
	for range 5 {
		if paused, err := callAll(ctx, c, user); err != nil || !paused {
			return err
		}
		address, err := c.BeginConnecting(ctx, user, kit.ID, "http://127.0.0.1/settings/connected")
		if err != nil {
			return err
		}
		back, err := oauthtest.Agree(address)
		if err != nil {
			return err
		}
		q := back.Query()
		if _, err := c.FinishConnecting(ctx, user, oauth.Callback{State: q.Get("state"), Code: q.Get("code"), Issuer: q.Get("iss")}); err != nil {
			return err
		}
	}
	return errors.New("the user was asked to connect again and again")
}

func addUser(ctx context.Context, id string) func(*store.Tx) error {
	return func(tx *store.Tx) error {
		return cmp.Or(tx.InsertProject(ctx, id, id, 0), tx.SaveUser(ctx, db.SaveUserParams{ID: id, ProjectID: id}))
	}
}

func callAll(ctx context.Context, c *Service, user access.Actor) (paused bool, err error) {
	source, err := c.Open(ctx, user.UserID, "kit", user.Use)
	if err != nil {
		return false, err
	}
	tools, err := source.Toolkit.Tools(ctx)
	for _, t := range tools {
		in := tool.Input{Arguments: []byte("{}"), Hold: func(context.Context, chat.Pause) (chat.Answer, error) { return chat.Answer{Approved: true}, nil }}
		if t.Name == "add_numbers" {
			in.Arguments = []byte(`{"a":1,"b":2}`)
		}
		if result, err := t.Call(ctx, in); err != nil || result.Pause != nil {
			return true, err
		} else if result.IsError {
			return false, errors.New(result.Text)
		}
	}
	return false, err
}
