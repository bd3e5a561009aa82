// Package oauth signs a user in to a service with the authorisation code flow
// and PKCE. It stores nothing: a Flow and a Grant are for the caller to keep.
package oauth

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"time"

	"golang.org/x/oauth2"

	"github.com/parley-chat/parley/internal/chat"
)

// ErrUnconnected means that the user has to sign in, for the first time or again.
var ErrUnconnected = errors.New("your account is not connected")

// App says how to sign in. For an MCP server, what is left out is discovered.
type App struct {
	ClientID     string   `json:"clientId,omitempty" yaml:"client_id" maxLength:"500" doc:"Without one, Parley registers itself with an MCP server."`
	ClientSecret string   `json:"clientSecret,omitempty" yaml:"client_secret" maxLength:"2000" doc:"Never returned. Empty keeps the saved one."`
	AuthURL      string   `json:"authUrl,omitempty" yaml:"auth_url" maxLength:"2000"`
	TokenURL     string   `json:"tokenUrl,omitempty" yaml:"token_url" maxLength:"2000"`
	Scopes       []string `json:"scopes,omitempty" yaml:"scopes" maxItems:"100"`
}

// Client is Parley as one authorisation server knows it.
type Client struct {
	oauth2.Config
	Resource  string // what the tokens are for (RFC 8707), if the service was discovered
	Issuer    string
	SendsName bool // the server names itself when it sends the user back (RFC 9207)
}

// Flow is a sign-in that has begun.
type Flow struct {
	Client
	State, Verifier string
}

// Callback is what the user's browser brings back.
type Callback struct {
	State  string `json:"state" maxLength:"200"`
	Code   string `json:"code,omitempty" maxLength:"8000"`
	Issuer string `json:"iss,omitempty" maxLength:"2000"`
	Error  string `json:"error,omitempty" maxLength:"2000"`
}

// Grant is a user's tokens, and the client that can refresh them.
type Grant struct {
	Client
	AccessToken, RefreshToken string
	RefreshAt                 time.Time // zero if the token's lifetime is not known
}

// Begin gives the address to send the user to, who comes back to redirectURL.
// more are scopes to ask for besides the usual ones.
func Begin(ctx context.Context, web *http.Client, service string, s App, redirectURL string, more []string) (Flow, string, error) {
	c := Client{Config: oauth2.Config{
		ClientID: s.ClientID, ClientSecret: s.ClientSecret, RedirectURL: redirectURL, Scopes: s.Scopes,
		Endpoint: oauth2.Endpoint{AuthURL: s.AuthURL, TokenURL: s.TokenURL},
	}}
	if s.AuthURL == "" {
		if err := c.discover(ctx, web, service); err != nil {
			return Flow{}, "", err
		}
	}
	c.Scopes = slices.Compact(slices.Sorted(slices.Values(slices.Concat(c.Scopes, more))))
	f := Flow{c, rand.Text(), oauth2.GenerateVerifier()}
	return f, c.AuthCodeURL(f.State, c.options(oauth2.S256ChallengeOption(f.Verifier))...), nil
}

func (c Client) options(list ...oauth2.AuthCodeOption) []oauth2.AuthCodeOption {
	if c.Resource != "" {
		list = append(list, oauth2.SetAuthURLParam("resource", c.Resource))
	}
	return list
}

// Finish trades the code for tokens.
func (f Flow) Finish(ctx context.Context, web *http.Client, r Callback) (Grant, error) {
	switch {
	case r.Error != "" || r.Code == "":
		return Grant{}, fmt.Errorf("the service answered %q", cmp.Or(r.Error, "no code"))
	case f.Issuer != "" && (r.Issuer != "" || f.SendsName) && r.Issuer != f.Issuer:
		return Grant{}, errors.New("the answer came from another server than the one that was asked")
	}
	return f.granted(f.Exchange(context.WithValue(ctx, oauth2.HTTPClient, web), r.Code, f.options(oauth2.VerifierOption(f.Verifier))...))
}

// Due reports whether the access token is about to expire.
func (g Grant) Due() bool { return !g.RefreshAt.IsZero() && time.Now().After(g.RefreshAt) }

// Refresh gives the next grant, or ErrUnconnected if there will be none.
func (g Grant) Refresh(ctx context.Context, web *http.Client) (Grant, error) {
	if g.RefreshToken == "" {
		return g, ErrUnconnected
	}
	if g.Resource != "" {
		web = &http.Client{Transport: withResource{web.Transport, g.Resource}, CheckRedirect: web.CheckRedirect}
	}
	token, err := g.TokenSource(context.WithValue(ctx, oauth2.HTTPClient, web), &oauth2.Token{RefreshToken: g.RefreshToken}).Token()
	// Services have many words for a refusal, and some give it with the status 200.
	if e, ok := errors.AsType[*oauth2.RetrieveError](err); ok && e.ErrorCode != "" && e.ErrorCode != "temporarily_unavailable" &&
		e.Response.StatusCode < http.StatusRequestTimeout {
		return g, ErrUnconnected
	}
	return g.granted(token, err)
}

func (c Client) granted(token *oauth2.Token, err error) (Grant, error) {
	if e, ok := errors.AsType[*oauth2.RetrieveError](err); ok { // its own words quote the whole response
		err = fmt.Errorf("the token address answered %s", chat.Clip(cmp.Or(e.ErrorCode, e.Response.Status), 100))
	}
	if err != nil {
		return Grant{}, err
	}
	g := Grant{Client: c, AccessToken: token.AccessToken, RefreshToken: token.RefreshToken}
	if !token.Expiry.IsZero() { // a fixed margin would have a short-lived token refreshed at every call
		g.RefreshAt = token.Expiry.Add(-min(time.Until(token.Expiry)/5, time.Minute))
	}
	return g, nil
}
