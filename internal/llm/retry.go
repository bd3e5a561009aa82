package llm

import (
	"context"
	"errors"
	"math/rand/v2"
	"time"
)

const (
	triesPerModel = 3
	firstBackoff  = 400 * time.Millisecond
	longestWait   = 30 * time.Second // a provider that asks for more is passed over
)

// Target is a model together with the connection that reaches it.
type Target struct {
	Ref      string // provider/model
	Model    Model
	Provider Provider
	Searcher Searcher // nil if the provider has no search
}

// Try calls attempt until it succeeds: again with backoff while the failure
// may pass, and then with the next target. Before each new attempt it reports
// what failed and what comes next. Only a provider's *Error leads to another.
func Try(ctx context.Context, targets []Target, attempt func(Target) error, report func(failed, next Target, cause *Error)) error {
	for i, tries := 0, 1; ; {
		err := attempt(targets[i])
		cause, fromProvider := errors.AsType[*Error](err)
		if !fromProvider || ctx.Err() != nil {
			return err
		}
		if cause.Retry && tries < triesPerModel && cause.RetryAfter <= longestWait {
			report(targets[i], targets[i], cause)
			backoff := firstBackoff << (2 * (tries - 1))
			select {
			case <-time.After(max(cause.RetryAfter, backoff+rand.N(backoff/2))):
			case <-ctx.Done():
				return ctx.Err()
			}
			tries++
			continue
		}
		if i+1 == len(targets) {
			return err
		}
		report(targets[i], targets[i+1], cause)
		i, tries = i+1, 1
	}
}
