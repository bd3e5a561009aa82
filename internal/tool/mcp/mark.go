package mcp

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"io"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"
)

const markKey = "parley/call"

// markQuestions passes a call's stream of events on, with mark in the _meta of
// each question. The SDK merges all streams before a handler sees their requests.
func markQuestions(body io.ReadCloser, mark string) io.ReadCloser {
	lines := bufio.NewScanner(body)
	lines.Buffer(nil, sdk.DefaultMaxEventSize)
	return &marker{Closer: body, lines: lines, mark: mark}
}

type marker struct {
	io.Closer
	lines *bufio.Scanner
	mark  string
	ready bytes.Buffer
}

func (m *marker) Read(p []byte) (int, error) {
	if m.ready.Len() == 0 {
		if err := m.nextEvent(); err != nil {
			m.ready.Reset()
			return 0, err
		}
	}
	return m.ready.Read(p)
}

func (m *marker) nextEvent() error {
	var data []byte
	for ended := false; !ended; {
		if !m.lines.Scan() && (m.lines.Err() != nil || len(data)+m.ready.Len() == 0) {
			return cmp.Or(m.lines.Err(), io.EOF)
		}
		line := m.lines.Bytes()
		if rest, ok := bytes.CutPrefix(line, []byte("data:")); ok {
			data = append(data, rest...) // JSON needs no line breaks
		} else if ended = len(line) == 0; !ended {
			m.ready.Write(line)
			m.ready.WriteByte('\n')
		}
		if len(data)+m.ready.Len() > sdk.DefaultMaxEventSize {
			return errors.New("an event is too large")
		}
	}
	if len(data) > 0 {
		m.ready.WriteString("data:")
		m.ready.Write(m.marked(data))
		m.ready.WriteByte('\n')
	}
	return m.ready.WriteByte('\n')
}

func (m *marker) marked(data []byte) []byte {
	var message, params map[string]json.RawMessage
	var method string
	if !bytes.Contains(data, []byte("elicitation")) || json.Unmarshal(data, &message) != nil ||
		json.Unmarshal(message["method"], &method) != nil || method != "elicitation/create" ||
		json.Unmarshal(message["params"], &params) != nil || params == nil {
		return data
	}
	// All of this was decoded from JSON, so it can be encoded.
	params["_meta"], _ = json.Marshal(map[string]string{markKey: m.mark})
	message["params"], _ = json.Marshal(params)
	data, _ = json.Marshal(message)
	return data
}
