package transfer

import (
	"cmp"
	"fmt"
	"path"
	"regexp"
	"strings"

	"github.com/parley-chat/parley/internal/chat"
)

var (
	unsafe   = regexp.MustCompile(`[<>:"/\\|?*\s\p{Cc}\x{202A}-\x{202E}\x{2066}-\x{2069}]+`)
	reserved = regexp.MustCompile(`(?i)^(con|prn|aux|nul|com\d|lpt\d)(\.|$)`) // by Windows
)

// safeName makes of any text a name that every file system takes.
func safeName(text string) string {
	name := strings.Trim(chat.Clip(unsafe.ReplaceAllString(text, " "), 100), ". ")
	if reserved.MatchString(name) {
		return "_" + name
	}
	return cmp.Or(name, "Untitled")
}

// filePath is where a file lies, seen from its conversation.
func filePath(f chat.Attachment) string {
	extension := path.Ext(f.Name)
	if len(extension) < 2 || len(extension) > 12 || unsafe.MatchString(extension) {
		extension = ""
	}
	return "files/" + assetID(f.ID) + "-" + safeName(strings.TrimSuffix(f.Name, extension)) + extension
}

// names counts those that are taken. Many file systems ignore case.
type names map[string]int

func (taken names) unique(wanted string) string {
	name, key := wanted, strings.ToLower(wanted)
	for taken[strings.ToLower(name)] > 0 {
		taken[key]++
		name = fmt.Sprintf("%s (%d)", wanted, taken[key])
	}
	taken[strings.ToLower(name)]++
	return name
}
