package main

import (
	"context"
	"fmt"
	"os"
	"slices"
	"sync"
	"time"
)

const (
	maxUserTurns = 5000
	drainLimit   = 45 * time.Second // for turns still running when the time is up
)

// trial is one test of one target.
type trial struct {
	*bench
	server *server
	login  login
}

// loaded is how a server did under load.
type loaded struct {
	firsts, delays                             durations
	failed, turnsPerSecond, cpuPerTurn, memory float64
}

// load has n users ask for answer a, over and over.
func (t *trial) load(ctx context.Context, n int, a answer) (l loaded, err error) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	users := make([]session, n)
	for i := range users {
		if users[i], err = t.login(ctx, t.server.user(fmt.Sprint("user", i))); err != nil {
			return l, err
		}
	}
	before, err := t.server.usage()
	if err != nil {
		return l, err
	}
	start := time.Now()
	turns := t.drive(ctx, users, a)
	took := time.Since(start)
	after, err := t.server.usage()

	for _, turn := range turns {
		if turn.err == nil {
			l.firsts, l.delays = append(l.firsts, turn.first), append(l.delays, turn.delays...)
		} else if l.failed++; l.failed == 1 {
			fmt.Fprintln(os.Stderr, "a turn failed:", turn.err)
		}
	}
	done := float64(len(l.firsts))
	l.turnsPerSecond, l.cpuPerTurn, l.memory = done/took.Seconds(), ms(after.cpu-before.cpu)/done, after.highest
	return l, err
}

// drive has each user start one conversation after another, until the time is
// up or one of that user's turns fails. Their starts are spread over the length
// of one answer, so that they arrive evenly instead of in step.
func (t *trial) drive(ctx context.Context, users []session, a answer) []turn {
	end := time.Now().Add(max(t.duration, a.due(a.deltas)))
	ctx, cancel := context.WithDeadline(ctx, end.Add(drainLimit))
	defer cancel()
	turns := make([][]turn, len(users))
	var wg sync.WaitGroup
	for i, s := range users {
		wg.Go(func() {
			time.Sleep(a.due(a.deltas) * time.Duration(i) / time.Duration(len(users)))
			for range maxUserTurns {
				turn := takeTurn(ctx, s, a)
				turns[i] = append(turns[i], turn)
				if turn.err != nil || time.Now().After(end) {
					return
				}
			}
		})
	}
	wg.Wait()
	return slices.Concat(turns...)
}
