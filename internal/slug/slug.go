// Package slug makes ids that people can read.
package slug

import (
	"crypto/rand"
	"regexp"
	"strings"

	"github.com/parley-chat/parley/internal/chat"
)

var notSlug = regexp.MustCompile(`[^a-z0-9]+`)

// Of gives a name in small letters, digits and dashes, or otherwise if that leaves nothing.
func Of(name, otherwise string) string {
	if s := strings.Trim(chat.Clip(notSlug.ReplaceAllString(strings.ToLower(name), "-"), 24), "-"); s != "" {
		return s
	}
	return otherwise
}

// ID makes a new id. Its random end keeps it from revealing, or taking, an id
// of another user's or of the config file.
func ID(name, otherwise string) string {
	return Of(name, otherwise) + "-" + strings.ToLower(rand.Text()[:7])
}
