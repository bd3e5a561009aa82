// Package outbound makes the HTTP clients through which Parley reaches anything else.
package outbound

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/url"
	"time"
)

// Dial opens a connection, as net.Dialer's DialContext does.
type Dial func(ctx context.Context, network, address string) (net.Conn, error)

var dialer = net.Dialer{Timeout: 10 * time.Second, KeepAlive: 30 * time.Second}

// These are for addresses that the operator or an admin chose. All others go through a Guard.
var (
	Trusted          = newClient(TrustedDial, http.ProxyFromEnvironment)
	TrustedDial Dial = dialer.DialContext
)

func newClient(dial Dial, proxy func(*http.Request) (*url.URL, error)) *http.Client {
	return &http.Client{
		Transport: &http.Transport{
			Proxy: proxy, DialContext: dial, ForceAttemptHTTP2: true, TLSHandshakeTimeout: 10 * time.Second,
			MaxIdleConnsPerHost: 512, IdleConnTimeout: 90 * time.Second,
		},
		CheckRedirect: sameOrigin,
	}
}

// sameOrigin keeps credentials, which travel in headers of every name, with
// the server that they were configured for.
func sameOrigin(next *http.Request, via []*http.Request) error {
	first := via[0].URL
	if len(via) > 5 {
		return errors.New("too many redirects")
	}
	if next.URL.Host != first.Host || next.URL.Scheme != first.Scheme {
		return fmt.Errorf("it redirects to %s://%s; if you trust that address, use it instead", next.URL.Scheme, next.URL.Host)
	}
	return nil
}

// anySite tells the next site nothing of the last.
func anySite(next *http.Request, via []*http.Request) error {
	if len(via) > 10 {
		return errors.New("too many redirects")
	}
	next.Header.Del("Referer")
	return nil
}

// SameServer reports whether two addresses have one scheme, host and port.
func SameServer(a, b string) bool {
	x, errX := url.Parse(a)
	y, errY := url.Parse(b)
	return a == b || errX == nil && x.Host != "" && errY == nil && x.Scheme == y.Scheme && x.Host == y.Host
}
