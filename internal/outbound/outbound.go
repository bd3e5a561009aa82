// Package outbound makes the HTTP clients through which Parley reaches anything else.
package outbound

import (
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"syscall"
	"time"
)

// ErrPrivate is wrapped by the error for an address that is not on the public internet.
var ErrPrivate = errors.New("only an admin can connect Parley to a private or local address")

// The clients keep connections open, and so are shared.
var (
	// Trusted is for addresses that the operator or an admin chose.
	Trusted = newClient(nil, http.ProxyFromEnvironment)
	// Guarded is for all others. It checks the address that it is about to
	// connect to, so neither DNS nor a redirect gets around it. It uses no
	// proxy, which would hide that address.
	Guarded = newClient(refusePrivate, nil)
)

// For gives the client for an address, by whether an admin chose it.
func For(trusted bool) *http.Client {
	if trusted {
		return Trusted
	}
	return Guarded
}

func newClient(check func(string, string, syscall.RawConn) error, proxy func(*http.Request) (*url.URL, error)) *http.Client {
	dialer := &net.Dialer{Timeout: 10 * time.Second, KeepAlive: 30 * time.Second, Control: check}
	return &http.Client{
		Transport: &http.Transport{
			Proxy: proxy, DialContext: dialer.DialContext, ForceAttemptHTTP2: true, TLSHandshakeTimeout: 10 * time.Second,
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

// reserved is what IsGlobalUnicast and IsPrivate let through although it is
// not the public internet, or can lead to an IPv4 address that is not.
var reserved = []netip.Prefix{
	netip.MustParsePrefix("0.0.0.0/8"),
	netip.MustParsePrefix("100.64.0.0/10"), // carrier NAT, Tailscale, and one cloud's metadata
	netip.MustParsePrefix("192.0.0.0/24"),
	netip.MustParsePrefix("198.18.0.0/15"),
	netip.MustParsePrefix("240.0.0.0/4"),
	netip.MustParsePrefix("::/96"),
	netip.MustParsePrefix("64:ff9b::/32"), // NAT64
	netip.MustParsePrefix("2001::/32"),    // Teredo
	netip.MustParsePrefix("2002::/16"),    // 6to4
	netip.MustParsePrefix("fec0::/10"),
}

func refusePrivate(_, address string, _ syscall.RawConn) error {
	target, err := netip.ParseAddrPort(address)
	if err != nil {
		return err
	}
	ip := target.Addr().Unmap().WithZone("")
	if !ip.IsGlobalUnicast() || ip.IsPrivate() || slices.ContainsFunc(reserved, func(p netip.Prefix) bool { return p.Contains(ip) }) {
		return ErrPrivate
	}
	return nil
}

// SameServer reports whether two addresses have one scheme, host and port.
func SameServer(a, b string) bool {
	x, errX := url.Parse(a)
	y, errY := url.Parse(b)
	return a == b || errX == nil && x.Host != "" && errY == nil && x.Scheme == y.Scheme && x.Host == y.Host
}
