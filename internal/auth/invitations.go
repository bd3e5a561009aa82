package auth

import (
	"context"
	"time"

	"github.com/parley-chat/parley/internal/access"
	"github.com/parley-chat/parley/internal/chat"
	"github.com/parley-chat/parley/internal/fault"
	"github.com/parley-chat/parley/internal/secret"
	"github.com/parley-chat/parley/internal/store"
	"github.com/parley-chat/parley/internal/store/db"
)

const invitationLasts = 7 * 24 * time.Hour

var errNoInvitation = fault.New(fault.KindNotFound, "This invitation was used, has expired or was withdrawn. Ask an admin for a new one.")

// Invitation lets one person create the account for one address. The admin
// chooses the address, since nothing here can verify one.
type Invitation struct {
	ID        string `json:"id"`
	Email     string `json:"email"`
	Admin     bool   `json:"admin"`
	ExpiresAt int64  `json:"expiresAt"`
}

func invitation(r db.Invitation) Invitation { return Invitation{r.ID, r.Email, r.Admin, r.ExpiresAt} }

// Invite gives the token of a new invitation, which replaces any other for the address.
func (s *Service) Invite(ctx context.Context, actor access.Actor, address string, admin bool) (string, error) {
	if err := actor.ManageServer(); err != nil {
		return "", err
	}
	email, err := cleanEmail(address)
	if err != nil {
		return "", err
	}
	token, hash := secret.NewToken("")
	return token, s.store.Write(ctx, func(tx *store.Tx) error {
		if err := requireNoUser(ctx, tx, email); err != nil {
			return err
		}
		if err := tx.DeleteInvitationsFor(ctx, email); err != nil {
			return err
		}
		return tx.InsertInvitation(ctx, db.InsertInvitationParams{
			ID: chat.NewID(), Hash: hash, Email: email, Admin: admin, ExpiresAt: time.Now().Add(invitationLasts).UnixMilli(),
		})
	})
}

// Invitations lists those that can still be used.
func (s *Service) Invitations(ctx context.Context, actor access.Actor) (list []Invitation, err error) {
	if err := actor.ManageServer(); err != nil {
		return nil, err
	}
	rows, err := s.store.Invitations(ctx, time.Now().UnixMilli())
	for _, r := range rows {
		list = append(list, invitation(r))
	}
	return list, err
}

// Uninvite withdraws an invitation.
func (s *Service) Uninvite(ctx context.Context, actor access.Actor, id string) error {
	if err := actor.ManageServer(); err != nil {
		return err
	}
	return s.store.Write(ctx, func(tx *store.Tx) error { return useUp(ctx, tx, id) })
}

// Invitation shows an invitation to whoever holds its token.
func (s *Service) Invitation(ctx context.Context, token string) (Invitation, error) {
	row, err := s.store.InvitationByHash(ctx, secret.Hash(token), time.Now().UnixMilli())
	if store.Missing(err) {
		err = errNoInvitation
	}
	return invitation(row), err
}

// Accept creates the invited account.
func (s *Service) Accept(ctx context.Context, token, name, password string) (User, error) {
	invited, err := s.Invitation(ctx, token)
	if err != nil {
		return User{}, err
	}
	account := Account{Email: invited.Email, Name: name, Password: password, Admin: invited.Admin}
	return s.addUser(ctx, account, func(tx *store.Tx) error { return useUp(ctx, tx, invited.ID) })
}

func useUp(ctx context.Context, tx *store.Tx, id string) error {
	deleted, err := tx.DeleteInvitation(ctx, id)
	if err == nil && deleted == 0 {
		return errNoInvitation
	}
	return err
}
