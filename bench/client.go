package main

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"net/http"
)

// httpClient uses no proxy and follows no redirect, so load stays on loopback.
var httpClient = &http.Client{
	Transport:     &http.Transport{MaxIdleConnsPerHost: 4096, DisableCompression: true},
	CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
}

// client makes one user's requests.
type client struct {
	base   string
	header http.Header
}

// do treats any status but 2xx as an error.
func (c client) do(ctx context.Context, method, path string, body []byte) (io.ReadCloser, error) {
	req, err := http.NewRequestWithContext(ctx, method, c.base+path, bytes.NewReader(body))
	if err != nil {
		return nil, err
	}
	maps.Copy(req.Header, c.header)
	req.Header.Set("Content-Type", "application/json")
	resp, err := httpClient.Do(req)
	if err != nil {
		return nil, err
	}
	if resp.StatusCode/100 != 2 {
		defer resp.Body.Close()
		text, _ := io.ReadAll(io.LimitReader(resp.Body, 200))
		return nil, fmt.Errorf("%s %s: %s: %q", method, path, resp.Status, text)
	}
	return resp.Body, nil
}

// send makes a request and drops the reply.
func (c client) send(ctx context.Context, method, path string, body []byte) error {
	reply, err := c.do(ctx, method, path, body)
	if err != nil {
		return err
	}
	_, err = io.Copy(io.Discard, reply)
	return errors.Join(err, reply.Close())
}

// stream posts body, and hands on each server-sent event of the reply.
func stream[Event any](ctx context.Context, c client, path string, body []byte, handle func(Event) error) error {
	reply, err := c.do(ctx, "POST", path, body)
	if err != nil {
		return err
	}
	defer reply.Close()
	lines := bufio.NewScanner(reply)
	for lines.Scan() {
		data, ok := bytes.CutPrefix(lines.Bytes(), []byte("data: "))
		if !ok || string(data) == "[DONE]" {
			continue
		}
		var event Event
		if err := json.Unmarshal(data, &event); err != nil {
			return err
		}
		if err := handle(event); err != nil {
			return err
		}
	}
	return lines.Err()
}
