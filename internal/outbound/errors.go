package outbound

import (
	"crypto/tls"
	"errors"
	"net"
	"net/url"
	"regexp"
	"strings"
)

// Unsent marks an error that came before the server could act on a request.
type Unsent struct{ Err error }

func (e Unsent) Error() string { return e.Err.Error() }
func (e Unsent) Unwrap() error { return e.Err }

// IsUnsent reports whether a request that failed with err certainly had no effect.
func IsUnsent(err error) bool {
	op, isOp := errors.AsType[*net.OpError](err)
	_, marked := errors.AsType[Unsent](err)
	_, distrusted := errors.AsType[*tls.CertificateVerificationError](err)
	return marked || distrusted || isOp && (op.Op == "dial" || op.Op == "proxyconnect")
}

var address = regexp.MustCompile(`([a-z][a-z0-9+]*://)(?:[^/\s"@]*@)?([^/\s"?]+)[^\s"]*`)

// Explain words an error for users, who must not learn credentials from it.
func Explain(err error, secrets ...string) string {
	if errors.Is(err, ErrPrivate) {
		return ErrPrivate.Error()
	}
	if e, ok := err.(*url.Error); ok { //nolint:errorlint // only the outermost one, whose words add nothing
		err = e.Err
	}
	return Redact(address.ReplaceAllString(err.Error(), "$1$2"), secrets...)
}

// Redact hides the words of secrets in text, but for those too short to tell from other words.
func Redact(text string, secrets ...string) string {
	for _, secret := range secrets {
		for word := range strings.FieldsSeq(secret) {
			if len(word) >= 8 {
				text = strings.ReplaceAll(text, word, "…")
			}
		}
	}
	return text
}
