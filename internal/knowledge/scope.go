package knowledge

import (
	"cmp"
	"net/url"
	"path"
	"slices"
	"strings"
)

// scope is the part of the web that a crawl stays in.
type scope struct{ host, folder string }

// scopeOf gives what is under an address, or beside it if it names a file.
func scopeOf(u *url.URL) scope {
	folder := u.Path
	if ending := strings.TrimLeft(path.Ext(folder), ".0123456789"); ending != "" { // /v1.2 is no file
		folder = path.Dir(folder)
	}
	return scope{hostOf(u), strings.TrimSuffix(folder, "/")}
}

// scopeAfter gives the scope of an address that led to start. Sites send /docs/
// on to /docs/intro, so the typed path holds, on start's host, unless start has left it.
func scopeAfter(typed, start *url.URL) scope {
	for _, folder := range []string{strings.TrimSuffix(typed.Path, "/"), scopeOf(typed).folder} {
		// The first is for a folder that only looks like a file, such as /next.js.
		if strings.HasPrefix(start.Path, folder+"/") {
			return scope{hostOf(start), folder}
		}
	}
	return scopeOf(start)
}

func hostOf(u *url.URL) string { return strings.TrimPrefix(strings.ToLower(u.Host), "www.") }

func (s scope) holds(u *url.URL) bool {
	return hostOf(u) == s.host && u.User == nil && strings.HasPrefix(u.Path+"/", s.folder+"/")
}

// canonical gives one spelling of an address.
func canonical(u *url.URL) string {
	plain := *u
	plain.Host, plain.Path, plain.Fragment = strings.ToLower(u.Host), cmp.Or(u.Path, "/"), ""
	return plain.String()
}

var assets = strings.Fields(".png .jpg .jpeg .gif .webp .avif .svg .ico .css .js .mp3 .mp4 .mov .webm .woff .woff2 .zip .gz .tgz .xz .exe .msi .dmg .deb .rpm .iso")

// readable spares the site a request for what is plainly no document.
func readable(u *url.URL) bool { return !slices.Contains(assets, strings.ToLower(path.Ext(u.Path))) }
