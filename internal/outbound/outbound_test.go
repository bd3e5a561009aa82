package outbound

import (
	"errors"
	"net"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"
)

// Nothing is dialled here: the addresses go only to the function that judges them.
func TestOnlyPublicAddressesPass(t *testing.T) {
	for want, addresses := range map[error][]string{
		nil: {"203.0.113.7", "172.15.255.255", "172.32.0.0", "100.63.255.255", "100.128.0.0", "::ffff:203.0.113.7", "2001:db8::1"},
		ErrPrivate: {
			"127.0.0.1", "127.8.8.8", "::1", "0.0.0.0", "0.1.2.3", "::", // this machine
			"10.0.0.1", "172.16.0.0", "172.31.255.255", "192.168.1.1", "100.64.0.1", "fd00::1", "fec0::1", // private networks
			"169.254.1.1", "fe80::1", "fe80::1%eth0", "fec0::1%eth0", // link-local, and with a zone
			"224.0.0.1", "ff02::1", "255.255.255.255", "240.0.0.1", "192.0.0.1", "198.19.0.1", // not for hosts
			"::ffff:127.0.0.1", "::ffff:100.64.0.1", "::10.0.0.1", "64:ff9b::10.0.0.1", "2002:a00:1::", "2001::1", // IPv4 inside IPv6
		},
	} {
		for _, address := range addresses {
			if err := NewGuard().check("", net.JoinHostPort(address, "80")); !errors.Is(err, want) {
				t.Errorf("%s: got %v", address, err)
			}
		}
	}
}

// serve counts its requests, and redirects those that have ?to=.
func serve(t *testing.T) (url string, requests *atomic.Int32) {
	requests = &atomic.Int32{}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		requests.Add(1)
		if r.URL.Path == "/loop" {
			http.Redirect(w, r, "/loop", http.StatusTemporaryRedirect)
		} else if to := r.URL.Query().Get("to"); to != "" {
			http.Redirect(w, r, to, http.StatusTemporaryRedirect)
		}
	}))
	t.Cleanup(server.Close)
	return server.URL, requests
}

func get(client *http.Client, url string) error {
	resp, err := client.Get(url)
	if err != nil {
		return err
	}
	return resp.Body.Close()
}

func TestOnlyATrustedAddressMayBeOnLoopback(t *testing.T) {
	url, requests := serve(t)
	if err := get(Trusted, url); err != nil {
		t.Fatal(err)
	}
	for _, url := range []string{url, strings.Replace(url, "127.0.0.1", "localhost", 1)} {
		if err := get(NewGuard().Client, url); !errors.Is(err, ErrPrivate) {
			t.Errorf("%s: got %v", url, err)
		}
	}
	if requests.Load() != 1 {
		t.Errorf("the server had %d requests", requests.Load())
	}
}

func TestARedirectIsFollowedOnlyWithinItsOrigin(t *testing.T) {
	url, requests := serve(t)
	if err := get(Trusted, url+"?to=/moved"); err != nil || requests.Load() != 2 {
		t.Errorf("got %v after %d requests", err, requests.Load())
	}
	elsewhere, strays := serve(t)
	for _, to := range []string{elsewhere, strings.Replace(url, "http:", "https:", 1)} {
		if err := get(Trusted, url+"?to="+to); err == nil || !strings.Contains(err.Error(), "it redirects to "+to) || strays.Load() > 0 {
			t.Errorf("%s: got %v, and %d requests there", to, err, strays.Load())
		}
	}
	if err := get(Trusted, url+"/loop"); err == nil || !strings.Contains(err.Error(), "too many redirects") {
		t.Errorf("a loop gave %v", err)
	}
}
