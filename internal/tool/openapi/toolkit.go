package openapi

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/parley-chat/parley/internal/chat"
	"github.com/parley-chat/parley/internal/oauth"
	"github.com/parley-chat/parley/internal/outbound"
	"github.com/parley-chat/parley/internal/tool"
	"github.com/parley-chat/parley/internal/tool/attach"
)

const maxTextBytes = 1 << 20

// Service is where operations are sent.
type Service struct {
	URL     string
	Headers map[string]string
	Client  *http.Client
	Timeout time.Duration // for one call
	Files   attach.Files  // for responses that are not text
}

// Tools makes a tool of each operation. Its risk follows from its method.
func (s Service) Tools(operations []Operation) (tools tool.List) {
	for _, o := range operations {
		tools = append(tools, tool.Tool{
			Name: o.Name, Description: o.Description, Schema: o.Schema,
			ReadOnly: o.Method == http.MethodGet || o.Method == http.MethodHead, Destructive: o.Method == http.MethodDelete,
			Call: func(ctx context.Context, in tool.Input) (tool.Result, error) { return s.call(ctx, o, in) },
		})
	}
	return tools
}

// Check reports whether anything answers at the address. No operation is safe to try, so credentials go untested.
func (s Service) Check(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, 15*time.Second)
	defer cancel()
	req, err := http.NewRequestWithContext(ctx, http.MethodHead, s.URL, nil)
	if err != nil {
		return err
	}
	resp, err := s.Client.Do(req)
	if resp != nil {
		return resp.Body.Close()
	}
	if errors.Is(err, oauth.ErrUnconnected) {
		return nil
	}
	return errors.New(s.explain(err))
}

func (s Service) explain(err error) string {
	var secrets []string
	for _, value := range s.Headers {
		secrets = append(secrets, value)
	}
	return chat.Clip(outbound.Explain(err, secrets...), 1000)
}

func (s Service) call(ctx context.Context, o Operation, in tool.Input) (tool.Result, error) {
	limited, cancel := context.WithTimeoutCause(ctx, s.Timeout, fmt.Errorf("no answer came within %s (%w)", s.Timeout, context.DeadlineExceeded))
	defer cancel()
	req, err := o.request(limited, s.URL, in.Arguments)
	if err != nil {
		return tool.Failed("The request was not sent: %v.", err), nil
	}
	for name, value := range s.Headers {
		req.Header.Set(name, value)
	}
	// A redirect means that the request arrived, whatever becomes of the next one.
	client, redirect := *s.Client, ""
	client.CheckRedirect = func(next *http.Request, via []*http.Request) error {
		redirect = next.Response.Status
		return s.Client.CheckRedirect(next, via)
	}
	resp, err := client.Do(req)
	switch {
	case err == nil:
	case resp != nil || redirect != "" && outbound.IsUnsent(err):
		return tool.Failed("The service answered %s, and that was not followed: %s.", redirect, s.explain(err)), nil
	case errors.Is(err, oauth.ErrUnconnected):
		return tool.Result{Pause: &chat.Pause{Kind: chat.Connection}}, nil
	case outbound.IsUnsent(err):
		return tool.Failed("The request was not sent, because the service could not be reached: %s.", s.explain(err)), nil
	case limited.Err() != nil:
		return tool.Result{}, context.Cause(limited)
	default:
		return tool.Result{}, fmt.Errorf("the connection was lost (%s)", s.explain(err))
	}
	defer resp.Body.Close()
	// A gateway that gave up does not know what the service went on to do.
	if slices.Contains([]int{http.StatusBadGateway, http.StatusGatewayTimeout}, resp.StatusCode) {
		return tool.Result{}, errors.New("it answered " + resp.Status)
	}
	return s.read(ctx, o, in, resp), nil
}

func (s Service) read(ctx context.Context, o Operation, in tool.Input, resp *http.Response) tool.Result {
	result := tool.Result{Text: "HTTP " + resp.Status + "\n", IsError: resp.StatusCode >= 300}
	for _, name := range []string{"Link", "Location", "Retry-After"} {
		if value := resp.Header.Get(name); value != "" {
			result.Text += name + ": " + chat.Clip(value, 2000) + "\n"
		}
	}
	data, err := io.ReadAll(io.LimitReader(resp.Body, attach.MaxBytes+1))
	mediaType, _, _ := strings.Cut(resp.Header.Get("Content-Type"), ";")
	isText := strings.HasPrefix(mediaType, "text/") || strings.HasSuffix(mediaType, "json") || utf8.Valid(data) && !slices.Contains(data, 0)
	switch {
	case err != nil:
		result.Text += "\n[The rest of the response was lost: " + s.explain(err) + ".]"
	case isText:
		if result.Text += "\n" + strings.ToValidUTF8(string(data[:min(len(data), maxTextBytes)]), "\uFFFD"); len(data) > maxTextBytes {
			result.Text += fmt.Sprintf("\n[The response was cut at %d MiB. Ask for less.]", maxTextBytes>>20)
		}
	default:
		note := s.Files.Add(ctx, in, &result.Output, o.Name, mediaType, data)
		result.Text += "\n" + note
	}
	result.Text = strings.TrimSpace(result.Text)
	return result
}
