package store_test

import (
	"testing"

	"github.com/parley-chat/parley/internal/store/db"
)

func users(t *testing.T, q *db.Queries) {
	ctx := t.Context()
	bob, ada := addUser(t, q, "bob"), addUser(t, q, "ada")
	got(q.Memberships(ctx, ada.ID)).is(t, []db.MembershipsRow{{ProjectID: ada.ProjectID, Role: "owner"}})
	got(q.HasAdmin(ctx)).is(t, false)

	ada.Name, ada.PasswordHash, ada.Admin = "Ada", "new", true
	ok(t, q.SaveUser(ctx, db.SaveUserParams(ada)))
	got(q.HasAdmin(ctx)).is(t, true)
	got(q.User(ctx, ada.ID)).is(t, ada)
	got(q.UserByEmail(ctx, bob.Email)).is(t, bob)
	got(q.Users(ctx, "", 1)).is(t, []db.User{ada})
	got(q.Users(ctx, ada.Email, 5)).is(t, []db.User{bob})

	bob.ID = "twin"
	if q.SaveUser(ctx, db.SaveUserParams(bob)) == nil {
		t.Error("two users have one email address")
	}
}

func credentials(t *testing.T, q *db.Queries) {
	ctx := t.Context()
	user := addUser(t, q, "cy")
	insert := func(id, userID, kind string) db.Credential {
		c := db.Credential{ID: id, UserID: userID, Kind: kind, Hash: "hash" + id, LastUsedAt: 10}
		ok(t, q.InsertCredential(ctx, db.InsertCredentialParams(c)))
		return c
	}
	token, here, there := insert("1", "cy", "token"), insert("2", "cy", "browser"), insert("3", "cy", "browser")
	insert("4", "cy", "browser")
	bobs := insert("5", "bob", "browser")
	got(q.CredentialByHash(ctx, here.Hash)).is(t, db.CredentialByHashRow{Credential: here, User: user})

	here.LastUsedAt, there.LastUsedAt = 20, 20
	ok(t, q.TouchCredential(ctx, here.ID, 20))
	ok(t, q.TouchCredential(ctx, there.ID, 20))
	ok(t, q.DeleteStaleSignIns(ctx, "cy", 15))
	got(q.Credentials(ctx, "cy")).is(t, []db.Credential{there, here, token})
	ok(t, q.DeleteOtherSignIns(ctx, "cy", here.ID))
	got(q.Credentials(ctx, "cy")).is(t, []db.Credential{here, token})

	got(q.DeleteCredential(ctx, token.ID, "bob")).is(t, 0)
	got(q.DeleteCredential(ctx, token.ID, "cy")).is(t, 1)
	got(q.Credentials(ctx, "bob")).is(t, []db.Credential{bobs})
}

func invitations(t *testing.T, q *db.Queries) {
	ctx := t.Context()
	soon := db.Invitation{ID: "1", Hash: "h1", Email: "a@example.test", ExpiresAt: 10}
	later := db.Invitation{ID: "2", Hash: "h2", Email: "b@example.test", Admin: true, ExpiresAt: 20}
	ok(t, q.InsertInvitation(ctx, db.InsertInvitationParams(soon)))
	ok(t, q.InsertInvitation(ctx, db.InsertInvitationParams(later)))
	got(q.InvitationByHash(ctx, "h1", 9)).is(t, soon)
	got(q.InvitationByHash(ctx, "h1", 10)).isMissing(t)
	got(q.Invitations(ctx, 9)).is(t, []db.Invitation{later, soon})
	got(q.Invitations(ctx, 10)).is(t, []db.Invitation{later})

	ok(t, q.DeleteInvitationsFor(ctx, soon.Email))
	got(q.DeleteInvitation(ctx, soon.ID)).is(t, 0)
	got(q.DeleteInvitation(ctx, later.ID)).is(t, 1)
}
