package web

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"io"
	"mime"
	"net/http"
	"net/url"
	"path"
	"strings"
	"time"

	"golang.org/x/text/encoding/htmlindex"

	"github.com/parley-chat/parley/internal/config"
	"github.com/parley-chat/parley/internal/extract"
	"github.com/parley-chat/parley/internal/fault"
	"github.com/parley-chat/parley/internal/outbound"
)

const (
	userAgent       = "Mozilla/5.0 (compatible; Parley)"
	maxPageBytes    = 20 << 20
	maxAddressBytes = 4096
	fetchLimit      = 45 * time.Second
)

// extensions has the media types that say more than an address's own ending does.
var extensions = map[string]string{
	"text/html": "html", "application/xhtml+xml": "xhtml", "application/pdf": "pdf", "application/epub+zip": "epub",
	"text/csv": "csv", "text/markdown": "md", "application/json": "json", "application/xml": "xml", "text/xml": "xml",
	"application/vnd.openxmlformats-officedocument.wordprocessingml.document":   "docx",
	"application/vnd.openxmlformats-officedocument.spreadsheetml.sheet":         "xlsx",
	"application/vnd.openxmlformats-officedocument.presentationml.presentation": "pptx",
}

// Response is what an address gave.
type Response struct {
	URL       string // after redirects
	Status    int    // also beside an error, if the site answered
	MediaType string // without parameters
	Data      []byte

	charset string
}

// Page is a page or a document on the web, as text.
type Page struct {
	URL string // after redirects
	extract.Document
}

// pageAddress parses an address that may be fetched.
func pageAddress(raw string) (*url.URL, bool) {
	u, ok := config.WebAddress(raw)
	if !ok || u.User != nil || len(raw) > maxAddressBytes {
		return nil, false
	}
	u.Host, u.Fragment = strings.ToLower(u.Host), ""
	return u, true
}

// Fetch gets an address through the guarded client. An error is the context's
// or a fault, whose kind is NotFound only if the site says that the page is not there.
func (w *Service) Fetch(ctx context.Context, address string) (Response, error) {
	u, ok := pageAddress(address)
	if !ok {
		return Response{}, fault.Invalid("", "An address starts with http:// or https://, and holds no password.")
	}
	limited, cancel := context.WithTimeout(ctx, fetchLimit)
	defer cancel()
	res, err := w.get(limited, u)
	switch _, explained := errors.AsType[*fault.Error](err); {
	case err == nil || explained:
		return res, err
	case ctx.Err() != nil:
		return res, ctx.Err()
	case limited.Err() != nil:
		return res, fault.Invalid("", "%s did not answer within %.0f seconds.", u.Host, fetchLimit.Seconds())
	}
	return res, fault.Invalid("", "The page could not be fetched: %s.", outbound.Explain(err))
}

func (w *Service) get(ctx context.Context, u *url.URL) (Response, error) {
	req, err := http.NewRequestWithContext(ctx, http.MethodGet, u.String(), nil)
	if err != nil {
		return Response{}, err
	}
	req.Header.Set("User-Agent", userAgent)
	req.Header.Set("Accept", "text/html, */*;q=0.8")
	res, err := w.browser.Do(req)
	if err != nil {
		return Response{}, err
	}
	defer res.Body.Close()
	if res.StatusCode >= 300 {
		kind := fault.KindInvalid
		if res.StatusCode == http.StatusNotFound || res.StatusCode == http.StatusGone {
			kind = fault.KindNotFound
		}
		return Response{Status: res.StatusCode}, fault.New(kind, "The site answered %d %s.", res.StatusCode, http.StatusText(res.StatusCode))
	}
	data, err := io.ReadAll(io.LimitReader(res.Body, maxPageBytes+1))
	if len(data) > maxPageBytes {
		return Response{}, fault.New(fault.KindTooLarge, "The page is larger than %d MB, the most that is read.", maxPageBytes>>20)
	}
	final := *res.Request.URL
	final.User, final.Fragment = nil, ""
	mediaType, parameters, _ := mime.ParseMediaType(cmp.Or(res.Header.Get("Content-Type"), http.DetectContentType(data)))
	return Response{final.String(), res.StatusCode, mediaType, data, parameters["charset"]}, err
}

// Read fetches a page or a document, and gives its text. Its errors are as Fetch's.
func (w *Service) Read(ctx context.Context, address string) (Page, error) {
	res, err := w.Fetch(ctx, address)
	if err != nil {
		return Page{}, err
	}
	return res.Page(ctx)
}

// Page reads what was fetched.
func (r Response) Page(ctx context.Context) (Page, error) {
	u, err := url.Parse(r.URL)
	if err != nil {
		return Page{}, err
	}
	name := path.Base(u.Path)
	if extension, ok := extensions[r.MediaType]; ok {
		name += "." + extension
	}
	var content io.Reader = bytes.NewReader(r.Data)
	// Servers add UTF-8 to anything, and what is not will be found out.
	if encoding, err := htmlindex.Get(r.charset); err == nil && strings.HasPrefix(r.MediaType, "text/") && !strings.EqualFold(r.charset, "utf-8") {
		content = encoding.NewDecoder().Reader(content)
	}
	doc, err := extract.ReadPage(ctx, r.URL, name, content)
	if errors.Is(err, extract.ErrUnsupported) {
		err = fault.Invalid("", "The address holds a file of the type %s, which is not read.", r.MediaType)
	}
	doc.Title = cmp.Or(doc.Title, u.Host+strings.TrimSuffix(u.Path, "/"))
	return Page{r.URL, doc}, err
}
