package llmtest

import (
	"cmp"
	"crypto/sha256"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"net/http"
	"regexp"
	"slices"
	"strings"

	"github.com/tidwall/gjson"
)

// Rejection is a request that the server turned down.
type Rejection struct {
	Status  int
	Code    string // the provider's name for the error
	Message string
	// Malformed marks a mistake that a client could have known to avoid. A wrong
	// key, a full window and the tastes set in Options are not.
	Malformed bool
}

// fault is something that every provider rejects, each in its own words.
type fault int

const (
	wrongKey fault = iota
	unknownModel
	overWindow
	temperatureSet
	toolsOffered
	callWithoutResult
	resultWithoutCall
	badToolName
	emptyContent
	missingSignature
	alteredSignature
)

// OpenAI's rule and Gemini's together: a name should suit every provider.
var toolName = regexp.MustCompile(`^[A-Za-z_][A-Za-z0-9_-]{0,63}$`)

func malformed(format string, args ...any) *Rejection {
	r := refused(http.StatusBadRequest, "", format, args...)
	r.Malformed = true
	return r
}

func refused(status int, code, format string, args ...any) *Rejection {
	return &Rejection{Status: status, Code: code, Message: fmt.Sprintf(format, args...)}
}

func (s *Server) check(f format, req *Request) *Rejection {
	if !json.Valid(req.Body) {
		req.Body, _ = json.Marshal(string(req.Body)) // so that the request can still be listed as JSON
		return malformed("We could not parse the JSON body of your request.")
	}
	rejection := f.decode(req, s.opts)
	req.window = cmp.Or(req.window, s.opts.ContextWindow)
	switch {
	case !s.signedIn(req.Header):
		return f.words(wrongKey, *req)
	case s.opts.Models != nil && !slices.Contains(s.modelIDs(), req.Model):
		return f.words(unknownModel, *req)
	case rejection != nil:
		return rejection
	}
	if rejection := checkShape(f, *req); rejection != nil {
		return rejection
	}
	if rejection := checkImages(*req, s.opts); rejection != nil {
		return rejection
	}
	switch {
	case s.opts.RefusesTemperature && req.temperature:
		return f.words(temperatureSet, *req)
	case s.opts.NoTools && len(req.Tools) > 0:
		return f.words(toolsOffered, *req)
	case s.opts.RequiresSignature && unsignedCall(*req):
		return f.words(missingSignature, *req)
	case req.window > 0 && req.Tokens() > req.window && !req.truncates:
		return f.words(overWindow, *req)
	}
	return nil
}

func checkShape(f format, req Request) *Rejection {
	if len(req.Messages) == 0 {
		return f.words(emptyContent, req)
	}
	offered := map[string]bool{}
	for _, t := range req.Tools {
		switch {
		case !toolName.MatchString(t.Name):
			return f.words(badToolName, req)
		case offered[t.Name]:
			return malformed("tools: Tool names must be unique.")
		case gjson.GetBytes(t.Schema, "type").String() != "object":
			return malformed(`Invalid schema for function '%s': schema must be a JSON Schema of 'type: "object"'.`, t.Name)
		}
		offered[t.Name] = true
	}
	for _, m := range req.Messages {
		if blank(m.Text) && len(m.Calls)+len(m.Images) == 0 {
			return f.words(emptyContent, req)
		}
		for _, c := range m.Calls {
			switch {
			case !c.answered:
				return f.words(callWithoutResult, req)
			case !toolName.MatchString(c.Name):
				return f.words(badToolName, req)
			case !gjson.Valid(c.Arguments) || !gjson.Parse(c.Arguments).IsObject():
				return malformed("Invalid tool call in messages: the arguments of '%s' must be a JSON object.", c.Name)
			}
		}
	}
	return nil
}

func unsignedCall(req Request) bool {
	return slices.ContainsFunc(req.turn(), func(m Message) bool { return len(m.Calls) > 0 && !m.Signed })
}

func (s *Server) signedIn(header http.Header) bool {
	return s.opts.Key == "" || keyIn(header) == s.opts.Key
}

func keyIn(header http.Header) string {
	return cmp.Or(strings.TrimPrefix(header.Get("Authorization"), "Bearer "),
		header.Get("X-Api-Key"), header.Get("X-Goog-Api-Key"), header.Get("Api-Key"))
}

// signature is good for one model and one text. Its bytes are not UTF-8, like those of real ones.
func signature(model, text string) string {
	sum := sha256.Sum256([]byte(model + "\x00" + text))
	return base64.StdEncoding.EncodeToString(append([]byte{0xff, 0x00}, sum[:]...))
}
