package knowledge

import (
	"net/url"
	"testing"
)

func TestARedirectKeepsTheTypedPathUnlessItLeavesIt(t *testing.T) {
	for _, c := range []struct{ typed, start, want string }{
		{"http://a.test/docs", "https://b.test/docs/intro", "b.test/docs"},
		{"https://a.test/docs/index.html", "https://a.test/docs/en/intro", "a.test/docs"},
		{"https://a.test/next.js", "https://a.test/next.js/", "a.test/next.js"},
		{"https://a.test/docs/", "https://a.test/manual/", "a.test/manual"},
		{"https://a.test/docs/", "https://a.test/docs", "a.test/docs"},
	} {
		typed, _ := url.Parse(c.typed)
		start, _ := url.Parse(c.start)
		if got := scopeAfter(typed, start); got.host+got.folder != c.want {
			t.Errorf("%+v: got %+v", c, got)
		}
	}
}
