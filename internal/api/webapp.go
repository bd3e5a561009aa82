package api

import (
	"bytes"
	"cmp"
	"compress/gzip"
	"crypto/sha256"
	"encoding/hex"
	"html"
	"io/fs"
	"mime"
	"net/http"
	"path"
	"strings"
	"sync"

	"github.com/danielgtaylor/huma/v2"

	"github.com/parley-chat/parley/web"
)

// Nothing that a model or a user writes can load or run anything from elsewhere.
const contentPolicy = "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data: blob:; " +
	"object-src 'none'; base-uri 'self'; form-action 'self'; frame-ancestors 'none'"

// webApp serves the bundle. Its files keep their names from build to build, so
// they are served under a digest of the whole, and cached for good.
type webApp struct {
	digest  func() string
	index   func() []byte
	gzipped sync.Map // by name
}

func newWebApp(prefix string) *webApp {
	app := &webApp{digest: sync.OnceValue(bundleDigest)}
	app.index = sync.OnceValue(func() []byte {
		page, _ := web.Files.ReadFile("dist/index.html") // embedded
		return []byte(strings.NewReplacer(
			`<base href="/" />`, `<base href="`+html.EscapeString(prefix)+`/" />`,
			"./assets/", "./assets/"+app.digest()+"/",
		).Replace(string(page)))
	})
	return app
}

func bundleDigest() string {
	hash := sha256.New()
	_ = fs.WalkDir(web.Files, "dist", func(name string, _ fs.DirEntry, _ error) error {
		content, _ := web.Files.ReadFile(name) // a folder has none
		hash.Write([]byte(name))
		hash.Write(content)
		return nil
	})
	return hex.EncodeToString(hash.Sum(nil)[:6])
}

func (app *webApp) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	if r.Method != http.MethodGet && r.Method != http.MethodHead {
		writeProblem(w, huma.Error404NotFound("There is no such route. /api/openapi.json lists them all."))
		return
	}
	if r.URL.Path == "/preview.html" {
		servePreview(w)
		return
	}
	header := w.Header()
	header.Set("Content-Security-Policy", contentPolicy)
	asset, isAsset := strings.CutPrefix(r.URL.Path, "/assets/")
	if !isAsset { // the app has the routes
		header.Set("Content-Type", "text/html; charset=utf-8")
		header.Set("Cache-Control", "no-cache")
		header.Set("Referrer-Policy", "same-origin")
		_, _ = w.Write(app.index())
		return
	}

	digest, name, _ := strings.Cut(asset, "/")
	content, err := web.Files.ReadFile("dist/assets/" + name)
	if err != nil || digest != app.digest() {
		http.NotFound(w, r)
		return
	}
	header.Set("Content-Type", cmp.Or(mime.TypeByExtension(path.Ext(name)), "application/octet-stream"))
	header.Set("Cache-Control", "public, max-age=31536000, immutable")
	header.Set("Vary", "Accept-Encoding")
	if strings.Contains(r.Header.Get("Accept-Encoding"), "gzip") && path.Ext(name) != ".woff2" {
		header.Set("Content-Encoding", "gzip")
		once, _ := app.gzipped.LoadOrStore(name, sync.OnceValue(func() []byte { return compress(content) }))
		content = once.(func() []byte)()
	}
	_, _ = w.Write(content)
}

func compress(content []byte) []byte {
	var buffer bytes.Buffer
	zipper := gzip.NewWriter(&buffer)
	_, _ = zipper.Write(content) // a Buffer takes everything
	_ = zipper.Close()
	return buffer.Bytes()
}
