package openaichat

import (
	"cmp"
	"encoding/json"
	"strings"
)

// detailBytes is what a block counts for against the reply's limit, beside its content.
const detailBytes = 128

// detail is a block of OpenRouter's reasoning_details, or a piece of one.
type detail struct {
	Type      string `json:"type"`
	Text      string `json:"text,omitempty"`
	Summary   string `json:"summary,omitempty"`
	Signature string `json:"signature,omitempty"`
	Data      string `json:"data,omitempty"`
	ID        string `json:"id,omitempty"`
	Format    string `json:"format,omitempty"`
	Index     int    `json:"index"`
}

// details joins streamed pieces into the blocks that a signature was made over.
type details struct {
	blocks []*block
	sealed bool // a block is signed or encrypted
}

type block struct {
	detail
	text, summary strings.Builder
}

// add takes a piece and gives the number of bytes kept for it.
func (ds *details) add(d detail) int {
	size := len(d.Text) + len(d.Summary) + len(d.Signature) + len(d.Data)
	var last *block
	if len(ds.blocks) > 0 {
		last = ds.blocks[len(ds.blocks)-1]
	}
	if last == nil || last.Type != d.Type || last.Index != d.Index || d.Data != "" || last.Signature != "" && size > 0 {
		last = &block{detail: d}
		ds.blocks = append(ds.blocks, last)
		size += detailBytes
	}
	last.text.WriteString(d.Text)
	last.summary.WriteString(d.Summary)
	last.Signature, last.ID, last.Format = cmp.Or(last.Signature, d.Signature), cmp.Or(last.ID, d.ID), cmp.Or(last.Format, d.Format)
	ds.sealed = ds.sealed || d.Signature != "" || d.Data != ""
	return size
}

// opaque gives the blocks to send back, or nil if they only repeat the visible reasoning.
func (ds *details) opaque() []byte {
	if !ds.sealed {
		return nil
	}
	list := make([]detail, len(ds.blocks))
	for i, b := range ds.blocks {
		list[i] = b.detail
		list[i].Text, list[i].Summary = b.text.String(), b.summary.String()
	}
	data, _ := json.Marshal(list) // strings and numbers cannot fail
	return data
}
