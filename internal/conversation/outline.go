package conversation

import (
	"context"
	"slices"
	"strconv"

	"github.com/parley-chat/parley/internal/access"
	"github.com/parley-chat/parley/internal/store/db"
)

const (
	markers      = 6
	turnsPerPage = 5000
)

// Turn is a person's message, as a line of the outline.
type Turn struct {
	MessageID string `json:"messageId"`
	Depth     int64  `json:"depth"`
	Label     string `json:"label" doc:"The start of its text, or else its files' names, or else empty."`
}

// Outline gives a page of the active branch's turns.
func (s *Service) Outline(ctx context.Context, actor access.Actor, id string, from int64) (turns []Turn, next string, err error) {
	err = s.read(ctx, actor, id, func(q *db.Queries, _ db.Conversation) (err error) {
		turns, err = turnsFrom(ctx, q, id, from, turnsPerPage+1)
		return err
	})
	if len(turns) > turnsPerPage {
		turns, next = turns[:turnsPerPage], strconv.FormatInt(turns[turnsPerPage].Depth, 10)
	}
	return turns, next, err
}

// Markers gives up to six turns, spread from the first to the last.
func (s *Service) Markers(ctx context.Context, actor access.Actor, id string) (turns []Turn, err error) {
	err = s.read(ctx, actor, id, func(q *db.Queries, row db.Conversation) (err error) {
		if turns, err = turnsFrom(ctx, q, id, 0, markers+1); err != nil || len(turns) <= markers {
			return err
		}
		last, err := q.LastTurn(ctx, id, row.LeafDepth)
		if err != nil {
			return err
		}
		first, spread := turns[0].Depth, []Turn{}
		for i := range int64(markers) {
			turn, err := q.LastTurn(ctx, id, first+(last.Depth-first)*i/(markers-1))
			if err != nil {
				return err
			}
			spread = append(spread, Turn(turn))
		}
		// Turns that lie unevenly can be hit twice; then the first ones make up the number.
		for _, turn := range turns {
			if spread = slices.Compact(spread); len(spread) < markers && !slices.Contains(spread, turn) {
				spread = append(spread, turn)
			}
		}
		slices.SortFunc(spread, func(a, b Turn) int { return int(a.Depth - b.Depth) })
		turns = spread
		return nil
	})
	return turns, err
}

func turnsFrom(ctx context.Context, q *db.Queries, id string, from int64, limit int32) (turns []Turn, err error) {
	rows, err := q.Turns(ctx, id, from, limit)
	for _, row := range rows {
		turns = append(turns, Turn(row))
	}
	return turns, err
}
