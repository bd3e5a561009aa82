package knowledge

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"path"
	"slices"
	"strings"
	"time"

	"github.com/temoto/robotstxt"
	"golang.org/x/time/rate"

	"github.com/parley-chat/parley/internal/chat"
	"github.com/parley-chat/parley/internal/fault"
	"github.com/parley-chat/parley/internal/store"
	"github.com/parley-chat/parley/internal/store/db"
	"github.com/parley-chat/parley/internal/web"
)

const (
	pace            = 200 * time.Millisecond // between requests, unless robots.txt asks for more
	slowestPace     = 30 * time.Second
	requestsPerPage = 3 // bounds a crawl whose links lead to anything but pages
	maxFailures     = 20
)

// crawler is one pass over a site. Its faults are the site's, and other errors Parley's own.
type crawler struct {
	intake
	site    db.Site
	scope   scope
	robots  *robotstxt.RobotsData
	limiter *rate.Limiter

	queue    []link
	seen     map[string]bool // was queued
	kept     map[string]bool // was stored, by path
	gone     map[string]bool // the site says that it is not there
	failures []string        // that may pass
	cut      bool            // a limit ended it
	first    string          // the page that it began at, unless that was a sitemap
	outside  bool            // a link led to a page of the site that is out of scope
}

type link struct {
	address string
	depth   int64
}

func (s *Service) crawl(ctx context.Context, siteID string) error {
	site, err := s.store.Site(ctx, siteID)
	if err != nil || !due(site.DueAt) {
		return unlessGone(err)
	}
	in, err := s.intake(ctx, site.CollectionID, site.CreatedBy, background)
	if err != nil {
		return unlessGone(err)
	}
	in.siteID = siteID
	c := &crawler{intake: in, site: site, limiter: rate.NewLimiter(rate.Every(pace), 3), seen: map[string]bool{}, kept: map[string]bool{}, gone: map[string]bool{}}
	var problem string
	if err = c.pass(ctx); errors.Is(err, errOvertaken) {
		return nil
	} else if refusal, ok := errors.AsType[*fault.Error](err); ok {
		problem = refusal.Message
	} else if problem = c.problem(); err != nil {
		return err
	}
	return unlessGone(s.editSite(ctx, siteID, background, func(now *db.Site) {
		if now.DueAt == site.DueAt {
			now.CrawledAt, now.Problem = time.Now().UnixMilli(), problem
			now.DueAt = nextCrawl(*now)
		}
	}))
}

func unlessGone(err error) error {
	if store.Missing(err) || fault.Is(err, fault.KindNotFound) {
		return nil
	}
	return err
}

func (c *crawler) pass(ctx context.Context) error {
	if err := c.begin(ctx); err != nil {
		return err
	}
	if err := c.walk(ctx); err != nil {
		return err
	}
	known, err := c.store.SiteDocuments(ctx, c.site.ID)
	if err != nil {
		return err
	}
	// A page that failed or came empty may be the only way to others, so those are asked for directly.
	doubtful := len(c.failures) > 0 || len(c.kept) == 0
	if doubtful {
		for _, doc := range known {
			c.follow(doc.Path, c.site.Depth)
		}
		if err := c.walk(ctx); err != nil {
			return err
		}
	}
	lost := slices.DeleteFunc(known, func(doc db.Document) bool { return c.kept[doc.Path] || doubtful && !c.gone[doc.Path] })
	if len(lost) == 0 {
		return nil
	}
	return c.discard(ctx, c.site.CollectionID, background, func(tx *store.Tx, _ db.Collection) error {
		for _, doc := range lost {
			if err := tx.DiscardDocuments(ctx, doc.CollectionID, doc.ID); err != nil {
				return err
			}
		}
		return nil
	})
}

// begin reads the site's own address. If that fails, the collection stays as it is.
func (c *crawler) begin(ctx context.Context) error {
	if err := c.readRobots(ctx, c.site.Url); err != nil {
		return err
	}
	first, err := c.fetch(ctx, c.site.Url)
	if err != nil {
		return err
	}
	start, _ := url.Parse(first.URL) // it was just fetched
	if !strings.HasPrefix(c.site.Url, start.Scheme+"://"+start.Host+"/") {
		if err := c.readRobots(ctx, first.URL); err != nil {
			return err
		}
	}
	if listed, ok := parseSitemap(first.Data); ok {
		c.scope = scope{host: hostOf(start)}
		return c.readSitemap(ctx, listed)
	}
	typed, _ := url.Parse(c.site.Url) // so was this
	c.scope, c.seen[c.site.Url], c.seen[canonical(start)] = scopeAfter(typed, start), true, true
	c.first = canonical(start)
	return c.take(ctx, first, 0)
}

// readRobots follows RFC 9309: a site without rules is open, and one whose server fails is closed for now.
func (c *crawler) readRobots(ctx context.Context, address string) error {
	u, err := url.Parse(address)
	if err != nil {
		return err
	}
	res, err := c.web.Fetch(ctx, u.Scheme+"://"+u.Host+"/robots.txt")
	if err != nil && (res.Status/100 != 4 || res.Status == http.StatusTooManyRequests) {
		return err
	}
	// Rules that precede any group are nobody's. The parser would refuse them.
	if c.robots, err = robotstxt.FromString("User-agent: nobody\n" + strings.TrimPrefix(string(res.Data), "\uFEFF")); err != nil {
		return fault.Invalid("", "The site's robots.txt could not be understood, so nothing was read.")
	}
	if delay := c.robots.FindGroup(robotName).CrawlDelay; delay > pace {
		c.limiter = rate.NewLimiter(rate.Every(min(delay, slowestPace)), 1)
	}
	return nil
}

const robotName = "Parley"

var errForbidden = fault.New(fault.KindNotFound, "The site's robots.txt does not allow reading this address.")

func (c *crawler) allowed(address string) bool {
	u, err := url.Parse(address)
	return err == nil && c.robots.TestAgent(u.RequestURI(), robotName)
}

func (c *crawler) fetch(ctx context.Context, address string) (web.Response, error) {
	if !c.allowed(address) {
		return web.Response{}, errForbidden
	}
	if err := c.limiter.Wait(ctx); err != nil {
		return web.Response{}, err
	}
	// The site may have been deleted, or given other limits.
	if now, err := c.store.Site(ctx, c.site.ID); store.Missing(err) || err == nil && now.DueAt != c.site.DueAt {
		return web.Response{}, errOvertaken
	} else if err != nil {
		return web.Response{}, err
	}
	return c.web.Fetch(ctx, address)
}

func (c *crawler) follow(address string, depth int64) {
	u, err := url.Parse(strings.TrimSpace(address))
	if err != nil || depth > c.site.Depth || !readable(u) {
		return
	}
	if !c.scope.holds(u) {
		c.outside = c.outside || hostOf(u) == c.scope.host && canonical(u) != c.site.Url
		return
	}
	if address = canonical(u); c.seen[address] || len(address) > pathBytes {
		return
	}
	if int64(len(c.seen)) >= requestsPerPage*c.site.MaxPages+maxFailures {
		c.cut = true
		return
	}
	c.seen[address], c.queue = true, append(c.queue, link{address, depth})
}

// walk visits the queue, nearest pages first.
func (c *crawler) walk(ctx context.Context) error {
	for inARow := 0; len(c.queue) > 0 && inARow < maxFailures; c.queue = c.queue[1:] {
		if int64(len(c.kept)) >= c.site.MaxPages {
			c.cut = true
			break
		}
		next, before := c.queue[0], len(c.failures)
		res, err := c.fetch(ctx, next.address)
		if err == nil && !slices.Contains([]string{"image", "audio", "video", "font"}, path.Dir(res.MediaType)) {
			err = c.take(ctx, res, next.depth)
		}
		if err = c.note(next.address, err); err != nil {
			return err
		}
		if inARow++; len(c.failures) == before {
			inARow = 0
		}
	}
	return nil
}

// note keeps what the site did wrong, and gives back any other error.
func (c *crawler) note(address string, err error) error {
	refusal, ok := errors.AsType[*fault.Error](err)
	switch {
	case !ok:
		return err
	case refusal.Kind == fault.KindNotFound:
		c.gone[address] = true
	default:
		c.failures = append(c.failures, address+": "+refusal.Message)
	}
	return nil
}

// take stores a page as Markdown, and queues its links.
func (c *crawler) take(ctx context.Context, res web.Response, depth int64) error {
	u, _ := url.Parse(res.URL) // it was just fetched
	address := canonical(u)
	if c.kept[address] || !c.scope.holds(u) || !c.allowed(address) || len(address) > pathBytes {
		return nil // a redirect led there
	}
	page, err := res.Page(ctx)
	if err != nil {
		return err
	}
	c.seen[address] = true
	for _, link := range page.Links {
		c.follow(link, depth+1)
	}
	if strings.TrimSpace(page.Markdown) == "" {
		return nil
	}
	f, err := c.keep(ctx, chat.Clip(cleanPath(strings.ReplaceAll(page.Title, "/", " ")), labelBytes)+".md", strings.NewReader(page.Markdown))
	if err != nil {
		return err
	}
	c.kept[address] = true
	return c.put(ctx, db.Document{Path: address, Title: page.Title}, f)
}

func (c *crawler) problem() string {
	var lines []string
	if n := len(c.failures); n == 1 {
		lines = append(lines, "One address could not be read, and stays as it was. "+c.failures[0])
	} else if n > 1 {
		lines = append(lines, fmt.Sprintf("%d addresses could not be read, and stay as they were. The first is %s", n, c.failures[0]))
	} else if len(c.kept) == 0 {
		lines = append(lines, "No page with text was found. Parley does not run a site's scripts.")
	} else if alone := len(c.kept) == 1 && c.kept[c.first] && !c.cut; alone && len(c.gone) > 0 {
		lines = append(lines, "Only the first page was read: pages that it links to are missing, or the site's robots.txt forbids them.")
	} else if alone && c.outside {
		lines = append(lines, fmt.Sprintf("Only the first page was read: it links to pages that are not under %s/. To read those, add the site by a shorter address.", c.scope.folder))
	}
	if c.cut {
		lines = append(lines, fmt.Sprintf("The site has more than its page limit of %d allows, and the rest was left out.", c.site.MaxPages))
	}
	return strings.Join(lines, " ")
}
