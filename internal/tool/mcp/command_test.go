package mcp

import (
	"context"
	"fmt"
	"os"
	"strconv"
	"strings"
	"syscall"
	"testing"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/parley-chat/parley/internal/tool/mcp/mcptest"
)

// TestMain lets the test binary be the command of a toolkit.
func TestMain(m *testing.M) {
	switch os.Getenv("MCP_TEST_ROLE") {
	case "server":
		serveStdio()
	case "broken":
		fmt.Fprintln(os.Stderr, "the token", os.Getenv("TOKEN"), "has expired")
	default:
		m.Run()
	}
}

// serveStdio adds the tools pid, and die, which notes its call in a file and never answers.
func serveStdio() {
	server := mcptest.New(false).MCP
	sdk.AddTool(server, &sdk.Tool{Name: "pid"}, func(context.Context, *sdk.CallToolRequest, struct{}) (*sdk.CallToolResult, any, error) {
		return &sdk.CallToolResult{Content: []sdk.Content{&sdk.TextContent{Text: strconv.Itoa(os.Getpid())}}}, nil, nil
	})
	sdk.AddTool(server, &sdk.Tool{Name: "die"}, func(_ context.Context, _ *sdk.CallToolRequest, args mcptest.Args) (*sdk.CallToolResult, any, error) {
		_, _ = os.CreateTemp(args.Key, "")
		panic("the process ends here")
	})
	_ = server.Run(context.Background(), &sdk.StdioTransport{})
}

func command(t *testing.T, role string) kit {
	return connect(t, Server{Command: []string{os.Args[0]}, Env: map[string]string{"MCP_TEST_ROLE": role, "TOKEN": "secret-token"}})
}

func (k kit) process() *os.Process {
	k.t.Helper()
	pid, err := strconv.Atoi(strings.TrimPrefix(outcome(k.t, k.tool("pid"), `{}`), "ok: "))
	if err != nil {
		k.t.Fatal(err)
	}
	process, err := os.FindProcess(pid)
	if err != nil {
		k.t.Fatal(err)
	}
	return process
}

func TestOneProcessServesEveryCallAndEndsWithTheToolkit(t *testing.T) {
	k := command(t, "server")
	first, send := k.process(), k.tool("send")
	if second := k.process(); second.Pid != first.Pid {
		t.Errorf("processes %d and %d answered", first.Pid, second.Pid)
	}
	k.Close()
	if first.Signal(syscall.Signal(0)) == nil {
		t.Error("the process is still there")
	}
	wantCall(t, send, `{"key": "a"}`, "failed: The tool was not run")
}

func TestAProcessThatDiedIsStartedAgain(t *testing.T) {
	k := command(t, "server")
	send := k.tool("send")
	if err := k.process().Kill(); err != nil {
		t.Fatal(err)
	}
	k.awaitLoss()
	wantCall(t, send, `{"key": "a"}`, "ok: send a done")
}

func TestACallThatItsProcessDiesInIsNeverRepeated(t *testing.T) {
	k, effects := command(t, "server"), t.TempDir()
	wantCall(t, k.tool("die"), fmt.Sprintf(`{"key": %q}`, effects), "unknown: the connection was lost")
	wantCall(t, k.tool("send"), `{"key": "a"}`, "ok: send a done")
	if noted, err := os.ReadDir(effects); len(noted) != 1 {
		t.Errorf("the tool ran %d times: %v", len(noted), err)
	}
}

func TestWhatAFailingCommandWroteIsKeptFromUsers(t *testing.T) {
	_, err := command(t, "broken").Tools(t.Context())
	if err == nil || strings.Contains(err.Error(), "token") || !strings.HasSuffix(err.Error(), "log has what it wrote") {
		t.Errorf("got %v", err)
	}
}

func TestAMissingCommandIsNamed(t *testing.T) {
	_, err := connect(t, Server{Command: []string{"no-such-mcp-server", "--token=secret"}}).Tools(t.Context())
	if err == nil || !strings.Contains(err.Error(), `"no-such-mcp-server": executable file not found`) || strings.Contains(err.Error(), "secret") {
		t.Errorf("got %v", err)
	}
}
