package extract

import (
	"bytes"
	"context"
	"encoding/gob"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"os"
	"os/exec"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"time"

	"github.com/adrg/xdg"

	"github.com/parley-chat/parley/internal/chat"
	"github.com/parley-chat/parley/internal/fault"
)

const (
	timeLimit = 3 * time.Minute

	// A process with the first of these in its environment is a child.
	extensionVariable = "PARLEY_EXTRACT_EXTENSION"
	addressVariable   = "PARLEY_EXTRACT_ADDRESS"

	// The runtime itself exits with 2.
	exitNoMemory = 3
	exitNoTime   = 4
)

var (
	running     = make(chan struct{}, min(max(runtime.NumCPU()/2, 2), 4))
	memoryLimit = 1 << 30
)

// outcome is what a child writes.
type outcome struct {
	Document Document
	Refusal  *fault.Error
}

// inChild starts this same program again, and has it read content.
func inChild(ctx context.Context, s source, content io.Reader) (Document, error) {
	select {
	case running <- struct{}{}:
		defer func() { <-running }()
	case <-ctx.Done():
		return Document{}, ctx.Err()
	}
	self, err := executable()
	if err != nil {
		return Document{}, err
	}
	var stdout, stderr bytes.Buffer
	child := exec.CommandContext(ctx, self)
	child.Stdin, child.Stdout, child.Stderr = io.LimitReader(content, maxFileBytes+1), &stdout, &stderr
	// It gets none of the server's environment, which may hold keys.
	child.Env = []string{extensionVariable + "=" + s.extension, addressVariable + "=" + s.address,
		"XDG_CACHE_HOME=" + xdg.CacheHome, "TMPDIR=" + os.TempDir(),
		"GOMAXPROCS=2", fmt.Sprint("GOMEMLIMIT=", memoryLimit/4*3), "GORACE=atexit_sleep_ms=0"}
	err = child.Run()
	exit, exited := errors.AsType[*exec.ExitError](err)
	switch {
	case ctx.Err() != nil:
		return Document{}, ctx.Err()
	case exited && exit.ExitCode() == exitNoMemory:
		return Document{}, tooLarge("Reading this file takes more than %d MB of memory, which is the limit. Split it.", memoryLimit>>20)
	case exited && exit.ExitCode() == exitNoTime:
		return Document{}, tooLarge("Reading this file takes more than %.0f minutes, which is the limit. Split it.", timeLimit.Minutes())
	case exited:
		slog.Warn("a document's reader failed", "type", s.extension, "error", err, "output", chat.Clip(stderr.String(), 2000))
		return Document{}, fault.Invalid("", "The reader failed on this file, which may be damaged.")
	case err != nil:
		return Document{}, fmt.Errorf("read a document: %w", err)
	}
	var result outcome
	if err := gob.NewDecoder(&stdout).Decode(&result); err != nil {
		return Document{}, fmt.Errorf("read a document: %w", err)
	}
	if result.Refusal != nil {
		return Document{}, result.Refusal
	}
	return result.Document, nil
}

func executable() (string, error) {
	if runtime.GOOS == "linux" {
		return "/proc/self/exe", nil // still this program after an upgrade has replaced its file
	}
	return os.Executable()
}

// The child takes over here rather than in main, so that a test binary can be one too.
func init() {
	extension, isChild := os.LookupEnv(extensionVariable)
	if !isChild {
		return
	}
	if err := serve(source{extension: extension, address: os.Getenv(addressVariable)}); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
	os.Exit(0)
}

func serve(s source) (err error) {
	yield()
	go watch(os.Getppid())
	if s.data, err = io.ReadAll(os.Stdin); err != nil {
		return err
	}
	var result outcome
	if result.Document, err = convert(s); err != nil && !errors.As(err, &result.Refusal) {
		return err
	}
	return gob.NewEncoder(os.Stdout).Encode(result)
}

// watch ends the child at its limits, or with its parent. Every reader's memory,
// pdfium's too, is in Go's heap, so this needs no rlimit and works on any system.
func watch(parent int) {
	limit := uint64(debug.SetMemoryLimit(-1)) / 3 * 4 // the collector aims below it
	start := time.Now()
	memory := []metrics.Sample{{Name: "/memory/classes/total:bytes"}, {Name: "/memory/classes/heap/released:bytes"}}
	for range time.Tick(20 * time.Millisecond) {
		if metrics.Read(memory); memory[0].Value.Uint64()-memory[1].Value.Uint64() > limit {
			os.Exit(exitNoMemory)
		}
		if time.Since(start) > timeLimit || os.Getppid() != parent {
			os.Exit(exitNoTime)
		}
	}
}
