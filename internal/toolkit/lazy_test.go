package toolkit

import (
	"context"
	"errors"
	"testing"
	"testing/synctest"
	"time"

	"github.com/parley-chat/parley/internal/tool"
)

func TestOnlyOneTurnWaitsForADocumentThatHangs(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		loads := 0
		l := newLazy(func(context.Context) (tool.List, error) {
			if loads++; loads == 1 {
				time.Sleep(time.Minute)
				return nil, errors.New("no answer")
			}
			return tool.List{{Name: "found"}}, nil
		})
		defer l.close()
		start := time.Now()
		for range 3 {
			if _, err := l.Tools(t.Context()); err == nil || time.Since(start) != patience {
				t.Fatalf("got %v after %s", err, time.Since(start))
			}
		}
		time.Sleep(time.Minute + retryAfter)
		_, _ = l.Tools(t.Context()) // starts the next attempt
		synctest.Wait()
		if tools, err := l.Tools(t.Context()); len(tools) != 1 || err != nil || loads != 2 {
			t.Errorf("got %v, %v after %d loads", tools, err, loads)
		}
	})
}
