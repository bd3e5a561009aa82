package mcp

import (
	"context"
	"io"
	"net"
	"net/http"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"
)

// Fault P7. The connection is a pipe, so that the clock can be a fake one and the waits exact.
func TestAServerThatAcceptsAndNeverAnswersCostsOneWait(t *testing.T) {
	for timeout, want := range map[time.Duration]time.Duration{0: patience, time.Second: time.Second} {
		synctest.Test(t, func(t *testing.T) {
			var attempts atomic.Int32
			accept := func(context.Context, string, string) (net.Conn, error) {
				attempts.Add(1)
				near, far := net.Pipe()
				go func() { _, _ = io.Copy(io.Discard, far) }()
				return near, nil
			}
			k := connect(t, Server{URL: "http://127.0.0.1/", Client: &http.Client{Transport: &http.Transport{DialContext: accept}}, Timeout: timeout})
			turn := func() time.Duration {
				start := time.Now()
				if _, err := k.Tools(t.Context()); err == nil || !strings.Contains(err.Error(), "has not answered") {
					t.Fatalf("got %v", err)
				}
				return time.Since(start)
			}
			if waited := turn(); waited != want {
				t.Errorf("the first turn waited %s", waited)
			}
			before := attempts.Load()
			for range 20 {
				if waited := turn(); waited != 0 {
					t.Fatalf("a later turn waited %s", waited)
				}
				time.Sleep(connectLimit / 4)
			}
			if attempts.Load() == before {
				t.Error("it has stopped trying")
			}
		})
	}
}
