package server

import (
	"fmt"
	"net/http"
	"regexp"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/coder/websocket"

	"github.com/parley-chat/parley/internal/auth"
	"github.com/parley-chat/parley/internal/chat"
	"github.com/parley-chat/parley/internal/llm/llmtest"
	"github.com/parley-chat/parley/internal/store/storetest"
)

const password = "correct horse"

func (w *world) setup(email string) object {
	return object{"token": w.setupToken, "name": "Admin", "email": email, "password": password}
}

// browser holds the cookie that a response set.
func (w *world) browser(r response) *client {
	cookie := r.Cookies()[0]
	return &client{w, http.Header{"Cookie": {cookie.Name + "=" + cookie.Value}}}
}

func (w *world) login(email, password string) *client {
	w.t.Helper()
	return w.browser(w.nobody().ok("POST", "/api/auth/login", object{"email": email, "password": password}))
}

func (w *world) firstAdmin() *client {
	w.t.Helper()
	return w.browser(w.nobody().ok("POST", "/api/auth/setup", w.setup("admin@example.test")))
}

func TestA3TwoSetUpsAtOnceMakeOneAdmin(t *testing.T) {
	t.Parallel()
	storetest.Both(t, func(t *testing.T, url string) {
		w := newWorld(t, url, "", llmtest.Options{}).serve()
		guess := w.setup("guess@example.test")
		guess["token"] = ""
		w.nobody().refused(422, "POST", "/api/auth/setup", guess)

		var winner atomic.Pointer[client]
		var attempts sync.WaitGroup
		for i := range 8 {
			attempts.Go(func() {
				r := w.nobody().do("POST", "/api/auth/setup", w.setup(fmt.Sprintf("admin%d@example.test", i)))
				if r.StatusCode != 409 && !winner.CompareAndSwap(nil, w.browser(r)) {
					t.Error("a second set-up succeeded")
				}
			})
		}
		attempts.Wait()
		admin := winner.Load()
		equal(t, "users", len(decode[list[auth.User]](admin, admin.ok("GET", "/api/users", nil)).Items), 1)
		w.restart()
		contains(t, "session", w.nobody().ok("GET", "/api/auth/session", nil).body, `"setupNeeded":false`)
	})
}

func TestPasswordsAreHashedAndThrottled(t *testing.T) {
	t.Parallel()
	w := start(t, "")
	short := w.setup("admin@example.test")
	short["password"] = "short"
	contains(t, "a short password", w.nobody().refused(422, "POST", "/api/auth/setup", short), "8 characters")
	w.firstAdmin()
	w.login(" Admin@Example.TEST ", password).ok("GET", "/api/agents", nil)
	contains(t, "the data folder", w.onDisk(), "$argon2id$")
	lacks(t, "the data folder", w.onDisk(), password)

	wrong := object{"email": "admin@example.test", "password": "a guess"}
	unknown := w.nobody().refused(401, "POST", "/api/auth/login", object{"email": "nobody@example.test", "password": password})
	for range 10 {
		equal(t, "a wrong password reads as an unknown user", w.nobody().refused(401, "POST", "/api/auth/login", wrong), unknown)
	}
	w.nobody().refused(429, "POST", "/api/auth/login", object{"email": "admin@example.test", "password": password})
}

func TestSignInsAndTokensEndWhenRevokedAndTakeTheirSocketsAlong(t *testing.T) {
	t.Parallel()
	w := start(t, "")
	laptop := w.firstAdmin()
	phone := w.login("admin@example.test", password)
	token := decode[struct{ Token string }](laptop, laptop.ok("POST", "/api/me/tokens", object{"name": "CI"})).Token
	script := &client{w, http.Header{"Authorization": {"Bearer " + token}}}
	script.ok("GET", "/api/conversations", nil)
	lacks(t, "what is kept and shown", w.onDisk()+laptop.ok("GET", "/api/me/credentials", nil).body, token)
	(&client{w, http.Header{"Cookie": {auth.CookieName + "=" + token}}}).refused(401, "GET", "/api/conversations", nil)

	b := phone.watch("")
	b.until(func(e chat.Event) bool { return e.Type == chat.GoneEvent })
	laptop.refused(422, "POST", "/api/me/password", object{"current": "a guess", "password": "a new password"})
	laptop.ok("POST", "/api/me/password", object{"current": password, "password": "a new password"})
	_, err := b.read()
	equal(t, "the other browser's socket", websocket.CloseStatus(err), 4401)
	phone.refused(401, "GET", "/api/conversations", nil)

	credentials := decode[list[auth.Credential]](laptop, laptop.ok("GET", "/api/me/credentials", nil)).Items
	equal(t, "credentials", len(credentials), 2)
	laptop.ok("DELETE", "/api/me/credentials/"+credentials[0].ID, nil)
	script.refused(401, "GET", "/api/conversations", nil)
	laptop.ok("POST", "/api/auth/logout", nil)
	laptop.refused(401, "GET", "/api/conversations", nil)
}

func TestAnInvitationMakesOneAccount(t *testing.T) {
	t.Parallel()
	w := start(t, "")
	admin := w.firstAdmin()
	invite := func(email string) string {
		link := decode[struct{ Path string }](admin, admin.ok("POST", "/api/invitations", object{"email": email}))
		return "/api/auth/invitations/" + strings.TrimPrefix(link.Path, "invite/")
	}
	replaced, path := invite("ann@example.test"), invite("Ann@example.test")
	account := object{"name": "Ann", "password": password}
	w.nobody().refused(404, "POST", replaced, account)
	contains(t, "invitation", w.nobody().ok("GET", path, nil).body, "ann@example.test")
	ann := w.browser(w.nobody().ok("POST", path, account))
	ann.refused(404, "GET", "/api/users", nil)
	w.nobody().refused(404, "POST", path, account)
	admin.refused(409, "POST", "/api/invitations", object{"email": "ann@example.test"})
}

func TestTheProxyHeaderCountsOnlyWithItsSecret(t *testing.T) {
	t.Parallel()
	w := start(t, proxyAuth)
	equal(t, "set-up token", w.setupToken, "")
	for _, header := range []http.Header{
		{"X-Forwarded-Email": {"admin@example.test"}},
		{"X-Forwarded-Email": {"admin@example.test"}, "X-Parley-Proxy-Secret": {"a guess"}},
		{"X-Forwarded-Email": {"admin@example.test", "ann@example.test"}, "X-Parley-Proxy-Secret": {proxySecret}},
		{"X-Parley-Proxy-Secret": {proxySecret}},
	} {
		(&client{w, header}).refused(401, "GET", "/api/agents", nil)
	}
	w.user("ADMIN").ok("GET", "/api/users", nil)
	w.nobody().refused(401, "POST", "/api/auth/login", object{"email": "admin@example.test", "password": ""})
}

func TestAnotherSiteCannotUseABrowsersSignIn(t *testing.T) {
	t.Parallel()
	w := start(t, "")
	c := w.firstAdmin()
	c.header.Set("Origin", "http://elsewhere.test")
	c.refused(403, "POST", "/api/me/tokens", object{"name": "stolen"})
	_, resp, _ := c.dial()
	equal(t, "the socket", resp.StatusCode, 403)
	c.header.Set("Origin", *w.url.Load())
	c.ok("POST", "/api/me/tokens", object{"name": "mine"})
}

func TestO2ASubPathIsKeptInPagesAssetsCookiesAndLinks(t *testing.T) {
	t.Parallel()
	w := start(t, "public_url: https://example.test/ai/")
	r := w.nobody().ok("POST", "/ai/api/auth/setup", w.setup("admin@example.test"))
	cookie := r.Cookies()[0]
	equal(t, "cookie", fmt.Sprint(cookie.Path, " ", cookie.Secure, cookie.HttpOnly), "/ai/ true true")
	c := w.browser(r)
	c.header.Set("Origin", "https://example.test") // through a proxy that rewrites Host
	contains(t, "invitation", c.ok("POST", "/ai/api/invitations", object{"email": "a@example.test"}).body, `"https://example.test/ai/invite/`)
	_, _, err := c.dial()
	check(t, err)

	for _, prefix := range []string{"/ai", ""} { // a proxy may strip it
		page := c.ok("GET", prefix+"/c/a-deep-link", nil).body
		contains(t, "page", page, `<base href="/ai/" />`)
		script := c.ok("GET", prefix+regexp.MustCompile(`src="\.(/assets/[^"]+\.js)"`).FindStringSubmatch(page)[1], nil)
		contains(t, "script", script.Header.Get("Content-Type")+script.Header.Get("Cache-Control"), "javascript")
		equal(t, "an old bundle", c.do("GET", prefix+"/assets/0000/index.js", nil).StatusCode, 404)
	}
}
