package web

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"time"

	"github.com/parley-chat/parley/internal/access"
	"github.com/parley-chat/parley/internal/chat"
	"github.com/parley-chat/parley/internal/config"
	"github.com/parley-chat/parley/internal/fault"
	"github.com/parley-chat/parley/internal/llm"
)

const (
	maxResults   = 8
	titleBytes   = 200
	summaryBytes = 600
	searchLimit  = 2 * time.Minute // a model that searches also thinks
)

// canSearch reports whether there is a search for a chat with this model.
func canSearch(s config.Search, model llm.Target) bool {
	_, named := engines[s.Engine]
	return named || s.Engine == config.SearchByProvider && model.Searcher != nil
}

// find searches. Only a model's provider gives a summary.
func (w *Service) find(ctx context.Context, s config.Search, model llm.Target, query string) (pages []chat.Source, summary string, err error) {
	if !canSearch(s, model) {
		return nil, "", fault.Invalid("", "No web search is set up for this model. An admin can choose a search service in Settings.")
	}
	limited, cancel := context.WithTimeout(ctx, searchLimit)
	defer cancel()
	if engine, ok := engines[s.Engine]; ok {
		pages, err = engine.search(limited, s, query)
	} else {
		pages, summary, err = model.Searcher.Search(limited, model.Model.ID, query)
	}
	switch {
	case err == nil:
		return w.tidy(pages), summary, nil
	case ctx.Err() != nil:
		return nil, "", ctx.Err()
	case limited.Err() != nil:
		return nil, "", fault.Invalid("", "The search did not answer in time.")
	}
	return nil, "", fault.Invalid("", "The search failed. %v", err)
}

// tidy makes pages from outside fit to be stored and shown: web addresses only,
// each once, with bounded words, and with pictures that load through this server.
func (w *Service) tidy(pages []chat.Source) (kept []chat.Source) {
	line := func(text string, limit int) string {
		return chat.Clip(strings.Join(strings.Fields(strings.ReplaceAll(chat.Clip(text, 4*limit), "\x00", "")), " "), limit)
	}
	for _, p := range pages {
		address, ok := pageAddress(p.URL)
		if ok && len(kept) < maxResults && !slices.ContainsFunc(kept, func(k chat.Source) bool { return k.URL == p.URL }) {
			kept = append(kept, chat.Source{
				Title: cmp.Or(line(p.Title, titleBytes), address.Host), URL: p.URL, Text: line(p.Text, summaryBytes), Image: w.pictureAddress(p.Image),
			})
		}
	}
	return kept
}

// Test makes one search with settings that need not be saved, and counts its results.
func (w *Service) Test(ctx context.Context, actor access.Actor, in config.Search, model llm.Target) (int, error) {
	in, err := w.resolve(actor, in)
	if err != nil {
		return 0, err
	}
	if !canSearch(in, model) {
		return 0, fault.Invalid("", "The default model's provider has no search. OpenAI, Anthropic, Gemini and OpenRouter have one.")
	}
	pages, _, err := w.find(ctx, in, model, "weather in London")
	if err == nil && len(pages) == 0 {
		err = fault.Invalid("", "The search answered, but found nothing for a common query.")
	}
	return len(pages), err
}
