package chat

// Way says how a file reached the model.
type Way string

// The ways.
const (
	BeingRead  Way = "reading"
	Whole      Way = "whole"
	Outlined   Way = "outline"    // too large: the model got its outline, and tools to read and search it
	Cut        Way = "start"      // too large, for a model without tools
	Seen       Way = "seen"       // as a picture
	Described  Way = "described"  // a vision model put it into words
	Unseen     Way = "unseen"     // a picture, with no vision model to look at it
	Unread     Way = "plain"      // of a type that is not read
	Unreadable Way = "unreadable" // encrypted, damaged or the like
	Earlier    Way = "earlier"    // its turn has been trimmed: the model gets its name, and the tools. Never stored.
)

// Reading stands, at the start of an answer, for one of the question's files.
// The content itself is fetched for each request, and so goes when the file does.
type Reading struct {
	FileID string `json:"fileId"`
	Name   string `json:"name"`
	How    Way    `json:"how" enum:"reading,whole,outline,start,seen,described,unseen,plain,unreadable"`
	Detail string `json:"detail,omitempty" doc:"Why it is unreadable, or the model that described it."`
	Tokens int    `json:"tokens,omitempty" doc:"About what it takes in the model's context."`
	Shown  int    `json:"shown,omitempty" doc:"The bytes of its start, or of its outline, that the model got."`
	Length int    `json:"length,omitempty" doc:"The bytes of its whole text, if the model did not get that."`
	Side   int    `json:"side,omitempty" doc:"The longest side, at most, of the picture that the model got."`
	Bytes  int    `json:"bytes,omitempty" doc:"Of the pictures that it got."`

	Scans    int `json:"scans,omitempty" doc:"How many of its pages have no text."`
	ScansHow Way `json:"scansHow,omitempty" enum:"seen,described,unseen"`
}

// HasText reports a document, which tools can read and search. r may be nil.
func (r *Reading) HasText() bool {
	return r != nil && (r.How == Whole || r.How == Outlined || r.How == Cut || r.How == Earlier)
}

// Pictures counts those that a vision model is shown of the file.
func (r *Reading) Pictures() int {
	if r.How == Seen {
		return 1
	} else if r.ScansHow == Seen {
		return r.Scans
	}
	return 0
}
