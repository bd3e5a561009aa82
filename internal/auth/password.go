package auth

import (
	"context"
	"sync"
	"time"
	"unicode/utf8"

	"github.com/alexedwards/argon2id"
	lru "github.com/hashicorp/golang-lru/v2"
	"golang.org/x/text/unicode/norm"
	"golang.org/x/time/rate"

	"github.com/parley-chat/parley/internal/fault"
	"github.com/parley-chat/parley/internal/store"
	"github.com/parley-chat/parley/internal/store/db"
)

const minPassword = 8

// hashing takes 19 MiB, as OWASP advises, so only a few run at once.
var (
	hashing = &argon2id.Params{Memory: 19 << 10, Iterations: 2, Parallelism: 1, SaltLength: 16, KeyLength: 32}
	hashers = make(chan struct{}, 2)
)

func hashPassword(password string) (string, error) {
	if utf8.RuneCountInString(password) < minPassword {
		return "", fault.Invalid("password", "A password needs at least %d characters.", minPassword)
	}
	hashers <- struct{}{}
	defer func() { <-hashers }()
	// Keyboards differ in how they encode an accent.
	return argon2id.CreateHash(norm.NFKC.String(password), hashing)
}

// matches takes as long for an account without a password, or none at all, as for any other.
func matches(password, hash string) bool {
	if hash == "" {
		_, _ = hashPassword("only to take the time")
		return false
	}
	hashers <- struct{}{}
	defer func() { <-hashers }()
	ok, err := argon2id.ComparePasswordAndHash(norm.NFKC.String(password), hash)
	return ok && err == nil
}

// Login checks a password that came from the network address source.
func (s *Service) Login(ctx context.Context, email, password, source string) (User, error) {
	row, ok, err := s.checkPassword(ctx, foldEmail(email), password, source)
	if err == nil && !ok {
		err = fault.New(fault.KindUnauthenticated, "The email address or the password is not right.")
	}
	return s.user(row), err
}

func (s *Service) checkPassword(ctx context.Context, email, password, source string) (row db.User, ok bool, err error) {
	if !s.throttle.allow(email, source) {
		return row, false, fault.New(fault.KindTooMany, "Too many wrong passwords. Wait a minute, then try again.")
	}
	if row, err = s.store.UserByEmail(ctx, email); err != nil && !store.Missing(err) {
		return row, false, err
	}
	if ok = matches(password, row.PasswordHash); ok {
		s.throttle.forget(email, source)
	}
	return row, ok, nil
}

// ChangePassword sets the user's own password and ends their other sign-ins.
func (s *Service) ChangePassword(ctx context.Context, who Identity, current, password string) error {
	_, ok, err := s.checkPassword(ctx, who.User.Email, current, who.CredentialID)
	if err != nil {
		return err
	}
	if !ok {
		return fault.Invalid("current", "This is not your current password.")
	}
	return s.setPassword(ctx, who.UserID, password, who.CredentialID)
}

// ResetPassword sets a password on the operator's word, and ends the user's sign-ins.
func (s *Service) ResetPassword(ctx context.Context, email, password string) error {
	row, err := s.store.UserByEmail(ctx, foldEmail(email))
	if err != nil {
		return store.OrNotFound(err, "user")
	}
	return s.setPassword(ctx, row.ID, password, "")
}

func (s *Service) setPassword(ctx context.Context, userID, password, keepCredential string) error {
	hash, err := hashPassword(password)
	if err != nil {
		return err
	}
	defer s.recheck(userID)
	return s.update(ctx, userID, func(tx *store.Tx, row *db.User) error {
		row.PasswordHash = hash
		return tx.DeleteOtherSignIns(ctx, userID, keepCredential)
	})
}

// throttle limits guesses at an account: tightly from one source, so that a
// guesser does not lock its owner out, and loosely from all of them together.
type throttle struct {
	mu       sync.Mutex
	limiters *lru.Cache[[2]string, *rate.Limiter]
}

func newThrottle() *throttle {
	limiters, _ := lru.New[[2]string, *rate.Limiter](50_000) // fails only for a size below 1
	return &throttle{limiters: limiters}
}

func (t *throttle) allow(email, source string) bool {
	return t.take([2]string{email, source}, time.Minute, 10) && t.take([2]string{email}, 10*time.Second, 100)
}

func (t *throttle) take(key [2]string, every time.Duration, burst int) bool {
	t.mu.Lock()
	defer t.mu.Unlock()
	limiter, ok := t.limiters.Get(key)
	if !ok {
		limiter = rate.NewLimiter(rate.Every(every), burst)
		t.limiters.Add(key, limiter)
	}
	return limiter.Allow()
}

func (t *throttle) forget(email, source string) {
	t.limiters.Remove([2]string{email, source})
	t.limiters.Remove([2]string{email})
}
