package auth

import (
	"cmp"
	"context"
	"net/mail"
	"strings"
	"time"

	"github.com/parley-chat/parley/internal/access"
	"github.com/parley-chat/parley/internal/chat"
	"github.com/parley-chat/parley/internal/fault"
	"github.com/parley-chat/parley/internal/store"
	"github.com/parley-chat/parley/internal/store/db"
)

// Account is what makes a new user.
type Account struct {
	Email, Name, Password string
	Admin                 bool
}

// SetupNeeded reports whether the server still waits for its first admin.
func (s *Service) SetupNeeded(ctx context.Context) (bool, error) {
	return s.setupNeeded(ctx, s.store.Queries)
}

func (s *Service) setupNeeded(ctx context.Context, q *db.Queries) (bool, error) {
	if len(s.config.Admins) > 0 {
		return false, nil
	}
	has, err := q.HasAdmin(ctx)
	return !has, err
}

// Setup creates the first admin for whoever holds the set-up link's token.
func (s *Service) Setup(ctx context.Context, token, want string, a Account) (User, error) {
	if !equal(token, want) {
		return User{}, fault.Invalid("token", "This set-up link is not right. Copy the whole link that the server printed.")
	}
	a.Admin = true
	return s.addUser(ctx, a, func(tx *store.Tx) error {
		if err := tx.Lock(ctx, "setup"); err != nil {
			return err
		}
		needed, err := s.setupNeeded(ctx, tx.Queries)
		if err == nil && !needed {
			return fault.Conflict("This server is set up already. Sign in instead.")
		}
		return err
	})
}

// AddUser creates a user on the operator's word.
func (s *Service) AddUser(ctx context.Context, a Account) (User, error) {
	return s.addUser(ctx, a, func(*store.Tx) error { return nil })
}

// addUser creates a user if allowed, which runs in the same transaction, agrees.
func (s *Service) addUser(ctx context.Context, a Account, allowed func(*store.Tx) error) (User, error) {
	email, err := cleanEmail(a.Email)
	if err != nil {
		return User{}, err
	}
	hash, err := hashPassword(a.Password)
	if err != nil {
		return User{}, err
	}
	var row db.User
	err = s.store.Write(ctx, func(tx *store.Tx) (err error) {
		if err := allowed(tx); err != nil {
			return err
		}
		row, err = createUser(ctx, tx, db.User{Email: email, Name: strings.TrimSpace(a.Name), PasswordHash: hash, Admin: a.Admin})
		return err
	})
	return s.user(row), err
}

// createUser stores a user together with their personal project.
func createUser(ctx context.Context, tx *store.Tx, u db.User) (db.User, error) {
	if err := requireNoUser(ctx, tx, u.Email); err != nil {
		return u, err
	}
	local, _, _ := strings.Cut(u.Email, "@")
	u.ID, u.ProjectID, u.Name, u.CreatedAt = chat.NewID(), chat.NewID(), cmp.Or(u.Name, local), time.Now().UnixMilli()
	if err := tx.InsertProject(ctx, u.ProjectID, "Personal", u.CreatedAt); err != nil {
		return u, err
	}
	if err := tx.SaveUser(ctx, db.SaveUserParams(u)); err != nil {
		return u, err
	}
	return u, tx.InsertMember(ctx, u.ID, u.ProjectID, string(access.Owner))
}

func requireNoUser(ctx context.Context, tx *store.Tx, email string) error {
	if err := tx.Lock(ctx, email); err != nil {
		return err
	}
	if _, err := tx.UserByEmail(ctx, email); !store.Missing(err) {
		return cmp.Or(err, fault.Conflict("%s has an account already.", email))
	}
	return nil
}

// Rename changes the actor's own name.
func (s *Service) Rename(ctx context.Context, actor access.Actor, name string) (User, error) {
	if name = strings.TrimSpace(name); name == "" {
		return User{}, fault.Invalid("name", "Enter a name.")
	}
	var user User
	err := s.update(ctx, actor.UserID, func(_ *store.Tx, row *db.User) error {
		row.Name = name
		user = s.user(*row)
		return nil
	})
	return user, err
}

func (s *Service) update(ctx context.Context, userID string, change func(*store.Tx, *db.User) error) error {
	return s.store.Write(ctx, func(tx *store.Tx) error {
		if err := tx.Lock(ctx, userID); err != nil {
			return err
		}
		row, err := tx.User(ctx, userID)
		if err != nil {
			return err
		}
		if err := change(tx, &row); err != nil {
			return err
		}
		return tx.SaveUser(ctx, db.SaveUserParams(row))
	})
}

const usersPerPage = 200

// Users lists the accounts whose address comes after cursor.
func (s *Service) Users(ctx context.Context, actor access.Actor, cursor string) (users []User, next string, err error) {
	if err := actor.ManageServer(); err != nil {
		return nil, "", err
	}
	rows, err := s.store.Users(ctx, cursor, usersPerPage)
	for _, row := range rows {
		users = append(users, s.user(row))
	}
	if len(rows) == usersPerPage {
		next = rows[len(rows)-1].Email
	}
	return users, next, err
}

func foldEmail(address string) string { return strings.ToLower(strings.TrimSpace(address)) }

func cleanEmail(address string) (string, error) {
	email := foldEmail(address)
	if parsed, err := mail.ParseAddress(email); err != nil || parsed.Address != email || len(email) > 254 {
		return "", fault.Invalid("email", "Enter an email address, such as name@example.com.")
	}
	return email, nil
}
