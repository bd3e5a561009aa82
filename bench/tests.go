package main

import (
	"context"
	"time"
)

// test fills in some rows of the table.
type test struct {
	name string
	run  func(*trial, context.Context) (figures, error)
}

var allTests = []test{
	{"start", (*trial).idle},
	{"first", (*trial).oneStream},
	{"200", (*trial).streams200},
	{"500", (*trial).streams500},
	{"unpaced", (*trial).unpaced},
	{historyTest, (*trial).history},
	{"recall", (*trial).recall},
	{"pdf", (*trial).besidePDF},
	{slowTest, (*trial).knowledge},
}

// slowTest takes minutes, and runs only when -tests names it.
const slowTest = "search"

// measures reports whether a test has anything to tell of a target.
func (t test) measures(target string) bool {
	switch t.name {
	case historyTest, "pdf":
		return target != baseline // which stores nothing
	case "recall", slowTest:
		return target == "agui" // they use neither way of chatting
	}
	return true
}

var (
	shortAnswer   = answer{deltas: 3, rate: 50}
	pacedAnswer   = answer{deltas: 200, rate: 50}
	unpacedAnswer = answer{deltas: 50}
)

const (
	idleFor      = 2 * time.Second
	warmupTurns  = 30
	unpacedUsers = 50
)

func (t *trial) idle(context.Context) (figures, error) {
	time.Sleep(idleFor)
	used, err := t.server.usage()
	return figures{startTime: ms(t.server.started), idleMemory: used.memory}, err
}

// oneStream is one user starting conversations on a warm, quiet server.
func (t *trial) oneStream(ctx context.Context) (figures, error) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	s, err := t.login(ctx, t.server.user("first"))
	if err != nil {
		return nil, err
	}
	var firsts durations
	for i := range warmupTurns + t.samples {
		turn := takeTurn(ctx, s, shortAnswer)
		if turn.err != nil {
			return nil, turn.err
		}
		if i >= warmupTurns {
			firsts = append(firsts, turn.first)
		}
	}
	return figures{firstAlone: firsts.percentile(50)}, nil
}

func (t *trial) streams200(ctx context.Context) (figures, error) {
	l, err := t.load(ctx, 200, pacedAnswer)
	return figures{
		failed200: l.failed, cpu200: l.cpuPerTurn, first200: l.firsts.percentile(50),
		delay200: l.delays.percentile(50), slowDelay200: l.delays.percentile(99),
	}, err
}

func (t *trial) streams500(ctx context.Context) (figures, error) {
	l, err := t.load(ctx, 500, pacedAnswer)
	return figures{
		failed500: l.failed, cpu500: l.cpuPerTurn, first500: l.firsts.percentile(50),
		slowFirst500: l.firsts.percentile(99), memory500: l.memory,
	}, err
}

func (t *trial) unpaced(ctx context.Context) (figures, error) {
	l, err := t.load(ctx, unpacedUsers, unpacedAnswer)
	return figures{failedUnpaced: l.failed, turnRate: l.turnsPerSecond}, err
}
