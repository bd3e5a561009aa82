package outbound

import (
	"context"
	"errors"
	"net"
	"net/http"
	"net/netip"
	"slices"
	"sync"
	"syscall"
)

// ErrPrivate is wrapped by the error for an address that is not on the public internet.
var ErrPrivate = errors.New("only an admin can connect Parley to a private or local address, or add it to the allowed hosts")

// Guard keeps connections to the public internet and the hosts that admins
// allow. It checks the address that it is about to connect to, so neither DNS
// nor a redirect gets around it.
type Guard struct {
	// Client uses no proxy, which would hide that address.
	Client *http.Client
	// Browser is Client for requests without credentials, which may be redirected to another site.
	Browser *http.Client

	mu      sync.Mutex
	allowed []Host
	open    map[*guarded]bool
}

// NewGuard allows no private address yet.
func NewGuard() *Guard {
	g := &Guard{open: map[*guarded]bool{}}
	g.Client = newClient(g.Dial, nil)
	g.Browser = &http.Client{Transport: g.Client.Transport, CheckRedirect: anySite}
	return g
}

// Allow replaces the allowed hosts, and cuts the connections that it no longer covers.
func (g *Guard) Allow(hosts []Host) {
	defer g.Client.CloseIdleConnections() // or the next request might take one that was just cut
	g.mu.Lock()
	defer g.mu.Unlock()
	g.allowed = hosts
	for conn := range g.open {
		if g.check(conn.name, conn.RemoteAddr().String()) != nil {
			_ = conn.Conn.Close()
		}
	}
}

// Dial is a Dial for TCP.
func (g *Guard) Dial(ctx context.Context, _, address string) (net.Conn, error) {
	name, _, _ := net.SplitHostPort(address) // the dialer reports a bad one
	d := dialer
	d.Control = func(_, resolved string, _ syscall.RawConn) error {
		g.mu.Lock()
		defer g.mu.Unlock()
		return g.check(name, resolved)
	}
	raw, err := d.DialContext(ctx, "tcp", address)
	if err != nil {
		return nil, err
	}
	g.mu.Lock()
	defer g.mu.Unlock()
	if err := g.check(name, raw.RemoteAddr().String()); err != nil { // the list changed meanwhile
		return nil, Unsent{errors.Join(err, raw.Close())}
	}
	conn := &guarded{raw, g, name}
	g.open[conn] = true
	return conn, nil
}

type guarded struct {
	net.Conn
	guard *Guard
	name  string
}

func (c *guarded) Close() error {
	c.guard.mu.Lock()
	delete(c.guard.open, c)
	c.guard.mu.Unlock()
	return c.Conn.Close()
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

// check judges the address that a name led to. The caller holds the lock.
func (g *Guard) check(name, address string) error {
	target, err := netip.ParseAddrPort(address)
	if err != nil {
		return err
	}
	ip := target.Addr().Unmap().WithZone("")
	public := ip.IsGlobalUnicast() && !ip.IsPrivate() && !slices.ContainsFunc(reserved, func(p netip.Prefix) bool { return p.Contains(ip) })
	if public || slices.ContainsFunc(g.allowed, func(h Host) bool { return h.covers(name, ip, target.Port()) }) {
		return nil
	}
	return ErrPrivate
}
