package wire

import (
	"bufio"
	"bytes"
	"io"
	"net/http"
	"strings"

	"github.com/openai/openai-go/v3/packages/ssestream"
	"github.com/tidwall/gjson"
)

// Events calls handle with the data of each server-sent event until it reports
// that it is done, and closes the response.
func Events(res *http.Response, handle func(event string, data []byte) (done bool, err error)) error {
	defer func() { _ = res.Body.Close() }()
	// Some gateways leave out the blank line that ends the last event.
	stray := &strayLines{from: io.MultiReader(res.Body, strings.NewReader("\n\n"))}
	events, seen := ssestream.NewDecoder(&http.Response{Body: io.NopCloser(stray)}), false
	for events.Next() {
		seen = true
		event := events.Event()
		data := bytes.TrimSpace(event.Data)
		if len(data) == 0 {
			continue
		}
		if done, err := handle(event.Type, data); done || err != nil {
			return err
		}
	}
	switch {
	case hasError(stray.kept): // Gemini ends a stream that fails with a bare JSON document
		return Classify(0, nil, stray.kept)
	case events.Err() == nil && !seen && !strings.Contains(res.Header.Get("Content-Type"), "event-stream"):
		return unexpected(res, stray.kept)
	}
	return events.Err()
}

// Lines is Events for a stream of JSON objects, one on each line. An object with an error ends it.
func Lines(res *http.Response, handle func(line []byte) (done bool, err error)) error {
	defer func() { _ = res.Body.Close() }()
	lines := bufio.NewScanner(res.Body)
	lines.Buffer(nil, 2*MaxReplyBytes)
	for lines.Scan() {
		line := bytes.TrimSpace(lines.Bytes())
		switch {
		case len(line) == 0:
			continue
		case line[0] != '{':
			return unexpected(res, line)
		case hasError(line):
			return Classify(0, nil, line)
		}
		if done, err := handle(line); done || err != nil {
			return err
		}
	}
	return lines.Err()
}

func hasError(document []byte) bool { return gjson.GetBytes(document, "error").Type != gjson.Null }

// strayLines passes a body on, and keeps the lines of JSON or HTML that an event decoder would skip.
type strayLines struct {
	from            io.Reader
	kept            []byte
	inLine, keeping bool
}

func (s *strayLines) Read(p []byte) (int, error) {
	n, err := s.from.Read(p)
	for line := range bytes.Lines(p[:n]) {
		if !s.inLine {
			s.keeping = strings.IndexByte("{}[]<\" \t", line[0]) >= 0
		}
		if s.keeping && len(s.kept) < maxErrorBytes {
			s.kept = append(s.kept, line...)
		}
		s.inLine = line[len(line)-1] != '\n'
	}
	return n, err
}
