package store

import (
	"context"

	"github.com/parley-chat/parley/internal/access"
)

// Actor reads a user's standing in their projects, which is all that a run acts with.
func (s *Store) Actor(ctx context.Context, userID string) (access.Actor, error) {
	rows, err := s.Memberships(ctx, userID)
	actor := access.Actor{UserID: userID, Roles: make(map[string]access.Role, len(rows))}
	for _, row := range rows {
		actor.Roles[row.ProjectID] = access.Role(row.Role)
	}
	return actor, err
}

// ActorIn is Actor, with a conversation's project as the one that they work in.
func (s *Store) ActorIn(ctx context.Context, userID, conversationID string) (access.Actor, error) {
	row, err := s.Conversation(ctx, conversationID)
	if err != nil {
		return access.Actor{}, err
	}
	actor, err := s.Actor(ctx, userID)
	actor.ProjectID = row.ProjectID
	return actor, err
}
