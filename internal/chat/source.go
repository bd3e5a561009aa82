package chat

import (
	"cmp"
	"fmt"
	"strings"
)

// Source is something that a call found, which an answer cites by its number.
// It is a reference and grants nothing: whatever it points to checks its own readers.
type Source struct {
	Number int    `json:"number" doc:"The answer cites it as [number]. Numbers go on through a branch."`
	Title  string `json:"title"`
	Text   string `json:"text,omitempty" doc:"The passage that matched, or a page's summary."`

	// For a web page.
	URL   string `json:"url,omitempty"`
	Image string `json:"image,omitempty" doc:"The address, on this server, of the page's picture."`

	// For a passage of a collection.
	CollectionID string `json:"collectionId,omitempty"`
	Collection   string `json:"collection,omitempty" doc:"Its name."`
	DocumentID   string `json:"documentId,omitempty"`
	PassageID    int64  `json:"passageId,omitempty"`
	Path         string `json:"path,omitempty"`
	Section      string `json:"section,omitempty"`
}

// LastSource gives the highest number that a source among parts has.
func LastSource(parts []Part) (number int) {
	for _, p := range parts {
		if p.Call != nil && len(p.Call.Sources) > 0 {
			number = max(number, p.Call.Sources[len(p.Call.Sources)-1].Number)
		}
	}
	return number
}

// ListSources words sources for a model.
func ListSources(sources []Source) string {
	entries := []string{"Cite what you use by its number, as [1]."}
	for _, s := range sources {
		place := strings.TrimSuffix(cmp.Or(s.URL, s.Path)+", "+s.Section, ", ")
		entries = append(entries, strings.TrimSpace(fmt.Sprintf("[%d] %s (%s)\n%s", s.Number, s.Title, place, s.Text)))
	}
	return strings.Join(entries, "\n\n")
}
