package knowledge

import (
	"bytes"
	"compress/gzip"
	"context"
	"encoding/xml"
	"io"
	"net/url"
	"strings"

	"golang.org/x/net/html/charset"

	"github.com/parley-chat/parley/internal/fault"
)

const (
	sitemapBytes = 50 << 20 // the format's own limit
	maxSitemaps  = 50       // that an index may name
)

// sitemap is a list of pages or, as an index, of other sitemaps.
type sitemap struct {
	XMLName  xml.Name
	Pages    []string `xml:"url>loc"`
	Sitemaps []string `xml:"sitemap>loc"`
}

func parseSitemap(data []byte) (m sitemap, ok bool) {
	var content io.Reader = bytes.NewReader(data)
	if unzipped, err := gzip.NewReader(bytes.NewReader(data)); err == nil {
		content = io.LimitReader(unzipped, sitemapBytes)
	}
	decoder := xml.NewDecoder(content)
	decoder.CharsetReader = charset.NewReaderLabel
	err := decoder.Decode(&m)
	return m, err == nil && (m.XMLName.Local == "urlset" || m.XMLName.Local == "sitemapindex")
}

// readSitemap queues the pages of a sitemap, or of the sitemaps that it names.
func (c *crawler) readSitemap(ctx context.Context, m sitemap) error {
	c.followListed(m)
	for i, address := range m.Sitemaps {
		if c.cut = c.cut || i == maxSitemaps; c.cut {
			break
		}
		u, err := url.Parse(strings.TrimSpace(address))
		if err != nil || !c.scope.holds(u) {
			continue
		}
		res, err := c.fetch(ctx, u.String())
		if inner, ok := parseSitemap(res.Data); ok {
			c.followListed(inner)
		} else if err == nil {
			err = fault.Invalid("", "It is not a sitemap.")
		}
		if err := c.note(u.String(), err); err != nil {
			return err
		}
	}
	return nil
}

// followListed queues pages at the greatest depth, so that their own links are not followed.
func (c *crawler) followListed(m sitemap) {
	for _, address := range m.Pages {
		c.follow(address, c.site.Depth)
	}
}
