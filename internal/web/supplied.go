package web

import (
	"regexp"
	"slices"
	"strings"

	"github.com/parley-chat/parley/internal/agent"
	"github.com/parley-chat/parley/internal/chat"
)

// People write addresses with or without a scheme, in brackets, in Markdown and before punctuation.
var written = regexp.MustCompile("(?i)(https?://|[\\pL\\pN-]+\\.[\\pL\\pN])[^\\s<>\"`“”，。、）]*")

// apart keeps a neighbour from being read as the start of an address.
var apart = strings.NewReplacer("](", "] ", ":http", ": http", ",http", ", http")

// supplied is what may give an address: what people typed, and the sources
// of calls. Nothing that a model, a page, a file or another tool said counts, since
// whoever wrote that could have put the conversation's secrets into it.
type supplied struct{ typed, found []string }

func suppliedIn(turn agent.Turn) (s supplied) {
	for _, m := range slices.Concat(turn.Past().Kept, turn.Past().Messages) {
		if m.Role == chat.User {
			s.typed = append(s.typed, m.Text())
		}
	}
	for part := range agent.Shown(turn) {
		if part.Call != nil {
			for _, source := range part.Call.Sources {
				s.found = append(s.found, source.URL)
			}
		}
	}
	return s
}

func (s supplied) has(address string) bool {
	want := identity(address)
	is := func(other string) bool { return want != "" && identity(other) == want }
	return slices.ContainsFunc(s.found, is) || slices.ContainsFunc(s.typed, func(text string) bool { return slices.ContainsFunc(addressesIn(text), is) })
}

// addressesIn gives each address in text, with and without each mark that may only follow it.
func addressesIn(text string) (found []string) {
	for _, address := range written.FindAllString(apart.Replace(text), -1) {
		if !strings.Contains(address, "://") {
			address = "https://" + address
		}
		found = append(found, address)
		for marks := 0; marks < 5 && strings.ContainsAny(address[len(address)-1:], ".,;:!?)]}'*_"); marks++ {
			address = address[:len(address)-1]
			found = append(found, address)
		}
	}
	return found
}

// identity is the same for addresses that differ only in their scheme, a last slash or a fragment.
func identity(address string) string {
	u, ok := pageAddress(address)
	if !ok {
		return ""
	}
	return u.Host + strings.TrimSuffix(u.EscapedPath(), "/") + "?" + u.RawQuery
}
