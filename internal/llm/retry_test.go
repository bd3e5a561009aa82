package llm

import (
	"errors"
	"fmt"
	"testing"
	"testing/synctest"
	"time"
)

func TestTryBacksOffObeysRetryAfterAndFallsBack(t *testing.T) {
	for name, c := range map[string]struct {
		failure     error
		tries       string
		least, most time.Duration
	}{
		"passing":         {&Error{Retry: true}, "[a a a b]", 2 * time.Second, 3 * time.Second},
		"told to wait":    {&Error{Retry: true, RetryAfter: 10 * time.Second}, "[a a a b]", 20 * time.Second, 20 * time.Second},
		"told to go away": {&Error{Retry: true, RetryAfter: time.Hour}, "[a b]", 0, 0},
		"lasting":         {&Error{}, "[a b]", 0, 0},
		"ours":            {errors.New("not the provider's"), "[a]", 0, 0},
	} {
		synctest.Test(t, func(t *testing.T) {
			var tries []string
			start := time.Now()
			err := Try(t.Context(), []Target{{Ref: "a"}, {Ref: "b"}}, func(target Target) error {
				if tries = append(tries, target.Ref); target.Ref == "a" {
					return c.failure
				}
				return nil
			}, func(_, _ Target, _ *Error) {})
			if waited := time.Since(start); fmt.Sprint(tries) != c.tries || waited < c.least || waited > c.most || (err != nil) != (name == "ours") {
				t.Errorf("%s: tried %v over %s, and gave %v", name, tries, waited, err)
			}
		})
	}
}
