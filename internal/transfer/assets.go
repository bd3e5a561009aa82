package transfer

import (
	"cmp"
	"io"
	"mime"
	"net/http"
	"path"
	"regexp"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/parley-chat/parley/internal/chat"
)

// assetName is how ChatGPT names a file that a message has, and Parley too: its id, then perhaps its own name.
var assetName = regexp.MustCompile(`(?i)^(file[-_][a-z0-9]+)-?(.*)$`)

const (
	namesFile    = "conversation_asset_file_names.json"
	maxNameBytes = 32 << 20
	shortestID   = 20 // a real one has more; "file-notes.json" is just a name
)

// assets are the files in a ZIP that messages name by id.
type assets struct {
	byID  map[string]source
	names map[string]string // what ChatGPT's <id>.dat were called
}

// add reports whether the file is an asset for sure, and so no export even if it is JSON.
func (a *assets) add(file source) bool {
	if strings.EqualFold(file.name, namesFile) {
		a.readNames(file)
		return true
	}
	match := assetName.FindStringSubmatch(file.name)
	if match == nil {
		return false
	}
	if a.byID == nil {
		a.byID = map[string]source{}
	}
	a.byID[strings.ToLower(match[1])], a.byID[strings.ToLower(strings.TrimSuffix(file.name, path.Ext(file.name)))] = file, file
	return len(match[1]) >= shortestID
}

func (a *assets) readNames(file source) {
	if a.names == nil {
		a.names = map[string]string{}
	}
	gjson.ParseBytes(head(file, maxNameBytes)).ForEach(func(stored, own gjson.Result) bool {
		a.names[strings.ToLower(path.Base(stored.Str))] = path.Base(own.Str)
		return true
	})
}

func (a *assets) find(id string) (source, bool) {
	file, ok := a.byID[strings.ToLower(id)]
	return file, ok
}

// describe fills in what a message does not say about its file.
func (a *assets) describe(f chat.Attachment) chat.Attachment {
	file, ok := a.find(f.ID)
	if !ok {
		return f
	}
	own := assetName.FindStringSubmatch(file.name)[2]
	if strings.HasPrefix(own, ".") {
		own = ""
	}
	f.Name = cmp.Or(f.Name, a.names[strings.ToLower(file.name)], own)
	if f.MediaType == "" {
		f.MediaType = cmp.Or(mime.TypeByExtension(path.Ext(f.Name)), http.DetectContentType(head(file, 512)))
	}
	return f
}

// head gives as much of a file's start as can be read.
func head(file source, bytes int64) []byte {
	content, err := file.open()
	if err != nil {
		return nil
	}
	defer content.Close()
	data, _ := io.ReadAll(io.LimitReader(content, bytes))
	return data
}
