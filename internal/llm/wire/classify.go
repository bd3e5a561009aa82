package wire

import (
	"bytes"
	"cmp"
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/url"
	"regexp"
	"strconv"
	"strings"
	"syscall"
	"time"

	"github.com/tidwall/gjson"

	"github.com/parley-chat/parley/internal/chat"
	"github.com/parley-chat/parley/internal/llm"
)

const maxMessageBytes = 2000

// Providers have no common codes for these, so their words are matched.
var (
	overflow = regexp.MustCompile(`(?i)maximum (context|prompt) length|context_length_exceeded|(prompt|input) is too long|` +
		`input token count.*exceeds|range of input length|exceed_context_size|exceeds? (the )?(available )?context|` +
		`longer than the (context|maximum model) length|reduce the length of the messages|exceeded model token limit|` +
		`request_too_large|context length of only`)
	noTools = regexp.MustCompile(`(?i)(does not|doesn't) support (tool|function)|(tools?|tool use|(tool|function) calling)\W? (is|are) not (supported|enabled)|` +
		`no endpoints found that support tool|enable-auto-tool-choice|tools param requires --jinja`)
	noCredit  = regexp.MustCompile(`insufficient_quota`)
	permanent = regexp.MustCompile(`(?i)invalid_request|invalid_prompt|authentication|permission|not_found|billing|validation|content_filter|policy`)
)

// Classify makes an error of a provider's complaint: the body of a failed
// response, or, with status 0, an error event inside a stream.
func Classify(status int, header http.Header, body []byte) *llm.Error {
	e := &llm.Error{Status: status, RetryAfter: retryAfter(header)}
	var codes string
	if gjson.ValidBytes(body) {
		var inner gjson.Result
		e.Message, inner = complaint(gjson.ParseBytes(body))
		codes = inner.Get("type").String() + " " + inner.Get("code").String()
		if code := int(cmp.Or(inner.Get("status_code").Int(), inner.Get("code").Int())); status == 0 && code >= 400 && code < 600 {
			e.Status = code
		}
		if wait, err := time.ParseDuration(inner.Get(`details.#(retryDelay).retryDelay`).String()); err == nil {
			e.RetryAfter = cmp.Or(e.RetryAfter, wait) // Google's way to say it
		}
	} else if isHTML(body) {
		e.Message = fmt.Sprintf("The address answered %d %s with a web page, not with a model API.", status, http.StatusText(status))
	} else {
		e.Message = string(body)
	}
	if e.Message = strings.TrimSpace(e.Message); e.Message == "" {
		e.Message = "The provider gave no reason."
		if status != 0 {
			e.Message = fmt.Sprintf("The provider answered %d %s.", status, http.StatusText(status))
		}
	}

	words := codes + " " + e.Message
	e.Overflow = e.Status != http.StatusTooManyRequests && overflow.MatchString(words)
	e.NoTools = noTools.MatchString(words)
	switch advice := header.Get("X-Should-Retry"); {
	case e.Overflow || e.NoTools || noCredit.MatchString(words):
	case advice != "":
		e.Retry = advice == "true"
	case e.Status == 0: // the request was accepted, so the fault is likely the service's
		e.Retry = !permanent.MatchString(codes)
	default:
		e.Retry = e.Status == http.StatusRequestTimeout || e.Status == http.StatusConflict ||
			e.Status == http.StatusTooManyRequests || e.Status >= 500
	}
	return e
}

// complaint finds the message in an error body, and the object that holds its codes.
func complaint(body gjson.Result) (string, gjson.Result) {
	if body.IsArray() { // Google wraps some errors in a list
		body = body.Get("0")
	}
	inner := body.Get("error")
	if !inner.IsObject() {
		inner = body
	}
	message := cmp.Or(inner.Get("message").String(), inner.Get("Message").String(),
		inner.Get("error").String(), inner.Get("detail").String(), inner.String())
	// OpenRouter's own message is only "Provider returned error".
	if raw := inner.Get("metadata.raw").String(); raw != "" {
		message += ": " + raw
	}
	return message, inner
}

func isHTML(body []byte) bool { return bytes.HasPrefix(bytes.TrimSpace(body), []byte("<")) }

func retryAfter(header http.Header) time.Duration {
	const day = 24 * 60 * 60 // keeps an absurd figure from overflowing
	if ms, err := strconv.ParseFloat(header.Get("Retry-After-Ms"), 64); err == nil && ms > 0 {
		return time.Duration(min(ms, day*1000) * float64(time.Millisecond))
	}
	after := header.Get("Retry-After")
	if seconds, err := strconv.ParseFloat(after, 64); err == nil && seconds > 0 {
		return time.Duration(min(seconds, day) * float64(time.Second))
	}
	if at, err := http.ParseTime(after); err == nil {
		return max(time.Until(at), 0)
	}
	return 0
}

// Unsendable reports a request that could not be encoded.
func Unsendable(err error) error {
	return &llm.Error{Message: "The request could not be written: " + err.Error()}
}

// Unreadable reports a piece of a stream that could not be decoded, which is how a cut often looks.
func Unreadable(err error) error {
	return &llm.Error{Message: "The provider's answer could not be read: " + err.Error(), Retry: true}
}

// Explain turns any failure into the context's error, or else an *llm.Error that is fit to be shown.
func (c Conn) Explain(ctx context.Context, err error) error {
	if err == nil {
		return nil
	}
	if ctx.Err() != nil {
		return ctx.Err()
	}
	known, ok := errors.AsType[*llm.Error](err)
	if !ok {
		known = c.networkError(err)
	}
	e := *known
	// A key as short as "x" or "ollama" is a placeholder, and hiding it would garble the message.
	if len(c.secret) >= 8 {
		e.Message = strings.ReplaceAll(e.Message, c.secret, "[key]")
	}
	e.Message = chat.Clip(strings.ToValidUTF8(e.Message, "\uFFFD"), maxMessageBytes)
	return &e
}

func (c Conn) networkError(err error) *llm.Error {
	if wrapped, ok := errors.AsType[*url.Error](err); ok {
		err = wrapped.Err
	}
	_, badCertificate := errors.AsType[*tls.CertificateVerificationError](err)
	_, notTLS := errors.AsType[tls.RecordHeaderError](err)
	lookup, _ := errors.AsType[*net.DNSError](err)
	switch {
	case errors.Is(err, syscall.ECONNREFUSED):
		return &llm.Error{Retry: true, Message: fmt.Sprintf("Nothing is listening at %s (connection refused). Check the address, and that the server is running.", c.BaseURL)}
	case lookup != nil && lookup.IsNotFound:
		return &llm.Error{Retry: true, Message: fmt.Sprintf("The host %s was not found. Check the address and the network.", lookup.Name)}
	case notTLS || errors.Is(err, http.ErrSchemeMismatch):
		return &llm.Error{Message: fmt.Sprintf("%s does not speak HTTPS. Try http:// instead.", c.BaseURL)}
	case badCertificate:
		return &llm.Error{Message: fmt.Sprintf("The certificate of %s is not trusted: %v", c.Host(), err)}
	}
	return &llm.Error{Retry: true, Message: fmt.Sprintf("The connection to %s failed: %v", c.Host(), err)}
}
