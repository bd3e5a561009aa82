package store

import (
	"context"
	"errors"

	"github.com/parley-chat/parley/internal/jobs"
	"github.com/parley-chat/parley/internal/store/db"
)

const maxBatch = 256

var errClosed = errors.New("the database is closed")

// writer is SQLite's group commit. Transactions that arrive while one commit
// is on its way to disk share the next, each in a savepoint of its own.
type writer struct {
	conn    *prepared
	jobs    chan *job
	closing chan struct{}
	closed  chan struct{}
}

type job struct {
	fn   func(db.DBTX) error
	err  error
	done chan struct{}
}

func startWriter(conn *prepared) *writer {
	w := &writer{conn: conn, jobs: make(chan *job), closing: make(chan struct{}), closed: make(chan struct{})}
	go w.loop()
	return w
}

func (w *writer) stop() {
	close(w.closing)
	<-w.closed
}

// do always waits for a job that was taken, so that its caller knows the outcome.
func (w *writer) do(ctx context.Context, fn func(db.DBTX) error) error {
	j := &job{fn: fn, done: make(chan struct{})}
	select {
	case w.jobs <- j:
		<-j.done
		return j.err
	case <-w.closing:
		return errClosed
	case <-ctx.Done():
		return ctx.Err()
	}
}

func (w *writer) loop() {
	defer close(w.closed)
	for {
		select {
		case <-w.closing:
			return
		case first := <-w.jobs:
			batch := w.gather(first)
			err := w.commit(batch)
			if err != nil {
				_ = w.conn.exec("ROLLBACK") // fails only if SQLite has already rolled back
			}
			for _, j := range batch {
				if err != nil {
					j.err = err
				}
				close(j.done)
			}
		}
	}
}

func (w *writer) gather(first *job) []*job {
	batch := []*job{first}
	for len(batch) < maxBatch {
		select {
		case j := <-w.jobs:
			batch = append(batch, j)
		default:
			return batch
		}
	}
	return batch
}

// commit returns an error if the whole batch is lost.
func (w *writer) commit(batch []*job) error {
	if err := w.conn.exec("BEGIN IMMEDIATE"); err != nil {
		return err
	}
	if len(batch) == 1 {
		if err := w.run(batch[0]); err != nil {
			return err
		}
		return w.conn.exec("COMMIT")
	}
	for _, j := range batch {
		if err := w.conn.exec("SAVEPOINT job"); err != nil {
			return err
		}
		if j.err = w.run(j); Unavailable(j.err) {
			return j.err
		}
		if j.err != nil {
			if err := w.conn.exec("ROLLBACK TO job"); err != nil {
				return err
			}
		}
		if err := w.conn.exec("RELEASE job"); err != nil {
			return err
		}
	}
	return w.conn.exec("COMMIT")
}

func (w *writer) run(j *job) error {
	return jobs.Guard(func() error { return j.fn(w.conn) })
}
