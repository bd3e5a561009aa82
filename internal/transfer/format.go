package transfer

import (
	"cmp"
	"fmt"
	"io"
	"strconv"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"github.com/parley-chat/parley/internal/chat"
	"github.com/parley-chat/parley/internal/conversation"
)

// fields are those of a JSON object. The other products publish no schema, so
// their exports are read through gjson, for which any field may be missing or odd.
type fields = map[string]gjson.Result

// format is one product's way to write a conversation.
type format struct {
	matches func(fields) bool
	read    func(fields, *incoming) error
}

var formats = []format{
	{isParley, readParley}, {isChatGPT, readChatGPT}, {isClaude, readClaude}, {isOpenWebUI, readOpenWebUI}, {isLibreChat, readLibreChat},
}

func formatOf(doc fields) (format, bool) {
	for _, f := range formats {
		if f.matches(doc) {
			return f, true
		}
	}
	return format{}, false
}

// titleOf names a conversation in a problem.
func titleOf(doc fields) string {
	name := cmp.Or(doc["title"].Str, doc["name"].Str, doc["chat"].Get("title").Str, doc["id"].Str, doc["uuid"].Str, doc["conversationId"].Str)
	return strings.Clone(cmp.Or(chat.TitleFrom(name), "Untitled")) // a slice would keep all of the JSON alive
}

var errNoMessages = invalid("Its messages are missing or damaged.")

// incoming is a conversation as a format reads it.
type incoming struct {
	conversation.Tree
	json       string
	assets     *assets
	inline     map[string]string // the content of files that the JSON itself holds, by id
	usualModel string            // for answers that name none
	evenEmpty  bool              // keep it even if it has no messages
	folders    []string          // if set, it is only a list of folders
}

// content finds the file that a part names.
func (in *incoming) content(id string) (source, bool) {
	if data, ok := in.inline[id]; ok {
		return source{id, int64(len(data)), func() (io.ReadCloser, error) { return io.NopCloser(strings.NewReader(data)), nil }}, true
	}
	return in.assets.find(id)
}

// embed gives the part for a file whose content is at hand.
func (in *incoming) embed(name, mediaType, data string) piece {
	if in.inline == nil {
		in.inline = map[string]string{}
	}
	id := "inline " + strconv.Itoa(len(in.inline))
	in.inline[id] = data
	return attached(chat.Attachment{ID: id, Name: name, MediaType: mediaType})
}

// document is for a file of which the export has at most the text. The model
// read that text when the file was sent, and so it does here.
func (in *incoming) document(name, text string) []piece {
	if name = cmp.Or(name, "Pasted text"); text == "" {
		return []piece{attached(chat.Attachment{Name: name})}
	}
	context := said(chat.ContextPart, fmt.Sprintf("<file name=%q>\n%s\n</file>", name, text))
	if !strings.HasSuffix(strings.ToLower(name), ".txt") {
		name += ".txt" // or it would not open
	}
	return []piece{in.embed(name, "text/plain", text), context}
}

// when reads a time as Unix milliseconds, or 0 if it is none.
func when(value gjson.Result) int64 {
	for _, layout := range []string{time.RFC3339, "2006-01-02T15:04:05Z0700", "2006-01-02T15:04:05", time.DateTime + "Z07:00", time.DateTime} {
		if value.Type != gjson.String {
			break
		}
		if t, err := time.Parse(layout, value.Str); err == nil {
			return max(t.UnixMilli(), 0)
		}
	}
	ms := value.Float() * 1000
	if !(ms > 0 && ms < 1e23) {
		return 0
	}
	for ms > 1e14 { // as seconds it is thousands of years away, so its unit is a smaller one
		ms /= 1000
	}
	return int64(ms + 0.5)
}

// texts joins those that are not blank.
func texts(all ...string) string {
	var kept []string
	for _, text := range all {
		if strings.TrimSpace(text) != "" {
			kept = append(kept, text)
		}
	}
	return strings.Join(kept, "\n\n")
}

// textOf reads what is a string, a block of content or a list of those.
func textOf(content gjson.Result) string {
	var all []string
	for _, block := range content.Array() {
		if block.IsObject() {
			all = append(all, block.Get("title").Str, block.Get("url").Str, block.Get("text").Str, block.Get("value").Str, block.Get("file_path").Str)
		} else {
			all = append(all, block.String())
		}
	}
	return texts(all...)
}
