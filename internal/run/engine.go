// Package run makes answers durable. A run is a row that moves between four
// states, each move in one transaction on its conversation:
//
//	         (new)  -> queued   a message is sent, or taken from the queue
//	queued, running -> running  a worker claims it and raises its epoch
//	        running -> waiting  every call that is left waits for a person
//	        running -> queued   the server shuts down
//	        waiting -> queued   a pause is answered or withdrawn, or Stop is pressed
//	        running -> ended    it completed, failed or was stopped
//	          ended -> queued   Retry or Continue
//
// Only the worker that holds the current epoch writes the answer. Everyone
// else leaves a note (a queued message, an answer to a pause, the stop flag)
// and wakes the run.
package run

import (
	"context"
	"errors"
	"log/slog"
	"sync"
	"time"

	"github.com/parley-chat/parley/internal/agent"
	"github.com/parley-chat/parley/internal/chat"
	"github.com/parley-chat/parley/internal/jobs"
	"github.com/parley-chat/parley/internal/live"
	"github.com/parley-chat/parley/internal/store"
)

const (
	queued  = "queued"
	running = "running"
	waiting = "waiting"
	ended   = "ended"
)

const sweepEvery = 5 * time.Second

var (
	errStopped  = errors.New("the run was stopped")
	errShutdown = errors.New("the server is shutting down")
	errStale    = errors.New("another worker has the run")
)

// Agents makes ready the agent that a request names, with a user's rights.
type Agents interface {
	Prepare(ctx context.Context, userID string, req Request) (*agent.Agent, error)
}

// Engine advances runs.
type Engine struct {
	// Rested, if set before Start, is called when a run has ended or begun to wait.
	Rested func(chat.Conversation)

	store   *store.Store
	bus     live.Bus
	agents  Agents
	jobs    jobs.Runner
	workers sync.Map // *worker by conversation id

	// A shutdown ends model calls at once, and tools and writes only if they outlast it.
	thinking, working         context.Context
	stopThinking, stopWorking context.CancelCauseFunc
}

// New makes an engine. The store must be this process's alone (see store.Exclusive).
func New(s *store.Store, bus live.Bus, agents Agents) *Engine {
	e := &Engine{store: s, bus: bus, agents: agents}
	e.working, e.stopWorking = context.WithCancelCause(context.Background())
	e.thinking, e.stopThinking = context.WithCancelCause(e.working)
	return e
}

// Start takes up the runs that an earlier process left unfinished, and keeps
// looking for any whose wake-up or Stop got lost.
func (e *Engine) Start() {
	context.AfterFunc(e.working, e.bus.Subscribe(live.Workers, func(event *chat.Event) {
		switch w := e.worker(event.ConversationID); {
		case w == nil || w.runID != event.RunID:
		case event.Type == chat.StopEvent:
			w.stop(errStopped)
		default:
			w.nudges.signal()
		}
	}))
	go func() {
		for {
			e.sweep()
			select {
			case <-time.After(sweepEvery):
			case <-e.thinking.Done():
				return
			}
		}
	}()
}

// wake gives a run a goroutine, and never two at once. So when a worker finds a
// run marked as running, the one that marked it is gone. After a shutdown the
// run stays queued for the next start.
func (e *Engine) wake(runID string) { e.jobs.Go(runID, func() { e.Advance(runID) }) }

func (e *Engine) sweep() {
	runs, err := e.store.UnfinishedRuns(e.thinking)
	if err != nil && e.thinking.Err() == nil {
		slog.Error("look for unfinished runs", "error", err)
	}
	for _, r := range runs {
		if w := e.worker(r.ConversationID); w == nil || w.runID != r.ID {
			e.wake(r.ID)
		} else if r.Stop {
			w.stop(errStopped)
		}
	}
}

// Shutdown hands every run back to the queue, with all that it has. Tools that
// are running may finish until ctx ends.
func (e *Engine) Shutdown(ctx context.Context) {
	e.stopThinking(errShutdown)
	defer context.AfterFunc(ctx, func() { e.stopWorking(errShutdown) })()
	e.jobs.Close()
	e.stopWorking(errShutdown)
}

// Unstored gives the edits to a conversation that were published and are not
// stored yet. A reader that subscribes, calls this and then reads the database
// misses nothing.
func (e *Engine) Unstored(conversationID string) []chat.Edit {
	if w := e.worker(conversationID); w != nil {
		return w.unstoredEdits()
	}
	return nil
}

func (e *Engine) worker(conversationID string) *worker {
	found, _ := e.workers.Load(conversationID)
	w, _ := found.(*worker)
	return w
}

// persist repeats fn while the database is unavailable, so that a worker keeps
// the results that it holds through a full disk.
func (e *Engine) persist(fn func(context.Context) error) error {
	for pause := 100 * time.Millisecond; ; pause = min(2*pause, 2*time.Second) {
		err := fn(context.Background())
		if !store.Unavailable(err) {
			return err
		}
		slog.Warn("the database is unavailable; trying again", "error", err)
		select {
		case <-time.After(pause):
		case <-e.working.Done():
			return errShutdown
		}
	}
}
