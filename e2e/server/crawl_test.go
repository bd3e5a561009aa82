package server

import (
	"bytes"
	"compress/gzip"
	"io"
	"net/http"
	"net/http/httptest"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/parley-chat/parley/internal/knowledge"
	"github.com/parley-chat/parley/internal/store"
	"github.com/parley-chat/parley/internal/store/db"
)

// website serves pages that a test can change. One that is a number is that status, and one that is a path redirects there.
type website struct {
	url          string
	pages, asked sync.Map
}

func startWebsite(w *world, pages map[string]string) *website {
	site := &website{}
	for path, page := range pages {
		site.pages.Store(path, page)
	}
	server := httptest.NewServer(http.HandlerFunc(func(out http.ResponseWriter, r *http.Request) {
		site.asked.Store(r.URL.Path, true)
		page, _ := site.pages.Load(r.URL.Path)
		text, ok := page.(string)
		if status, err := strconv.Atoi(text); err == nil {
			out.WriteHeader(status)
		} else if !ok {
			http.NotFound(out, r)
		} else if strings.HasPrefix(text, "/") {
			http.Redirect(out, r, text, http.StatusFound)
		} else {
			_, _ = io.WriteString(out, strings.ReplaceAll(text, "$SITE", "http://"+r.Host))
		}
	}))
	w.t.Cleanup(server.Close)
	site.url = server.URL
	w.user("admin").ok("PUT", "/api/allowed-hosts", object{"hosts": []string{server.Listener.Addr().String()}})
	return site
}

func htmlPage(text string, links ...string) string {
	page := "<!doctype html><html><title>" + text + "</title><body><p>" + text + "</p>"
	for _, link := range links {
		page += `<a href="` + link + `">on</a> `
	}
	return page
}

func siteInput(url string, pages, depth int) object {
	return object{"url": url, "maxPages": pages, "depth": depth, "everyHours": 24}
}

// crawled waits for the collection's one site, and gives it and the paths of its pages.
func (s shelf) crawled(w *website) (site knowledge.Site, paths string) {
	s.t.Helper()
	eventually(s.t, "the crawl ends", func() bool {
		site = decode[list[knowledge.Site]](s.client, s.ok("GET", s.path+"/sites", nil)).Items[0]
		return !site.Crawling
	})
	return site, strings.ReplaceAll(s.paths(), w.url, "")
}

func TestASiteLosesRemovedPagesButNotThoseThatFail(t *testing.T) {
	onBoth(t, func(t *testing.T, w *world, c *client) {
		web := startWebsite(w, map[string]string{
			"/robots.txt": "\uFEFFDisallow: /\nUser-agent: *\nDisallow: /docs/private",
			"/docs/":      htmlPage("Home", "a#top", "b", "private", "/blog", "logo.png"),
			"/docs/a":     htmlPage("Apples", "deep"), "/docs/b": htmlPage("Bananas"), "/docs/deep": htmlPage("Dates", "deeper"),
		})
		s := c.collection(false)
		path := "/api/sites/" + s.create(s.path+"/sites", siteInput(web.url+"/docs/", 10, 2))
		site, paths := s.crawled(web)
		equal(t, "the pages", paths+site.Problem, "/docs/ /docs/a /docs/b /docs/deep")
		for _, path := range []string{"/docs/private", "/blog", "/docs/logo.png", "/docs/deeper"} {
			_, asked := web.asked.Load(path)
			equal(t, path+" was asked for", asked, false)
		}
		refresh := func() (string, string) {
			c.ok("POST", path+"/refresh", nil)
			site, paths := s.crawled(web)
			return site.Problem, paths
		}
		passage := s.search("dates").Sources[0].PassageID

		web.pages.Store("/docs/a", "503")
		web.pages.Delete("/docs/b")
		problem, paths := refresh()
		equal(t, "with one failing and one removed", paths, "/docs/ /docs/a /docs/deep")
		contains(t, "the problem", problem, "/docs/a: The site answered 503")
		equal(t, "the passage of a page that is unchanged", s.search("dates").Sources[0].PassageID, passage)

		web.pages.Store("/robots.txt", "500")
		problem, paths = refresh()
		equal(t, "with the site down", paths, "/docs/ /docs/a /docs/deep")
		contains(t, "the problem", problem, "500")

		web.pages.Store("/robots.txt", "403")
		web.pages.Store("/docs/", "200")
		_, paths = refresh()
		equal(t, "with an empty first page", paths, "/docs/ /docs/a /docs/deep")

		web.pages.Store("/robots.txt", htmlPage("An app: it answers every address"))
		web.pages.Store("/docs/", htmlPage("Cherries"))
		problem, paths = refresh()
		equal(t, "with no links left", paths+problem, "/docs/")
		equal(t, "the new text", s.found("cherry"), web.url+"/docs/")
		c.ok("DELETE", path, nil)
		equal(t, "without the site", s.paths(), "")
	})
}

func TestASiteKeepsItsTypedPathOrSaysWhyItHasOnePage(t *testing.T) {
	t.Parallel()
	w := start(t, usual)
	web := startWebsite(w, map[string]string{
		"/robots.txt": "User-agent: *\nDisallow: /shut/in",
		"/":           "/docs/intro", "/docs/": "/docs/intro", "/shut/": htmlPage("Shut", "in"),
		"/docs/intro": htmlPage("Intro", "setup", "faq"), "/docs/setup": htmlPage("Setup"), "/docs/faq": htmlPage("FAQ", "#top"),
	})
	ann := w.user("ann")
	for _, c := range []struct {
		typed          string
		depth          int
		paths, problem string
	}{
		{"/", 3, "/docs/faq /docs/intro /docs/setup", ""},
		{"/docs/", 3, "/docs/faq /docs/intro /docs/setup", ""},
		{"/docs/intro", 3, "/docs/intro", "not under /docs/intro/"},
		{"/docs/intro", 0, "/docs/intro", ""},
		{"/docs/faq", 3, "/docs/faq", ""},
		{"/shut/", 3, "/shut/", "robots.txt forbids"},
	} {
		s := ann.collection(false)
		s.create(s.path+"/sites", siteInput(web.url+c.typed, 10, c.depth))
		site, paths := s.crawled(web)
		equal(t, "the pages of "+c.typed, paths, c.paths)
		equal(t, c.typed+" has a problem", site.Problem != "", c.problem != "")
		contains(t, "the problem of "+c.typed, site.Problem, c.problem)
	}
}

func TestASitemapIsReadUpToThePageLimit(t *testing.T) {
	t.Parallel()
	w := start(t, usual)
	web := startWebsite(w, map[string]string{
		"/maps/all.xml": `<?xml version="1.0"?><sitemapindex xmlns="http://www.sitemaps.org/schemas/sitemap/0.9"><sitemap><loc>$SITE/one.xml.gz</loc></sitemap></sitemapindex>`,
		"/a":            htmlPage("A", "/unlisted"), "/b": htmlPage("B"), "/c": htmlPage("C"), "/unlisted": htmlPage("U"),
	})
	var zipped bytes.Buffer
	z := gzip.NewWriter(&zipped)
	_, err := io.WriteString(z, strings.ReplaceAll("<urlset><url><loc> $/a </loc></url><url><loc>$/b</loc></url><url><loc>$/c</loc></url></urlset>", "$", web.url))
	check(t, err)
	check(t, z.Close())
	web.pages.Store("/one.xml.gz", zipped.String())

	s := w.user("ann").collection(false)
	id := s.create(s.path+"/sites", siteInput(web.url+"/maps/all.xml", 2, 3))
	site, paths := s.crawled(web)
	equal(t, "the pages", paths, "/a /b")
	contains(t, "the problem", site.Problem, "page limit of 2")
	s.ok("PUT", "/api/sites/"+id, object{"maxPages": 9, "depth": 3, "everyHours": 1})
	site, paths = s.crawled(web)
	equal(t, "with a higher limit", paths+site.Problem, "/a /b /c")

	// As if the hour were nearly over.
	web.pages.Delete("/c")
	w.stop()
	data, err := store.Open(t.Context(), w.dir, "")
	check(t, err)
	row, err := data.Site(t.Context(), id)
	check(t, err)
	equal(t, "the wait for the next crawl", row.DueAt-row.CrawledAt, time.Hour.Milliseconds())
	row.DueAt = time.Now().Add(300 * time.Millisecond).UnixMilli()
	check(t, data.Write(t.Context(), func(tx *store.Tx) error { return tx.SaveSite(t.Context(), db.SaveSiteParams(row)) }))
	check(t, data.Close())
	w.serve()
	eventually(t, "the schedule has refreshed it", func() bool { return s.indexed().Documents == 2 })
}

func TestASiteAtAPrivateAddressIsNotReached(t *testing.T) {
	t.Parallel()
	w := start(t, usual)
	web := startWebsite(w, map[string]string{"/": htmlPage("Inside")})
	w.user("admin").ok("PUT", "/api/allowed-hosts", object{"hosts": []string{}})
	s := w.user("ann").collection(false)
	s.refused(422, "POST", s.path+"/sites", siteInput("ftp://example.test/", 1, 0))
	s.create(s.path+"/sites", siteInput(web.url, 1, 0))
	site, _ := s.crawled(web)
	contains(t, "the problem", site.Problem, "private or local address")
	for path := range web.asked.Range {
		t.Errorf("%s was asked for", path)
	}
}
