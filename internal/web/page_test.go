package web

import (
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/parley-chat/parley/internal/fault"
	"github.com/parley-chat/parley/internal/outbound"
	"github.com/parley-chat/parley/internal/web/webtest"
)

func reaching(t *testing.T, sites ...*webtest.Server) *Service {
	guard := outbound.NewGuard()
	var hosts []outbound.Host
	for _, site := range sites {
		host, err := outbound.ParseHost(site.Host)
		if err != nil {
			t.Fatal(err)
		}
		hosts = append(hosts, host)
	}
	guard.Allow(hosts)
	return &Service{browser: guard.Browser}
}

func TestAPageIsReadAcrossSitesWithItsLinks(t *testing.T) {
	first, second := webtest.Start(t), webtest.Start(t)
	first.Handle("/short", http.RedirectHandler(second.URL+"/tides", http.StatusFound))
	page, err := reaching(t, first, second).Read(t.Context(), first.URL+"/short")
	want := "# Tides\n\nHigh water at the harbour is at noon. See [the moon](" + second.URL + "/moon)."
	if err != nil || page.URL != second.URL+"/tides" || page.Title != "Tide tables" || page.Markdown != want ||
		page.Image != second.URL+"/wave.png" || !slices.Equal(page.Links, []string{second.URL + "/about", second.URL + "/moon"}) {
		t.Errorf("got %+v and %v", page, err)
	}
	if referer := second.Requests()[0].Referer(); referer != "" {
		t.Errorf("the second site was told of %s", referer)
	}
}

func TestAStatedCharsetIsFollowed(t *testing.T) {
	site := webtest.Start(t)
	site.Serve("/old", "text/plain; charset=koi8-r", "\xc4\xc1")
	if page, err := reaching(t, site).Read(t.Context(), site.URL+"/old"); page.Markdown != "да" {
		t.Errorf("got %q and %v", page.Markdown, err)
	}
}

func TestWhatCannotBeReadSaysWhy(t *testing.T) {
	site, private := webtest.Start(t), webtest.Start(t)
	site.Handle("/inside", http.RedirectHandler(private.URL+"/tides", http.StatusFound))
	site.Handle("/loop", http.RedirectHandler("/loop", http.StatusFound))
	site.Serve("/huge", "text/plain", strings.Repeat("a", maxPageBytes+1))
	site.Serve("/paper", "application/pdf", "not one")
	for address, words := range map[string]string{
		private.URL + "/tides":                  "private or local address",
		site.URL + "/inside":                    "private or local address",
		site.URL + "/loop":                      "too many redirects",
		site.URL + "/huge":                      "larger than 20 MB",
		site.URL + "/gone":                      "404 Not Found",
		site.URL + "/wave.png":                  "image/png",
		site.URL + "/paper":                     "not really a .pdf",
		"ftp://" + site.Host:                    "starts with http",
		"http://ann:pw@" + site.Host + "/tides": "no password",
	} {
		_, err := reaching(t, site).Read(t.Context(), address)
		if err == nil || !strings.Contains(err.Error(), words) || fault.Is(err, fault.KindNotFound) != strings.HasSuffix(address, "/gone") {
			t.Errorf("%s: got %v, want %q", address, err, words)
		}
	}
	if len(private.Requests()) > 0 {
		t.Error("the private site was reached")
	}
}
