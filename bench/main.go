// Bench measures what Parley adds between a model and its users, beside a relay
// that adds as little as a Go server can. Run it with `make bench`.
//
// It starts the model and each server itself, on loopback. It needs Linux,
// since it reads CPU time and memory from /proc.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"maps"
	"os"
	"os/signal"
	"slices"
	"strings"
	"syscall"
	"time"
)

const runLimit = 20 * time.Minute

// bench holds the settings of one run.
type bench struct {
	parley   string // the binary
	model    string // the mock's URL
	samples  int
	duration time.Duration
}

func main() {
	if err := run(); err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
}

func run() error {
	var b bench
	tests, targets := allTests, allTargets
	flag.StringVar(&b.parley, "parley", "bin/parley", "the `binary` to measure")
	flag.IntVar(&b.samples, "samples", 300, "turns to take with one stream")
	flag.DurationVar(&b.duration, "for", 12*time.Second, "how long users keep starting turns, under load")
	pick(&tests, "tests", func(t test) string { return t.name })
	pick(&targets, "targets", func(t target) string { return t.name })
	tests = slices.DeleteFunc(slices.Clone(tests), func(t test) bool { return t.name == slowTest })
	flag.Parse()
	if flag.NArg() > 0 {
		return serveRole(flag.Args())
	}

	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	ctx, cancel := context.WithTimeout(ctx, runLimit)
	defer cancel()
	mock, err := startRole(ctx, "mock")
	if err != nil {
		return err
	}
	defer mock.stop()
	b.model = mock.url

	results := map[string]figures{}
	for _, target := range targets {
		results[target.name] = figures{}
	}
	// A test's targets follow one another, so that they meet the same noise.
	for _, test := range tests {
		for _, target := range targets {
			if !test.measures(target.name) {
				continue
			}
			fmt.Fprintf(os.Stderr, "%s: %s\n", test.name, target.name)
			measured, err := b.measure(ctx, test, target)
			if err := errors.Join(err, context.Cause(ctx)); err != nil {
				return fmt.Errorf("%s: %s: %w", test.name, target.name, err)
			}
			maps.Copy(results[target.name], measured)
		}
	}
	return printTable(os.Stdout, targets, results)
}

// measure gives each test a new server, so that none inherits another's memory or data.
func (b *bench) measure(ctx context.Context, test test, target target) (figures, error) {
	s, err := target.start(b, ctx)
	if err != nil {
		return nil, err
	}
	defer s.stop()
	return test.run(&trial{b, s, target.login}, ctx)
}

// pick defines a flag that narrows list to the items that it names.
func pick[T any](list *[]T, flagName string, name func(T) string) {
	all := *list
	var names []string
	for _, item := range all {
		names = append(names, name(item))
	}
	flag.Func(flagName, "run only these, from the `list` "+strings.Join(names, ","), func(wanted string) error {
		*list = nil
		for one := range strings.SplitSeq(wanted, ",") {
			i := slices.Index(names, one)
			if i < 0 {
				return fmt.Errorf("there is no %q", one)
			}
			*list = append(*list, all[i])
		}
		return nil
	})
}
