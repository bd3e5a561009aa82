package knowledge

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"time"

	"github.com/parley-chat/parley/internal/access"
	"github.com/parley-chat/parley/internal/chat"
	"github.com/parley-chat/parley/internal/config"
	"github.com/parley-chat/parley/internal/fault"
	"github.com/parley-chat/parley/internal/store"
	"github.com/parley-chat/parley/internal/store/db"
)

const sitesPerCollection = 20

// SiteLimits say how far and how often a site is crawled.
type SiteLimits struct {
	MaxPages   int64 `json:"maxPages" minimum:"1" maximum:"2000"`
	Depth      int64 `json:"depth" minimum:"0" maximum:"10" doc:"How many links away from the address a page may be. A sitemap's links are not followed."`
	EveryHours int64 `json:"everyHours" minimum:"0" maximum:"8760" doc:"0 refreshes it only on request."`
}

// SiteInput is a site to add.
type SiteInput struct {
	URL string `json:"url" maxLength:"1000" doc:"A page, for the pages under it, or a sitemap."`
	SiteLimits
}

// Site is one with how its crawling stands.
type Site struct {
	ID string `json:"id"`
	SiteInput
	Pages     int64  `json:"pages"`
	Crawling  bool   `json:"crawling"`
	CrawledAt int64  `json:"crawledAt"`
	Problem   string `json:"problem" doc:"What the last crawl left out, and why."`
}

func due(at int64) bool { return at > 0 && at <= time.Now().UnixMilli() }

func nextCrawl(site db.Site) int64 {
	if site.EveryHours == 0 {
		return 0
	}
	return site.CrawledAt + site.EveryHours*time.Hour.Milliseconds()
}

func siteOf(s db.Site, pages int64) Site {
	return Site{s.ID, SiteInput{s.Url, SiteLimits{s.MaxPages, s.Depth, s.EveryHours}}, pages, due(s.DueAt), s.CrawledAt, s.Problem}
}

// Sites lists a collection's sites.
func (s *Service) Sites(ctx context.Context, actor access.Actor, collectionID string) (list []Site, err error) {
	if _, err := Find(ctx, s.store.Queries, collectionID, actor.Use); err != nil {
		return nil, err
	}
	rows, err := s.store.Sites(ctx, collectionID)
	for _, row := range rows {
		list = append(list, siteOf(row.Site, row.Pages))
	}
	return list, err
}

// AddSite adds a site, and starts to crawl it.
func (s *Service) AddSite(ctx context.Context, actor access.Actor, collectionID string, in SiteInput) (Site, error) {
	site := db.Site{
		ID: chat.NewID(), CollectionID: collectionID, MaxPages: in.MaxPages, Depth: in.Depth, EveryHours: in.EveryHours,
		CreatedBy: actor.UserID, DueAt: time.Now().UnixMilli(),
	}
	err := s.change(ctx, collectionID, actor.Edit, func(tx *store.Tx, _ db.Collection) error {
		u, ok := config.WebAddress(strings.TrimSpace(in.URL))
		if !ok || u.User != nil {
			return fault.Invalid("url", "An address starts with http:// or https://, and holds no password.")
		}
		site.Url = canonical(u)
		others, err := tx.Sites(ctx, collectionID)
		switch {
		case err != nil:
			return err
		case slices.ContainsFunc(others, func(other db.SitesRow) bool { return other.Site.Url == site.Url }):
			return fault.Invalid("url", "The collection has this site already.")
		case len(others) >= sitesPerCollection:
			return fault.Conflict("A collection can have at most %d sites.", sitesPerCollection)
		}
		return tx.SaveSite(ctx, db.SaveSiteParams(site))
	})
	s.wakeCrawler()
	return siteOf(site, 0), err
}

// editSite stores what edit makes of a site, if check allows it.
func (s *Service) editSite(ctx context.Context, id string, check func(access.Resource) error, edit func(*db.Site)) error {
	site, err := s.store.Site(ctx, id)
	if err == nil {
		err = s.change(ctx, site.CollectionID, check, func(tx *store.Tx, _ db.Collection) error {
			if site, err = tx.Site(ctx, id); err != nil {
				return err
			}
			edit(&site)
			return tx.SaveSite(ctx, db.SaveSiteParams(site))
		})
		s.wakeCrawler()
	}
	return noSite(err)
}

// noSite does not tell a site that is hidden from one that is missing.
func noSite(err error) error {
	if store.Missing(err) || fault.Is(err, fault.KindNotFound) {
		return fault.NotFound("site")
	}
	return err
}

// SaveSite changes a site's limits, and crawls it again.
func (s *Service) SaveSite(ctx context.Context, actor access.Actor, id string, in SiteLimits) error {
	return s.editSite(ctx, id, actor.Edit, func(site *db.Site) {
		site.MaxPages, site.Depth, site.EveryHours, site.DueAt = in.MaxPages, in.Depth, in.EveryHours, time.Now().UnixMilli()
	})
}

// Refresh crawls a site now, unless that is under way.
func (s *Service) Refresh(ctx context.Context, actor access.Actor, id string) error {
	return s.editSite(ctx, id, actor.Edit, func(site *db.Site) {
		if !due(site.DueAt) {
			site.DueAt = time.Now().UnixMilli()
		}
	})
}

// DeleteSite removes a site and its pages.
func (s *Service) DeleteSite(ctx context.Context, actor access.Actor, id string) error {
	site, err := s.store.Site(ctx, id)
	if err == nil {
		err = s.discard(ctx, site.CollectionID, actor.Edit, func(tx *store.Tx, _ db.Collection) error {
			return cmp.Or(tx.DeleteSite(ctx, id), tx.DiscardDocuments(ctx, site.CollectionID, id))
		})
	}
	return noSite(err)
}

// crawlDue starts the crawls that are due, and sleeps until the next.
func (s *Service) crawlDue(ctx context.Context) error {
	sites, err := s.store.ScheduledSites(ctx)
	for _, site := range sites {
		if !due(site.DueAt) {
			s.runAfter(time.Until(time.UnixMilli(site.DueAt)), "schedule", s.crawlDue)
			break
		}
		s.run("crawl "+site.ID, func(ctx context.Context) error { return s.crawl(ctx, site.ID) })
	}
	return err
}
