package main

import (
	"context"
	_ "embed"
	"errors"
	"fmt"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"time"

	"github.com/parley-chat/parley/internal/llm/llmtest"
)

const startLimit = 30 * time.Second

//go:embed parley.yaml
var parleyConfig []byte

// server is a process of our own that listens on loopback.
type server struct {
	url     string
	cmd     *exec.Cmd
	dir     string
	started time.Duration // from exec until it answered
}

func (b *bench) startParley(ctx context.Context) (*server, error) {
	return start(ctx, func(address, dir string) (*exec.Cmd, error) {
		config := filepath.Join(dir, "parley.yaml")
		cmd := exec.Command(b.parley, "serve", "--listen", address, "--config", config, "--data", filepath.Join(dir, "data"))
		cmd.Env = []string{"MODEL_URL=" + b.model, "PROXY_SECRET=" + proxySecret} // and no setting of the caller's
		return cmd, os.WriteFile(config, parleyConfig, 0o600)
	})
}

func (b *bench) startRelay(ctx context.Context) (*server, error) {
	return startRole(ctx, "relay", b.model)
}

// startRole runs this program again as the mock or the relay, so that their CPU is counted apart.
func startRole(ctx context.Context, role ...string) (*server, error) {
	return start(ctx, func(address, _ string) (*exec.Cmd, error) {
		self, err := os.Executable()
		return exec.Command(self, append(role, address)...), err
	})
}

// serveRole is what startRole's process does. It ends by itself if it is orphaned.
func serveRole(args []string) error {
	mux := http.NewServeMux()
	mux.HandleFunc("GET /", func(http.ResponseWriter, *http.Request) {})
	switch {
	case len(args) == 2 && args[0] == "mock":
		mux.HandleFunc("POST /v1/chat/completions", serveCompletion)
		mux.Handle("POST /v1/embeddings", llmtest.New(llmtest.Options{}))
	case len(args) == 3 && args[0] == "relay":
		mux.Handle("POST /api/chat/{agent}/message", relay{model: client{base: args[1]}})
	default:
		return fmt.Errorf("unexpected argument %q; -help lists the flags", args[0])
	}
	time.AfterFunc(runLimit, func() { os.Exit(1) })
	return http.ListenAndServe(args[len(args)-1], mux)
}

// start runs a command on a free port, with a temporary folder, and waits until it serves.
func start(ctx context.Context, command func(address, dir string) (*exec.Cmd, error)) (*server, error) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return nil, err
	}
	address := listener.Addr().String()
	dir, err := os.MkdirTemp("", "parley-bench-")
	if err := errors.Join(err, listener.Close()); err != nil {
		return nil, err
	}
	s := &server{url: "http://" + address, dir: dir}
	if s.cmd, err = command(address, dir); err == nil {
		err = s.run(ctx)
	}
	if err != nil {
		s.stop()
		return nil, err
	}
	return s, nil
}

func (s *server) run(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, startLimit)
	defer cancel()
	s.cmd.Stderr = os.Stderr
	began := time.Now()
	if err := s.cmd.Start(); err != nil {
		return err
	}
	for {
		err := client{base: s.url}.send(ctx, "GET", "/healthz", nil)
		if err == nil {
			s.started = time.Since(began)
			return nil
		}
		if ctx.Err() != nil {
			return fmt.Errorf("%s did not start: %w", s.cmd.Path, err)
		}
		time.Sleep(2 * time.Millisecond)
	}
}

func (s *server) stop() {
	if s.cmd.Process != nil {
		_ = s.cmd.Process.Kill()
		_ = s.cmd.Wait()
	}
	_ = os.RemoveAll(s.dir)
}
