package main

import (
	"bytes"
	"context"
	"fmt"
	"math/rand/v2"
	"strings"
	"time"

	"codeberg.org/go-pdf/fpdf"
)

const (
	passagesPerFile = 200
	wordsPerPassage = 170
	wordsPerQuery   = 10
)

// prose draws words by Zipf's law. The commonest are English ones, and the other 100,000 are made up.
type prose struct{ ranks *rand.Zipf }

var commonest = strings.Fields("the of and to a in is that for it as was with be by on i this are or from at which but have an they you were their")

func newProse() prose { return prose{rand.NewZipf(rand.New(rand.NewPCG(1, 2)), 1.05, 1, 100_000)} }

func (p prose) words(count int) string {
	var text []byte
	for range count {
		rank := p.ranks.Uint64()
		if rank < uint64(len(commonest)) {
			text, rank = append(text, commonest[rank]...), 0
		}
		for ; rank > 0; rank /= 60 {
			text = append(text, "bdfgklmnprtv"[rank%12], "aeiou"[rank/12%5], 'k')
		}
		text = append(text, ' ')
	}
	return string(text)
}

// knowledge times indexing, and search at two sizes.
func (t *trial) knowledge(ctx context.Context) (figures, error) {
	c, err := t.newCollection(ctx)
	if err != nil {
		return nil, err
	}
	text, out, files := newProse(), figures{}, 0
	for _, size := range []struct {
		passages                 int
		rate, median, slow, both row
	}{{10_000, indexFew, searchFew, slowFew, hybridFew}, {100_000, indexMany, searchMany, slowMany, hybridMany}} {
		start, before := time.Now(), files*passagesPerFile
		for ; files*passagesPerFile < size.passages; files++ {
			var file []byte
			for range passagesPerFile {
				file = fmt.Appendf(file, "## %s\n\n%s\n\n", text.words(3), text.words(wordsPerPassage))
			}
			if err := c.add(ctx, fmt.Sprint(files, ".md"), file); err != nil {
				return nil, err
			}
		}
		state, err := c.settle(ctx)
		if err != nil || state.Passages != int64(size.passages) {
			return nil, fmt.Errorf("%d of %d passages: %v", state.Passages, size.passages, err)
		}
		out[size.rate] = float64(size.passages-before) / time.Since(start).Seconds()
		keywords, err := c.timeSearches(ctx, text, t.samples)
		if err != nil {
			return nil, err
		}
		out[size.median], out[size.slow] = keywords.percentile(50), keywords.percentile(95)
		if out[size.both], err = c.timeHybrid(ctx, text); err != nil {
			return nil, err
		}
	}
	return out, nil
}

func (c collection) timeSearches(ctx context.Context, text prose, count int) (taken durations, _ error) {
	for range count {
		start := time.Now()
		if found, err := c.search(ctx, text.words(wordsPerQuery)); err != nil || found.Note != "" {
			return nil, fmt.Errorf("a search failed: %v %s", err, found.Note)
		}
		taken = append(taken, time.Since(start))
	}
	return taken, nil
}

func (c collection) timeHybrid(ctx context.Context, text prose) (float64, error) {
	if err := c.embedWith(ctx, "mock/embed-768"); err != nil {
		return 0, err
	}
	if _, err := c.settle(ctx); err != nil {
		return 0, err
	}
	taken, err := c.timeSearches(ctx, text, 20)
	if err != nil {
		return 0, err
	}
	return taken.percentile(50), c.embedWith(ctx, "none")
}

// besidePDF compares chat's first token on a quiet server and while a long PDF is read and indexed.
func (t *trial) besidePDF(ctx context.Context) (figures, error) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	quiet, err := t.oneStream(ctx)
	if err != nil {
		return nil, err
	}
	s, err := t.login(ctx, t.server.user("first"))
	if err != nil {
		return nil, err
	}
	c, err := t.newCollection(ctx)
	if err != nil {
		return nil, err
	}
	file, err := longPDF(500)
	if err != nil {
		return nil, err
	}
	start := time.Now()
	if err := c.add(ctx, "long.pdf", file); err != nil {
		return nil, err
	}
	var firsts durations
	for {
		turn := takeTurn(ctx, s, shortAnswer)
		if firsts = append(firsts, turn.first); turn.err != nil {
			return nil, turn.err
		}
		if state, err := c.state(ctx); err != nil || state.Queued == 0 {
			return figures{
				pdfTime: time.Since(start).Seconds(), firstQuiet: quiet[firstAlone], firstBusy: firsts.percentile(50), slowFirstBusy: firsts.percentile(95),
			}, err
		}
	}
}

func longPDF(pages int) ([]byte, error) {
	pdf, text := fpdf.New("P", "mm", "A4", ""), newProse()
	pdf.SetFont("Helvetica", "", 10)
	for range pages {
		pdf.AddPage()
		for line := range 45 {
			pdf.Text(10, 20+5.5*float64(line), text.words(12))
		}
	}
	var file bytes.Buffer
	err := pdf.Output(&file)
	return file.Bytes(), err
}
