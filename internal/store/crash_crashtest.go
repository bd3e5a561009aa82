//go:build crashtest

package store

import (
	"os"
	"strconv"
	"sync/atomic"
)

var (
	boundaries atomic.Int64
	crashAt, _ = strconv.ParseInt(os.Getenv("PARLEY_CRASH_AT"), 10, 64)
)

func commitBoundary() {
	if boundaries.Add(1) != crashAt {
		return
	}
	if self, err := os.FindProcess(os.Getpid()); err == nil && self.Kill() == nil {
		select {}
	}
}
