package transfer

import (
	"encoding/json"
	"io"
	"strings"

	"github.com/parley-chat/parley/internal/conversation"
)

// formatVersion rises when an older Parley would misread an export.
const (
	formatVersion = 1
	versionKey    = "parley"
)

// document is a file of Parley's own export: a conversation, or else the list of folders.
type document struct {
	Version int `json:"parley"`
	*conversation.Tree
	Folders []string `json:"folders,omitzero"`
}

func isParley(doc fields) bool { return doc[versionKey].Int() > 0 }

func readParley(_ fields, in *incoming) error {
	d := document{Tree: &in.Tree}
	if err := json.Unmarshal([]byte(in.json), &d); err != nil {
		return invalid("It is not as Parley writes it (%v).", err)
	}
	if d.Folders == nil && (in.Origin == "" || len(in.Origin) > 300) {
		return invalid("Its origin is missing or too long.")
	}
	for _, m := range in.Messages {
		for _, f := range m.Files() {
			if f.ID != "" {
				f.ID = assetID(f.ID)
			}
		}
		for _, p := range m.Parts {
			if p.Reading != nil {
				p.Reading.FileID = assetID(p.Reading.FileID)
			}
		}
	}
	in.folders, in.evenEmpty = d.Folders, true
	return nil
}

// assetID is how the name of a stored file starts in a ZIP.
func assetID(fileID string) string { return "file-" + strings.ReplaceAll(fileID, "-", "") }

func writeJSON(w io.Writer, d document) error {
	d.Version = formatVersion
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	return encoder.Encode(d)
}
