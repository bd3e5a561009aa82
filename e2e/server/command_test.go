package server

import (
	"regexp"
	"strings"
	"testing"

	"github.com/parley-chat/parley/internal/llm/llmtest"
	"github.com/parley-chat/parley/internal/store/storetest"
)

func TestTheSetUpLinkIsPrintedAtEachStartUntilItIsUsed(t *testing.T) {
	t.Parallel()
	w := newWorld(t, "", "", llmtest.Options{})
	link := regexp.MustCompile(`http://127.0.0.1:\d+/setup\?token=(\w+)`)
	p := w.launch()
	w.setupToken = link.FindStringSubmatch(p.printed(t, "token="))[1]
	w.nobody().ok("GET", "/healthz", nil)
	p.kill()

	p = w.launch("SSH_CONNECTION=192.0.2.1 50000 192.0.2.2 2222", "USER=ops")
	port := (*w.url.Load())[len("http://127.0.0.1:"):]
	contains(t, "output", p.printed(t, "ssh -N -L "+port+":127.0.0.1:"+port+" -p 2222 ops@192.0.2.2"), w.setupToken)
	w.firstAdmin()
	p.kill()
	lacks(t, "output", w.launch().printed(t, "Open "), "setup")
}

func TestAStartThatCannotWorkSaysWhatToDo(t *testing.T) {
	t.Parallel()
	storetest.Both(t, func(t *testing.T, url string) {
		w := newWorld(t, url, "", llmtest.Options{})
		w.launch()
		fails := func(args ...string) string {
			out, err := w.command(args...).CombinedOutput()
			contains(t, "exit", err.Error(), "status 1")
			return string(out)
		}
		contains(t, "a busy port", fails("serve", "--listen", strings.TrimPrefix(*w.url.Load(), "http://")), "choose another port: add --listen 127.0.0.1:")
		contains(t, "a second server", fails(), "another Parley server")
		w.config = "titles: model\ntitels: model\n"
		contains(t, "a misspelt key", fails(), `line 2: unknown field "titels"`)
	})
}

func TestTheOperatorAddsAUserAndResetsAPasswordWhileTheServerRuns(t *testing.T) {
	t.Parallel()
	storetest.Both(t, func(t *testing.T, url string) {
		w := newWorld(t, url, "", llmtest.Options{})
		w.launch()
		out, err := w.command("user", "add", "ann@example.test", "--admin").Output()
		check(t, err)
		words := strings.Fields(string(out))
		ann := w.login("ann@example.test", words[len(words)-1])
		ann.ok("GET", "/api/users", nil)

		reset := w.command("user", "reset-password", "ann@example.test", "--password-stdin")
		reset.Stdin = strings.NewReader(password + "\r\n")
		check(t, reset.Run())
		ann.refused(401, "GET", "/api/users", nil)
		w.login("ann@example.test", password)

		out, _ = w.command("user", "reset-password", "bob@example.test").CombinedOutput()
		contains(t, "an unknown user", string(out), "no such user")
	})
}
