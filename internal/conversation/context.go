package conversation

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/parley-chat/parley/internal/access"
	"github.com/parley-chat/parley/internal/agent"
	"github.com/parley-chat/parley/internal/fault"
	"github.com/parley-chat/parley/internal/llm"
	"github.com/parley-chat/parley/internal/run"
	"github.com/parley-chat/parley/internal/store"
	"github.com/parley-chat/parley/internal/store/db"
)

const (
	toolkitWait  = 500 * time.Millisecond // the meter does without a toolkit that is slower
	summaryLimit = 10 * time.Minute
)

// gauge is what a conversation's next request would carry.
type gauge struct {
	agent.Meter
	row    db.Conversation
	past   *agent.Past
	models []llm.Target
}

func (s *Service) gauge(ctx context.Context, id string) (g gauge, err error) {
	if g.row, err = s.store.Conversation(ctx, id); err != nil {
		return g, store.OrNotFound(err, "conversation")
	}
	a, err := s.catalog.AgentOf(ctx, store.Conversation(g.row))
	if err != nil {
		return g, err
	}
	boundary := run.Boundary(g.row, a.Models[0].Model.ContextWindow)
	if g.past, err = run.LoadPast(ctx, s.store.Queries, g.row, boundary, g.row.LeafDepth); err != nil {
		return g, err
	}
	ctx, cancel := context.WithTimeout(ctx, toolkitWait)
	defer cancel()
	g.Meter, g.models = a.Measure(ctx, a.Models[0], g.past), a.Models
	return g, nil
}

// Meter says how full the model's context is.
func (s *Service) Meter(ctx context.Context, actor access.Actor, id string) (agent.Meter, error) {
	if _, err := s.find(ctx, actor, id); err != nil {
		return agent.Meter{}, err
	}
	g, err := s.gauge(ctx, id)
	return g.Meter, err
}

// Optimize makes room now. With summaries on, it starts one of all but the
// recent messages; otherwise it trims to half, by the conversation's strategy.
// It reports whether there was anything to do.
func (s *Service) Optimize(ctx context.Context, actor access.Actor, id string) (changed bool, err error) {
	if _, err := s.find(ctx, actor, id); err != nil {
		return false, err
	}
	g, err := s.gauge(ctx, id)
	if err != nil {
		return false, err
	}
	now, err := s.change(ctx, actor, id, func(c *run.Change) error {
		if c.Row.Status.Busy() || c.Row.LeafID != g.row.LeafID {
			return run.ErrBusy
		}
		if g.past.Budget.Summaries {
			changed = g.past.Recent() > 0
			c.Row.Summarizing = c.Row.Summarizing || changed
			return nil
		}
		to := g.past.Shrink(min(g.Messages+g.Kept, g.Budget)/2, g.Window)
		changed = to != g.past.Boundary
		c.SetBoundary(to)
		return nil
	})
	if err == nil && now.Summarizing {
		s.rested(now)
	}
	return changed, err
}

// summarize writes a summary if one was asked for or is due. The next message
// does not wait for it: that is answered with the context as it was.
func (s *Service) summarize(ctx context.Context, id string) error {
	g, err := s.gauge(ctx, id)
	var n int
	if err == nil {
		n = g.past.Recent()
		// Instructions and tools alone may be past the trigger, and that must not cost a summary every turn.
		due := float64(g.Used) >= g.past.Budget.SummarizeAt()*float64(g.Budget) && g.past.Old() >= g.Budget/10 ||
			len(g.past.Messages) > agent.MaxHistory*3/4
		if !g.row.Summarizing && (!due || n == 0) {
			return nil
		}
	}
	var text string
	if err == nil && n > 0 {
		if text, err = s.writeSummary(ctx, g, n); ctx.Err() != nil {
			return ctx.Err()
		}
	}
	_, fromProvider := errors.AsType[*llm.Error](err)
	if _, refusal := errors.AsType[*fault.Error](err); err != nil && !refusal && !fromProvider {
		s.report("write a summary", err)
		err = errors.New("it took too long, or something went wrong inside Parley")
	}

	_, failed := s.engine.Change(ctx, id, func(c *run.Change) error {
		if c.Row.Summarizing, c.Row.SummaryError = false, ""; err != nil && c.Row.ID != "" {
			c.Row.SummaryError = err.Error()
		}
		if text == "" || err != nil {
			return nil
		}
		through := g.past.Messages[n-1]
		if _, err := c.Message(ctx, id, through.ID); err != nil {
			return ignoreMissing(err) // the conversation was cleared meanwhile
		}
		c.Reshape()
		return c.SaveSummary(ctx, db.SaveSummaryParams{MessageID: through.ID, ConversationID: id, Depth: through.Depth, Text: text})
	})
	return failed
}

func (s *Service) writeSummary(ctx context.Context, g gauge, n int) (string, error) {
	_, err := s.engine.Change(ctx, g.row.ID, func(c *run.Change) error {
		c.Row.Summarizing = c.Row.ID != ""
		return nil
	})
	if err != nil {
		return "", err
	}
	// Turns that were trimmed before a summary could be written belong in it too.
	through := g.past.Messages[n-1].Depth
	whole, err := run.LoadPast(ctx, s.store.Queries, g.row, agent.Boundary{}, through)
	if err != nil {
		return "", err
	}
	ctx, cancel := context.WithTimeout(ctx, summaryLimit)
	defer cancel()
	text, err := agent.Summarize(ctx, g.models, whole, g.Budget)
	if len(whole.Messages) > agent.MaxHistory {
		text = fmt.Sprintf("[There were too many messages to read. Those before number %d may be missing here.]\n\n%s", whole.Messages[0].Depth, text)
	}
	return text, err
}

func ignoreMissing(err error) error {
	if store.Missing(err) {
		return nil
	}
	return err
}
