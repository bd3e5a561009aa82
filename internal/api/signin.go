package api

import (
	"context"
	"net"
	"net/http"

	"github.com/parley-chat/parley/internal/auth"
)

// Browsers keep a cookie this long at most. The server ends it sooner if it goes unused.
const cookieSeconds = 400 * 24 * 60 * 60

// Session is what the web app needs before its first screen.
type Session struct {
	User        *auth.User `json:"user,omitempty"`
	SetupNeeded bool       `json:"setupNeeded"`
	Proxy       bool       `json:"proxy" doc:"A proxy signed the user in, so signing out is up to it."`
	HasPassword bool       `json:"hasPassword"`
}

// Login is an email address and its password.
type Login struct {
	Email    string `json:"email" maxLength:"254"`
	Password string `json:"password" maxLength:"1000"`
}

// Setup makes the first admin.
type Setup struct {
	Token string `json:"token" doc:"From the link that the server printed."`
	Name  string `json:"name" maxLength:"100"`
	Login
}

// Acceptance makes an invited user.
type Acceptance struct {
	Name     string `json:"name" maxLength:"100"`
	Password string `json:"password" maxLength:"1000"`
}

type (
	byToken struct {
		Token string `path:"token"`
	}
	acceptInput struct {
		Token string `path:"token"`
		Body  Acceptance
	}
	signedOut struct {
		Cookie http.Cookie `header:"Set-Cookie"`
	}
	signedIn struct {
		Cookie http.Cookie `header:"Set-Cookie"`
		Body   auth.User
	}
)

func (s *Server) signInRoutes() {
	reply(s, operation("GET /api/auth/session", "getSession", "Tell who is signed in"),
		func(ctx context.Context, who caller, _ *nothing) (session Session, err error) {
			if who.UserID != "" {
				session = Session{User: &who.User, Proxy: who.CredentialID == "", HasPassword: who.HasPassword}
			}
			session.SetupNeeded, err = s.Auth.SetupNeeded(ctx)
			return session, err
		})
	handle(s, operation("POST /api/auth/setup", "setUp", "Create the first admin, and sign in"),
		func(ctx context.Context, who caller, in *withBody[Setup]) (*signedIn, error) {
			b := in.Body
			return s.signIn(ctx, who)(s.Auth.Setup(ctx, b.Token, s.SetupToken, auth.Account{Email: b.Email, Name: b.Name, Password: b.Password}))
		})
	handle(s, operation("POST /api/auth/login", "logIn", "Sign in with a password"),
		func(ctx context.Context, who caller, in *withBody[Login]) (*signedIn, error) {
			source, _, _ := net.SplitHostPort(who.request.RemoteAddr)
			return s.signIn(ctx, who)(s.Auth.Login(ctx, in.Body.Email, in.Body.Password, source))
		})
	handle(s, operation("POST /api/auth/logout", "logOut", "End this sign-in"),
		func(ctx context.Context, who caller, _ *nothing) (_ *signedOut, err error) {
			if who.CredentialID != "" {
				err = s.Auth.Revoke(ctx, who.Actor, who.CredentialID)
			}
			return &signedOut{s.cookie("", -1)}, err
		})
	reply(s, operation("GET /api/auth/invitations/{token}", "getInvitation", "Show an invitation to its holder"),
		func(ctx context.Context, _ caller, in *byToken) (auth.Invitation, error) {
			return s.Auth.Invitation(ctx, in.Token)
		})
	handle(s, operation("POST /api/auth/invitations/{token}", "acceptInvitation", "Create the invited account, and sign in"),
		func(ctx context.Context, who caller, in *acceptInput) (*signedIn, error) {
			return s.signIn(ctx, who)(s.Auth.Accept(ctx, in.Token, in.Body.Name, in.Body.Password))
		})
}

// signIn gives the last step of each way to prove who one is.
func (s *Server) signIn(ctx context.Context, who caller) func(auth.User, error) (*signedIn, error) {
	return func(user auth.User, err error) (*signedIn, error) {
		if err != nil {
			return nil, err
		}
		token, err := s.Auth.SignIn(ctx, user, who.request.UserAgent())
		return &signedIn{s.cookie(token, cookieSeconds), user}, err
	}
}

func (s *Server) cookie(value string, seconds int) http.Cookie {
	return http.Cookie{
		Name: auth.CookieName, Value: value, Path: s.prefix() + "/", MaxAge: seconds,
		HttpOnly: true, SameSite: http.SameSiteLaxMode, Secure: s.PublicURL.Scheme == "https",
	}
}
