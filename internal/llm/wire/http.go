package wire

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"

	"github.com/openai/openai-go/v3"
	"github.com/openai/openai-go/v3/option"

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
	return Decode(res, answer)
}

// Decode reads a response that is one JSON document, and closes it.
func Decode(res *http.Response, answer any) error {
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

// unexpected explains a 200 whose body is not what the API promises.
func unexpected(res *http.Response, body []byte) error {
	if isHTML(body) {
		return &llm.Error{Status: res.StatusCode, Message: "The address answered with a web page, not with a model API. Check the base URL."}
	}
	e := Classify(0, nil, body)
	e.Status, e.Message = res.StatusCode, fmt.Sprintf("The provider's answer is not in the expected format: %s", e.Message)
	return e
}
