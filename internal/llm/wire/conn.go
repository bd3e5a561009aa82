// Package wire holds what every adapter shares: the guarded connection, the
// tidying of requests, the reply builder and the error classifier. An adapter
// is left with writing one request format and reading one stream format.
package wire

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strings"
	"time"

	"github.com/parley-chat/parley/internal/llm"
)

const (
	// maxSilence is long because reasoning models may think for minutes before their first byte.
	maxSilence = 10 * time.Minute
	// maxBodyBytes bounds a response with its framing, which is some 300 bytes for each token.
	maxBodyBytes  = 256 << 20
	maxErrorBytes = 64 << 10
	drainBytes    = 64 << 10
	drainWait     = 200 * time.Millisecond
)

var errSilent = &llm.Error{Message: "The provider sent nothing for 10 minutes.", Retry: true}

// Signer adds credentials to a request.
type Signer func(*http.Request) error

// Conn is the way to one provider. SDKs are given its Client and never a
// credential, so nothing that they find in the environment can be sent.
type Conn struct {
	BaseURL string // without a trailing slash
	// Client signs each request, turns any status but 2xx into an *llm.Error
	// and gives up on a response that has gone silent.
	Client *http.Client
	secret string
}

// NewConn sends through client. The secret is kept out of error messages, and sign may be nil.
func NewConn(client *http.Client, baseURL, secret string, sign Signer) Conn {
	guarded := *client
	guarded.Transport = &guard{next: client.Transport, sign: sign}
	return Conn{BaseURL: strings.TrimRight(baseURL, "/"), Client: &guarded, secret: secret}
}

// At gives the connection for another of the same provider's addresses.
func (c Conn) At(baseURL string) Conn {
	c.BaseURL = baseURL
	return c
}

// Host gives the name of the provider's host, without a port.
func (c Conn) Host() string {
	u, err := url.Parse(c.BaseURL)
	if err != nil {
		return ""
	}
	return u.Hostname()
}

type guard struct {
	next http.RoundTripper
	sign Signer
}

func (g *guard) RoundTrip(req *http.Request) (*http.Response, error) {
	ctx, cancel := context.WithCancelCause(req.Context())
	body := &watchedBody{ctx: ctx, cancel: cancel, timer: time.AfterFunc(maxSilence, func() { cancel(errSilent) })}
	res, err := g.send(req.Clone(ctx))
	if err != nil {
		err = body.explain(err)
		body.release()
		return nil, err
	}
	body.from, res.Body = res.Body, body
	if res.StatusCode < 300 {
		return res, nil
	}
	defer func() { _ = body.Close() }()
	if res.StatusCode < 400 {
		// Following it would carry the key to an address that nobody configured.
		to, _, _ := strings.Cut(res.Header.Get("Location"), "?")
		return nil, &llm.Error{Status: res.StatusCode, Message: fmt.Sprintf("The provider redirects to %s. Correct the base URL.", to)}
	}
	data, _ := io.ReadAll(io.LimitReader(body, maxErrorBytes)) // the status alone is enough to report
	return nil, Classify(res.StatusCode, res.Header, data)
}

func (g *guard) send(req *http.Request) (*http.Response, error) {
	for _, name := range [...]string{"Authorization", "X-Api-Key", "X-Goog-Api-Key"} {
		delete(req.Header, name)
	}
	if g.sign != nil {
		if err := g.sign(req); err != nil {
			if req.Body != nil {
				_ = req.Body.Close()
			}
			return nil, err
		}
	}
	if g.next == nil {
		return http.DefaultTransport.RoundTrip(req)
	}
	return g.next.RoundTrip(req)
}

// watchedBody cancels its request when the timer runs out between two reads.
type watchedBody struct {
	from   io.ReadCloser
	ctx    context.Context
	cancel context.CancelCauseFunc
	timer  *time.Timer
	size   int
}

func (b *watchedBody) Read(p []byte) (int, error) {
	n, err := b.from.Read(p)
	if b.size += n; b.size > maxBodyBytes {
		return n, errTooLarge
	}
	if err != nil {
		return n, b.explain(err)
	}
	b.timer.Reset(maxSilence)
	return n, nil
}

// Close reads what follows the finish marker, without which the connection could not be used again.
func (b *watchedBody) Close() error {
	defer b.release()
	b.timer.Reset(drainWait)
	_, _ = io.CopyN(io.Discard, b.from, drainBytes)
	return b.from.Close()
}

func (b *watchedBody) explain(err error) error {
	if errors.Is(context.Cause(b.ctx), errSilent) {
		return errSilent
	}
	return err
}

func (b *watchedBody) release() {
	b.timer.Stop()
	b.cancel(nil)
}
