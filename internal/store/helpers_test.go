package store_test

import (
	"reflect"
	"testing"

	"github.com/parley-chat/parley/internal/chat"
	"github.com/parley-chat/parley/internal/store"
	"github.com/parley-chat/parley/internal/store/db"
)

// tester is a *testing.T or a *rapid.T.
type tester interface {
	Helper()
	Fatalf(format string, args ...any)
}

func ok(t tester, err error) {
	t.Helper()
	if err != nil {
		t.Fatalf("%v", err)
	}
}

// outcome lets a query and its check be one line: got(q.User(ctx, id)).is(t, ada).
type outcome[T any] struct {
	value T
	err   error
}

func got[T any](value T, err error) outcome[T] { return outcome[T]{value, err} }

func (o outcome[T]) is(t tester, want T) {
	t.Helper()
	ok(t, o.err)
	if !reflect.DeepEqual(o.value, want) {
		t.Fatalf("\n got %+v\nwant %+v", o.value, want)
	}
}

func (o outcome[T]) isMissing(t tester) {
	t.Helper()
	if !store.Missing(o.err) {
		t.Fatalf("got %+v and %v, want no row", o.value, o.err)
	}
}

// addUser adds a user who owns the project "<name>'s".
func addUser(t *testing.T, q *db.Queries, name string) db.User {
	t.Helper()
	user := db.User{ID: name, Email: name + "@example.test", Name: name, PasswordHash: "hash", ProjectID: name + "'s", CreatedAt: 1}
	ok(t, q.InsertProject(t.Context(), user.ProjectID, name, 1))
	ok(t, q.SaveUser(t.Context(), db.SaveUserParams(user)))
	ok(t, q.InsertMember(t.Context(), user.ID, user.ProjectID, "owner"))
	return user
}

func addConversation(t *testing.T, q *db.Queries, owner db.User, id string, updatedAt int64) db.Conversation {
	t.Helper()
	row := db.Conversation{ID: id, ProjectID: owner.ProjectID, OwnerID: owner.ID, Status: chat.Idle, CreatedAt: 1, UpdatedAt: updatedAt}
	ok(t, q.SaveConversation(t.Context(), db.SaveConversationParams(row)))
	return row
}

func addMessage(t *testing.T, q *db.Queries, conversationID, id, parentID string, depth int64) db.Message {
	t.Helper()
	row := db.Message{
		ID: id, ConversationID: conversationID, ParentID: parentID, Depth: depth,
		Role: chat.User, ClientID: "client-" + id, Status: chat.MessageCompleted, Label: id, Parts: "[]",
	}
	ok(t, q.SaveMessage(t.Context(), db.SaveMessageParams(row)))
	return row
}

// addChat adds the conversation "c", for tests that need only one.
func addChat(t *testing.T, q *db.Queries) { addConversation(t, q, addUser(t, q, "ada"), "c", 1) }

// firstPage starts after any conversation that there could be.
func firstPage(owner db.User, size int32) db.ConversationsParams {
	return db.ConversationsParams{OwnerID: owner.ID, UpdatedAt: 1 << 62, Page: size}
}
