package server

import (
	"testing"

	"golang.org/x/sys/unix"

	"github.com/parley-chat/parley/internal/chat"
	"github.com/parley-chat/parley/internal/llm/llmtest"
)

// A limit on file size fails writes as a full disk does, and can be lifted again.
func TestOnAFullDiskResultsAreHeldAndNothingNewStarts(t *testing.T) {
	t.Parallel()
	w := newWorld(t, "", usual, llmtest.Options{})
	w.model.Script("go", calls("post", `{"key":"a","sleepMs":1500}`), calls("post", key("b")), reply{Text: "Done."})
	p := w.launch()
	limit := func(bytes uint64) {
		check(t, unix.Prlimit(p.Process.Pid, unix.RLIMIT_FSIZE, &unix.Rlimit{Cur: bytes, Max: unix.RLIM_INFINITY}, nil))
	}
	c := w.user("ann")
	k := c.with("helper").send("go")
	eventually(t, "the tool runs", func() bool { return w.tools.Calls()["post a"] == 1 })
	limit(0)

	other := c.with("helper")
	contains(t, "a new message", c.refused(503, "POST", other.path+"/messages", other.message("hi")), "disk may be full")
	p.printed(t, "trying again")
	equal(t, "status, which can still be read", k.view().Status, chat.Running)
	equal(t, "found", c.titles(""), "go")
	equal(t, "the next tool's effects", w.tools.Calls()["post b"], 0)

	limit(unix.RLIM_INFINITY)
	equal(t, "calls", statuses(k.until(chat.Idle)), "completed completed")
	equal(t, "effects", w.tools.Calls()["post a"], 1)
	other.ask("hi")
}

func TestOnAFullDiskAnImportEndsWithOneError(t *testing.T) {
	t.Parallel()
	w := newWorld(t, "", usual, llmtest.Options{})
	p, c, file := w.launch(), w.user("ann"), manyChats(20)
	c.ok("GET", "/api/conversations", nil)
	for _, room := range []int{0, len(file)} { // none for the upload, then none for the database
		check(t, unix.Prlimit(p.Process.Pid, unix.RLIMIT_FSIZE, &unix.Rlimit{Cur: uint64(room), Max: unix.RLIM_INFINITY}, nil))
		contains(t, "the error", c.refused(503, "POST", "/api/import", file), "disk may be full")
	}
}
