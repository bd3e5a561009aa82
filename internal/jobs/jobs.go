// Package jobs runs background work, one goroutine at a time for each key.
package jobs

import "sync"

// Runner holds the jobs that are under way. Its zero value is ready to use.
type Runner struct {
	mu     sync.Mutex
	next   map[string]func() // by the key of each running job: what was asked for since, if anything
	closed bool
	wg     sync.WaitGroup
}

// Go runs job, or if one of that key is running, runs it once that has ended.
// Of several that wait, only the last is run. After Close it does nothing.
func (r *Runner) Go(key string, job func()) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if _, running := r.next[key]; running {
		r.next[key] = job
		return
	}
	if r.closed {
		return
	}
	if r.next == nil {
		r.next = map[string]func(){}
	}
	r.next[key] = nil
	r.wg.Go(func() {
		for ; job != nil; job = r.take(key) {
			job()
		}
	})
}

func (r *Runner) take(key string) func() {
	r.mu.Lock()
	defer r.mu.Unlock()
	job := r.next[key]
	if job == nil || r.closed {
		delete(r.next, key)
		return nil
	}
	r.next[key] = nil
	return job
}

// Close starts nothing more, and waits for what has started.
func (r *Runner) Close() {
	r.mu.Lock()
	r.closed = true
	r.mu.Unlock()
	r.wg.Wait()
}
