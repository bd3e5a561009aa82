package outbound

import (
	"errors"
	"net/netip"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func allowing(t *testing.T, entries ...string) *Guard {
	g, hosts := NewGuard(), []Host{}
	for _, entry := range entries {
		host, err := ParseHost(entry)
		if err != nil {
			t.Fatal(err)
		}
		hosts = append(hosts, host)
	}
	g.Allow(hosts)
	return g
}

// Nothing is dialled here.
func TestAnEntryCoversItsOwnHostsOnly(t *testing.T) {
	g := allowing(t, "Wiki.Corp.Example", "*.apps.example:8443", "10.1.0.0/16", "192.168.0.7:5432", "[fd00::1]:80")
	for target, want := range map[string]bool{
		"wiki.corp.example. 10.9.9.9:80": true, "x.wiki.corp.example 10.9.9.9:80": false,
		"a.apps.example 10.9.9.9:8443": true, "a.apps.example 10.9.9.9:22": false, "otherapps.example 10.9.9.9:8443": false,
		"any 10.1.2.3:22": true, "any [::ffff:10.1.2.3]:22": true, "any 10.2.0.1:22": false, " 10.2.0.1:22": false,
		"any 192.168.0.7:5432": true, "any 192.168.0.7:22": false, "any [fd00::1]:80": true, "any [fd00::2]:80": false,
	} {
		name, address, _ := strings.Cut(target, " ")
		if got := g.check(name, address) == nil; got != want {
			t.Errorf("%s: allowed is %t", target, got)
		}
	}
	for _, entry := range []string{"", "*", "http://wiki", "wiki/path", "10.0.0.256", "10.0.0.0/33", "wiki:0", "wiki:http", "two words"} {
		if _, err := ParseHost(entry); err == nil {
			t.Errorf("%q was taken", entry)
		}
	}
}

func TestAnEntryWithoutABlockCoversNoStranger(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		entry := rapid.StringMatching(`[a-c0-2*.:\[\] ]{0,12}`).Draw(t, "entry")
		if h, err := ParseHost(entry); err == nil && h.covers("stranger.example", netip.MustParseAddr("10.9.9.9"), 1) {
			t.Fatalf("%q covers it", entry)
		}
	})
}

func TestRemovingAHostEndsItsOpenConnections(t *testing.T) {
	url, requests := serve(t)
	address := strings.TrimPrefix(url, "http://")
	g := allowing(t, address)
	conn, err := g.Dial(t.Context(), "tcp", address)
	if err := errors.Join(err, get(g.Client, url)); err != nil {
		t.Fatal(err)
	}
	g.Allow(nil)
	if _, err := conn.Write([]byte("GET")); err == nil {
		t.Error("the connection is still open")
	}
	if err := get(g.Client, url); !errors.Is(err, ErrPrivate) || !IsUnsent(err) || requests.Load() != 1 {
		t.Errorf("got %v after %d requests", err, requests.Load())
	}
}
