package oauth

import (
	"context"
	"errors"
	"io"
	"net/http"
	"net/url"
	"strings"

	"github.com/parley-chat/parley/internal/outbound"
)

// Account is one user's connection to a service.
type Account interface {
	// Token gives an access token other than rejected, or ErrUnconnected.
	Token(ctx context.Context, rejected string) (string, error)
	// Want notes scopes for the next sign-in, and gives ErrUnconnected if any has not been asked for yet.
	Want(ctx context.Context, scopes []string) error
}

// Transport sends requests as an account. Without one, it reports a 401 as ErrUnconnected.
type Transport struct {
	Next    http.RoundTripper
	Account Account
}

// RoundTrip sends a request once more if its token was rejected, since it then had no effect.
func (t Transport) RoundTrip(r *http.Request) (*http.Response, error) {
	if t.Account == nil {
		resp, err := t.Next.RoundTrip(r)
		if err == nil && resp.StatusCode == http.StatusUnauthorized {
			return nil, outbound.Unsent{Err: errors.Join(ErrUnconnected, resp.Body.Close())}
		}
		return resp, err
	}
	for rejected := ""; ; {
		token, err := t.Account.Token(r.Context(), rejected)
		signed := r.Clone(r.Context())
		if err == nil && r.GetBody != nil {
			signed.Body, err = r.GetBody()
		}
		if err != nil {
			return nil, outbound.Unsent{Err: err}
		}
		signed.Header.Set("Authorization", "Bearer "+token)
		resp, err := t.Next.RoundTrip(signed)
		if err != nil {
			return nil, err
		}
		if asked := challenge(resp); asked["error"] == "insufficient_scope" {
			if err := t.Account.Want(r.Context(), strings.Fields(asked["scope"])); err != nil {
				return nil, outbound.Unsent{Err: errors.Join(err, resp.Body.Close())}
			}
			return resp, nil
		}
		if resp.StatusCode != http.StatusUnauthorized || rejected != "" {
			return resp, nil
		}
		_, rejected = resp.Body.Close(), token
	}
}

// withResource adds the resource to a refresh, for which the library has no option.
type withResource struct {
	next     http.RoundTripper
	resource string
}

func (t withResource) RoundTrip(r *http.Request) (*http.Response, error) {
	if r.Body == nil { // a redirect
		return t.next.RoundTrip(r)
	}
	form, err := io.ReadAll(r.Body)
	if err := errors.Join(err, r.Body.Close()); err != nil {
		return nil, err
	}
	body := string(form) + "&resource=" + url.QueryEscape(t.resource)
	r = r.Clone(r.Context())
	r.Body, r.ContentLength, r.GetBody = io.NopCloser(strings.NewReader(body)), int64(len(body)), nil
	return t.next.RoundTrip(r)
}
