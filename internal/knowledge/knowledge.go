// Package knowledge keeps collections: uploaded files and crawled pages, cut
// into passages that agents search and cite.
//
// Requests only leave work in the database: a queued or deleted document, a site
// that is due. Background jobs do it in short transactions, so a restart loses nothing.
package knowledge

import (
	"context"
	"log/slog"
	"sync"
	"time"

	"github.com/parley-chat/parley/internal/file"
	"github.com/parley-chat/parley/internal/jobs"
	"github.com/parley-chat/parley/internal/store"
	"github.com/parley-chat/parley/internal/web"
)

const retryAfter = time.Minute

// Models gives the server's embedding model.
type Models interface {
	Embedding() (ref string, embed func(context.Context, []string) ([][]float32, error), ok bool)
	OnEmbeddingChange(func())
}

// Service keeps collections.
type Service struct {
	store  *store.Store
	files  *file.Service
	web    *web.Service
	models Models

	life    context.Context
	stop    context.CancelFunc
	jobs    jobs.Runner
	purging sync.Mutex

	hasVectors bool // only the embedding job uses it

	mu        sync.Mutex
	timers    map[string]*time.Timer // by job
	noVectors string                 // why the database cannot hold any
	stalled   map[string]string      // by collection: why embedding it failed
}

// New makes the service.
func New(s *store.Store, files *file.Service, w *web.Service) *Service {
	life, stop := context.WithCancel(context.Background())
	return &Service{store: s, files: files, web: w, life: life, stop: stop, timers: map[string]*time.Timer{}, stalled: map[string]string{}}
}

// Start takes up the work that is left. It comes before any other call.
func (s *Service) Start(models Models) {
	s.models = models
	models.OnEmbeddingChange(s.wakeEmbedder)
	s.run("purge", s.resumePurge)
	s.wakeIndexer()
	s.wakeEmbedder()
	s.wakeCrawler()
}

// Close stops the background work.
func (s *Service) Close() {
	s.stop()
	s.jobs.Close()
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, timer := range s.timers {
		timer.Stop()
	}
}

func (s *Service) wakeIndexer()  { s.run("index", s.indexAll) }
func (s *Service) wakeEmbedder() { s.run("embed", s.embedAll) }
func (s *Service) wakeCrawler()  { s.run("schedule", s.crawlDue) }

// run does a job in the background, and again later if it fails.
func (s *Service) run(name string, job func(context.Context) error) {
	s.jobs.Go(name, func() {
		if err := jobs.Guard(func() error { return job(s.life) }); err != nil && s.life.Err() == nil {
			slog.Warn("work on collections failed, and will be tried again", "job", name, "error", err)
			s.runAfter(retryAfter, name, job)
		}
	})
}

func (s *Service) runAfter(wait time.Duration, name string, job func(context.Context) error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if timer := s.timers[name]; timer != nil {
		timer.Stop()
	}
	s.timers[name] = time.AfterFunc(wait, func() { s.run(name, job) })
}

// drain repeats a small deletion until it deletes nothing, so that other writers get their turns.
func (s *Service) drain(ctx context.Context, some func(*store.Tx) (int64, error)) (err error) {
	for deleted := int64(1); deleted > 0 && err == nil; {
		err = s.store.Write(ctx, func(tx *store.Tx) (err error) {
			deleted, err = some(tx)
			return err
		})
	}
	return err
}
