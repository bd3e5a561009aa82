package run

import "sync"

// dispatcher gives each woken run a goroutine, and never two at once. So when
// a worker finds a run marked as running, the one that marked it is gone.
type dispatcher struct {
	advance func(runID string)

	mu     sync.Mutex
	again  map[string]bool // the runs that have a goroutine, and whether they were woken since
	closed bool
	wg     sync.WaitGroup
}

func newDispatcher(advance func(string)) *dispatcher {
	return &dispatcher{advance: advance, again: map[string]bool{}}
}

func (d *dispatcher) wake(runID string) {
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.closed {
		return // it stays queued for the next start
	}
	_, active := d.again[runID]
	d.again[runID] = active
	if !active {
		d.wg.Go(func() {
			for d.advance(runID); d.wokenSince(runID); {
				d.advance(runID)
			}
		})
	}
}

func (d *dispatcher) wokenSince(runID string) bool {
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.again[runID] && !d.closed {
		d.again[runID] = false
		return true
	}
	delete(d.again, runID)
	return false
}

// close starts nothing more, and waits for what has started.
func (d *dispatcher) close() {
	d.mu.Lock()
	d.closed = true
	d.mu.Unlock()
	d.wg.Wait()
}
