// Package inspect keeps what was sent to the model, for an agent's editors to read.
package inspect

import (
	"context"
	"encoding/json"
	"log/slog"
	"slices"
	"strings"

	"github.com/parley-chat/parley/internal/agent"
	"github.com/parley-chat/parley/internal/llm"
	"github.com/parley-chat/parley/internal/secret"
	"github.com/parley-chat/parley/internal/store"
	"github.com/parley-chat/parley/internal/store/db"
)

// SentRequest is one request to a model, before it was put in the provider's format.
type SentRequest struct {
	Model    string        `json:"model"`
	System   string        `json:"system"`
	Tools    []SentTool    `json:"tools"`
	Messages []SentMessage `json:"messages"`
}

// SentTool is a tool as the model was offered it.
type SentTool struct {
	Name        string          `json:"name"`
	Description string          `json:"description"`
	Schema      json.RawMessage `json:"schema"`
}

// SentMessage is a person's turn, or one step of the model's.
type SentMessage struct {
	Role  string     `json:"role" enum:"user,assistant"`
	Parts []SentPart `json:"parts"`
}

// SentPart is text, reasoning, or a call with its result.
type SentPart struct {
	Type   string `json:"type"`
	Text   string `json:"text"`
	Tool   string `json:"tool,omitempty"`
	Result string `json:"result,omitempty"`
}

// Hooks record each request. An answer does not fail over its record.
func Hooks(s *store.Store) agent.Hooks {
	return agent.Hooks{Send: func(ctx context.Context, turn agent.Turn, step int, req llm.Request) {
		conversationID, answerID := turn.ID()
		row := db.SaveSentParams{MessageID: answerID, Step: int64(step), ConversationID: conversationID}
		if err := record(ctx, s, row, req); err != nil && ctx.Err() == nil {
			slog.Warn("record a request for the inspector", "message", answerID, "error", err)
		}
	}}
}

// split gives a request's head and then each of its messages.
func split(req llm.Request) []any {
	head := SentRequest{Model: req.Model.ID, System: req.System, Tools: []SentTool{}, Messages: []SentMessage{}}
	for _, t := range req.Tools {
		head.Tools = append(head.Tools, SentTool(t))
	}
	pieces := []any{head}
	for _, m := range req.Messages {
		sent := SentMessage{Role: string(m.Role)}
		for _, p := range m.Parts {
			sent.Parts = append(sent.Parts, SentPart{string(p.Type), p.Text, p.Call.Name, p.Call.Result})
		}
		pieces = append(pieces, sent)
	}
	return pieces
}

// record writes only the pieces that the conversation's last request did not have.
func record(ctx context.Context, s *store.Store, row db.SaveSentParams, req llm.Request) error {
	before, err := s.LastSent(ctx, row.ConversationID)
	if err != nil && !store.Missing(err) {
		return err
	}
	var hashes []string
	fresh, known := map[string]string{}, slices.Sorted(strings.FieldsSeq(before))
	for _, piece := range split(req) {
		body, err := json.Marshal(piece)
		if err != nil {
			return err
		}
		hash := secret.Hash(string(body))[:20]
		if _, stored := slices.BinarySearch(known, hash); !stored {
			fresh[hash] = string(body)
		}
		hashes = append(hashes, hash)
	}
	row.Pieces = strings.Join(hashes, " ")
	return s.Write(ctx, func(tx *store.Tx) error {
		for hash, body := range fresh {
			if err := tx.SaveSentPiece(ctx, row.ConversationID, hash, body); err != nil {
				return err
			}
		}
		return tx.SaveSent(ctx, row)
	})
}

// Read gives the request of one step. The caller has checked who asks.
func Read(ctx context.Context, q *db.Queries, conversationID, messageID string, step int64) (req SentRequest, err error) {
	pieces, err := q.Sent(ctx, messageID, step)
	if err != nil {
		return req, store.OrNotFound(err, "request")
	}
	for i, hash := range strings.Fields(pieces) {
		body, err := q.SentPiece(ctx, conversationID, hash)
		if err != nil {
			return req, err
		}
		var into any = &req
		if i > 0 {
			req.Messages = append(req.Messages, SentMessage{})
			into = &req.Messages[i-1]
		}
		if err := json.Unmarshal([]byte(body), into); err != nil {
			return req, err
		}
	}
	return req, nil
}
