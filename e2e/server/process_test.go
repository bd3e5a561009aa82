package server

import (
	"bufio"
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"testing"
)

var binaryDir string

func TestMain(m *testing.M) {
	var err error
	if binaryDir, err = os.MkdirTemp("", "parley-test"); err != nil {
		panic(err)
	}
	code := m.Run()
	_ = os.RemoveAll(binaryDir)
	os.Exit(code)
}

// binary is the product, and differs only in that it dies at the commit
// boundary that PARLEY_CRASH_AT names.
var binary = sync.OnceValues(func() (string, error) {
	path := filepath.Join(binaryDir, "parley")
	if out, err := exec.Command("go", "build", "-tags", "crashtest", "-o", path, "../../cmd/parley").CombinedOutput(); err != nil {
		return "", fmt.Errorf("%w: %s", err, out)
	}
	return path, nil
})

// command runs the binary on the world's data.
func (w *world) command(args ...string) *exec.Cmd {
	w.t.Helper()
	path, err := binary()
	check(w.t, err)
	conf := filepath.Join(w.dir, "parley.yaml")
	check(w.t, os.WriteFile(conf, []byte(w.config), 0o600))
	cmd := exec.Command(path, args...)
	cmd.Env = []string{"PARLEY_DATA=" + w.dir, "PARLEY_DATABASE=" + w.database, "PARLEY_CONFIG=" + conf, "PARLEY_LISTEN=127.0.0.1:0"}
	return cmd
}

// process is a server that runs as the built binary.
type process struct {
	*exec.Cmd
	exited chan struct{}

	mu     sync.Mutex
	output bytes.Buffer
}

var listening = regexp.MustCompile(`listening on (\S+),`)

// launch returns once the server listens, or has died.
func (w *world) launch(env ...string) *process {
	w.t.Helper()
	p := &process{Cmd: w.command(), exited: make(chan struct{})}
	p.Env = append(p.Env, env...)
	stdout, err := p.StdoutPipe()
	check(w.t, err)
	p.Stderr = p.Stdout
	check(w.t, p.Start())
	w.t.Cleanup(p.kill)
	up := make(chan struct{})
	go func() {
		defer close(p.exited)
		for lines := bufio.NewScanner(stdout); lines.Scan(); {
			p.mu.Lock()
			fmt.Fprintln(&p.output, lines.Text())
			p.mu.Unlock()
			if match := listening.FindStringSubmatch(lines.Text()); match != nil {
				w.url.Store(new("http://" + match[1]))
				close(up)
			}
		}
		_ = p.Wait()
	}()
	select {
	case <-up:
	case <-p.exited:
	}
	return p
}

func (p *process) kill() {
	_ = p.Process.Kill()
	<-p.exited
}

// printed waits until the process has written text, and gives all that it has written.
func (p *process) printed(t *testing.T, text string) (all string) {
	t.Helper()
	eventually(t, "it prints "+text, func() bool {
		p.mu.Lock()
		defer p.mu.Unlock()
		all = p.output.String()
		return strings.Contains(all, text)
	})
	return all
}
