package transfer

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"sync"
	"time"

	"github.com/parley-chat/parley/internal/fault"
)

const (
	maxProblems = 1000
	reportEvery = 500 * time.Millisecond // and at each hundredth
)

// ImportResult is what became of an export.
type ImportResult struct {
	Imported int             `json:"imported" doc:"Conversations that are new or got new messages."`
	Skipped  int             `json:"skipped" doc:"Conversations with nothing new in them."`
	Problems []ImportProblem `json:"problems"`
}

// ImportProblem is a conversation, or a file, that did not come in whole.
type ImportProblem struct {
	Name  string `json:"name"`
	Cause string `json:"cause"`
}

// ImportProgress says how far an import has come.
type ImportProgress struct {
	Read     int64 `json:"read" doc:"Bytes of JSON, of total."`
	Total    int64 `json:"total"`
	Imported int   `json:"imported"`
	Skipped  int   `json:"skipped"`
}

// tally keeps an import's counts.
type tally struct {
	// These belong to the goroutine that reads.
	report        func(ImportProgress)
	passed, total int64
	last          ImportProgress
	reportedAt    time.Time

	mu       sync.Mutex
	counts   ImportResult
	unlisted int
}

func newTally(sources []source, report func(ImportProgress)) *tally {
	t := &tally{report: report}
	for _, from := range sources {
		t.total += from.size
	}
	return t
}

func (t *tally) pass(from source) { t.passed += from.size }

// advance notes how much of the present file has been read.
func (t *tally) advance(read int64) {
	if read += t.passed; read-t.last.Read < t.total/100 && time.Since(t.reportedAt) < reportEvery {
		return
	}
	t.mu.Lock()
	t.last, t.reportedAt = ImportProgress{read, t.total, t.counts.Imported, t.counts.Skipped}, time.Now()
	t.mu.Unlock()
	t.report(t.last)
}

func (t *tally) count(added bool) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if added {
		t.counts.Imported++
	} else {
		t.counts.Skipped++
	}
}

// excuse notes a refusal as a problem, so that the import goes on. Any other
// error, such as a full disk, would strike the next conversation too: it is returned.
func (t *tally) excuse(name string, err error) error {
	if _, refused := errors.AsType[*fault.Error](err); !refused {
		return err
	}
	t.note(name, err)
	return nil
}

func (t *tally) note(name string, cause error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if len(t.counts.Problems) < maxProblems {
		t.counts.Problems = append(t.counts.Problems, ImportProblem{name, cause.Error()})
	} else {
		t.unlisted++
	}
}

// result is for when all storing has ended.
func (t *tally) result() ImportResult {
	r := t.counts
	r.Problems = append([]ImportProblem{}, r.Problems...)
	slices.SortFunc(r.Problems, func(a, b ImportProblem) int {
		return cmp.Or(cmp.Compare(a.Name, b.Name), cmp.Compare(a.Cause, b.Cause))
	})
	if t.unlisted > 0 {
		r.Problems = append(r.Problems, ImportProblem{fmt.Sprintf("%d more", t.unlisted), "There are too many problems to list."})
	}
	return r
}
