package mcp

import (
	"bufio"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
)

// official gives the script of one of the protocol's reference servers.
func official(t *testing.T, name string) string {
	script, err := filepath.Abs("../../../e2e/node_modules/@modelcontextprotocol/" + name + "/dist/index.js")
	if err == nil {
		_, err = os.Stat(script)
	}
	if err != nil {
		if os.Getenv("CI") == "true" {
			t.Fatal(err)
		}
		t.Skip(name, "is not installed; run npm ci in e2e/")
	}
	return script
}

// connectNode also waits for Node to start, which on a busy machine takes longer than a turn would wait.
func connectNode(t *testing.T, server Server, arguments ...string) kit {
	server.Command = append([]string{"node"}, arguments...)
	k := connect(t, server)
	<-k.current().ready
	return k
}

func useEverything(t *testing.T, k kit) {
	sum := k.tool("get-sum")
	if good, bad := sum.Check(`{"a": 1, "b": 2}`), sum.Check(`{"a": "one"}`); good != nil || bad == nil {
		t.Errorf("its schema gave %v and %v", good, bad)
	}
	wantCall(t, sum, `{"a": 1, "b": 2}`, "ok: The sum of 1 and 2 is 3")
	wantCall(t, sum, `{"a": "one"}`, "failed: ")
	wantCall(t, k.tool("trigger-long-running-operation"), `{"duration": 0.02, "steps": 2}`, "ok: ")
	for name, want := range map[string]string{
		"get-tiny-image": "the file get-tiny-image-1.png (image/png, ", "get-resource-links": "](demo://", "get-resource-reference": "plaintext resource",
	} {
		if got := outcome(t, k.tool(name), `{}`); !strings.Contains(got, want) {
			t.Errorf("%s gave %q", name, got)
		}
	}
}

func TestServerEverythingOverStdioGetsACleanEnvironment(t *testing.T) {
	t.Setenv("PARLEY_SECRET_KEY", "secret")
	k := connectNode(t, Server{Env: map[string]string{"GIVEN": "yes"}}, official(t, "server-everything"), "stdio")
	useEverything(t, k)
	env := outcome(t, k.tool("get-env"), `{}`)
	if leaked, given, path := strings.Contains(env, "PARLEY_"), strings.Contains(env, `"GIVEN": "yes"`), strings.Contains(env, `"PATH"`); leaked || !given || !path {
		t.Errorf("it has Parley's variables: %t; its own: %t; a PATH: %t", leaked, given, path)
	}
}

// listenEverything serves on a port of loopback, or on any if port is 0.
func listenEverything(t *testing.T, port string) (listening string, stop func()) {
	cmd := exec.Command("node", "--import", "./testdata/loopback.mjs", official(t, "server-everything"), "streamableHttp")
	cmd.Env = []string{"PORT=" + port}
	stdout, err := cmd.StdoutPipe()
	if err == nil {
		err = cmd.Start()
	}
	if err != nil {
		t.Fatal(err)
	}
	stop = sync.OnceFunc(func() { _, _ = cmd.Process.Kill(), cmd.Wait() })
	t.Cleanup(stop)
	for lines := bufio.NewScanner(stdout); lines.Scan(); {
		if port, ok := strings.CutPrefix(lines.Text(), "port "); ok {
			go func() { _, _ = io.Copy(io.Discard, stdout) }()
			return port, stop
		}
	}
	t.Fatal("server-everything did not start")
	return "", nil
}

func TestServerEverythingOverHTTPIsUsedAcrossARestart(t *testing.T) {
	t.Parallel()
	port, stop := listenEverything(t, "0")
	k := connect(t, Server{URL: "http://127.0.0.1:" + port + "/mcp"})
	useEverything(t, k)
	echo := k.tool("echo")
	stop()
	listenEverything(t, port)
	wantCall(t, echo, `{"message": "again"}`, "ok: Echo: again")
}

func TestServerFilesystemWritesAndReadsInItsFolder(t *testing.T) {
	t.Parallel()
	dir, err := filepath.EvalSymlinks(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	k := connectNode(t, Server{}, official(t, "server-filesystem"), dir)
	read, write, path := k.tool("read_text_file"), k.tool("write_file"), filepath.Join(dir, "note.txt")
	if !read.ReadOnly || write.ReadOnly || !write.Idempotent {
		t.Errorf("got %+v and %+v", read, write)
	}
	wantCall(t, read, fmt.Sprintf(`{"path": %q}`, path), "failed: ")
	wantCall(t, write, fmt.Sprintf(`{"path": %q, "content": "olá"}`, path), "ok: ")
	wantCall(t, read, fmt.Sprintf(`{"path": %q}`, path), "ok: olá")
	if content, err := os.ReadFile(path); string(content) != "olá" {
		t.Errorf("the file holds %q: %v", content, err)
	}
}
