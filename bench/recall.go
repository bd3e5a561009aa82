package main

import (
	"context"
	_ "embed"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/parley-chat/parley/internal/chat"
)

//go:embed questions.txt
var questions string

// recall asks whole questions of the manual, by keywords alone.
func (t *trial) recall(ctx context.Context) (figures, error) {
	c, err := t.newCollection(ctx)
	if err != nil {
		return nil, err
	}
	paths, _ := filepath.Glob("docs/*.md") // the pattern is sound
	manual := map[string]string{}
	for _, path := range paths {
		text, err := os.ReadFile(path)
		if err == nil {
			err = c.add(ctx, filepath.Base(path), text)
		}
		if manual[filepath.Base(path)] = string(text); err != nil {
			return nil, err
		}
	}
	if _, err := c.settle(ctx); err != nil {
		return nil, err
	}
	var asked, first, topFive float64
	for _, line := range strings.Split(strings.TrimSpace(questions), "\n")[1:] {
		fields := strings.Split(line, " | ")
		file, heading, question := fields[0], fields[1], fields[2]
		if !strings.Contains(manual[file], "# "+heading) {
			return nil, fmt.Errorf("docs/%s has no heading %q; mend bench/questions.txt", file, heading)
		}
		found, err := c.search(ctx, question)
		if err != nil {
			return nil, err
		}
		rank := slices.IndexFunc(found.Sources, func(s chat.Source) bool { return s.Path == file && strings.Contains(s.Section, "› "+heading) })
		if asked++; rank < 0 || rank >= 5 {
			fmt.Fprintln(os.Stderr, "  missed:", question)
		} else if topFive++; rank == 0 {
			first++
		}
	}
	return figures{recallFirst: 100 * first / asked, recallFive: 100 * topFive / asked}, nil
}
