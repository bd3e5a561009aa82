package wire

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"strings"

	"github.com/openai/openai-go/v3"
	"github.com/openai/openai-go/v3/option"
	"github.com/openai/openai-go/v3/packages/ssestream"
	"github.com/tidwall/gjson"

	"github.com/parley-chat/parley/internal/llm"
)

const maxListBytes = 32 << 20

// OpenAI gives an SDK client for the connection. It avoids openai.NewClient,
// which takes an organisation, a project and headers from the environment.
func (c Conn) OpenAI() *openai.Client {
	return &openai.Client{Options: []option.RequestOption{
		option.WithBaseURL(c.BaseURL + "/"), option.WithHTTPClient(c.Client), option.WithMaxRetries(0),
	}}
}

// Do sends a request that no SDK covers: a POST of body as JSON, or a GET if body is nil.
func (c Conn) Do(ctx context.Context, path string, body any) (*http.Response, error) {
	method, data := http.MethodGet, new(bytes.Buffer)
	if body != nil {
		method = http.MethodPost
		if err := json.NewEncoder(data).Encode(body); err != nil {
			return nil, Unsendable(err)
		}
	}
	req, err := http.NewRequestWithContext(ctx, method, c.BaseURL+path, data)
	if err != nil {
		return nil, Unsendable(err)
	}
	if body != nil {
		req.Header.Set("Content-Type", "application/json")
	}
	return c.Client.Do(req)
}

// JSON is Do for an answer that is one JSON document.
func (c Conn) JSON(ctx context.Context, path string, body, answer any) error {
	res, err := c.Do(ctx, path, body)
	if err != nil {
		return err
	}
	defer func() { _ = res.Body.Close() }()
	data, err := io.ReadAll(io.LimitReader(res.Body, maxListBytes))
	if err != nil {
		return err
	}
	if json.Unmarshal(data, answer) != nil {
		return unexpected(res, data)
	}
	return nil
}

// Events calls handle with the data of each server-sent event until it reports
// that it is done, and closes the response.
func Events(res *http.Response, handle func(event string, data []byte) (done bool, err error)) error {
	defer func() { _ = res.Body.Close() }()
	// Some gateways leave out the blank line that ends the last event.
	body := &firstBytes{from: io.MultiReader(res.Body, strings.NewReader("\n\n"))}
	events := ssestream.NewDecoder(&http.Response{Body: io.NopCloser(body)})
	for events.Next() {
		body.enough = true
		event := events.Event()
		data := bytes.TrimSpace(event.Data)
		if len(data) == 0 {
			continue
		}
		if done, err := handle(event.Type, data); done || err != nil {
			return err
		}
	}
	if events.Err() == nil && !body.enough && !strings.Contains(res.Header.Get("Content-Type"), "event-stream") {
		return unexpected(res, body.kept)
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
		case gjson.GetBytes(line, "error").Type != gjson.Null:
			return Classify(0, nil, line)
		}
		if done, err := handle(line); done || err != nil {
			return err
		}
	}
	return lines.Err()
}

// firstBytes keeps the start of a body, to explain one that turns out to hold no events.
type firstBytes struct {
	from   io.Reader
	kept   []byte
	enough bool
}

func (f *firstBytes) Read(p []byte) (int, error) {
	n, err := f.from.Read(p)
	if !f.enough && len(f.kept) < maxErrorBytes {
		f.kept = append(f.kept, p[:n]...)
	}
	return n, err
}

// unexpected explains a 200 whose body is not what the API promises.
func unexpected(res *http.Response, body []byte) error {
	if isHTML(body) {
		return &llm.Error{Status: res.StatusCode, Message: "The address answered with a web page, not with a model API. Check the base URL."}
	}
	e := Classify(0, nil, body)
	e.Status, e.Message = res.StatusCode, fmt.Sprintf("The provider's answer is not in the expected format: %s", e.Message)
	return e
}
