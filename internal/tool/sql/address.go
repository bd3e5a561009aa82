package sql

import (
	"cmp"
	"crypto/tls"
	"errors"
	"fmt"
	"net/url"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// Address is a database. It is read here, and never by a driver, since theirs
// may name files and sockets on the server, and fill gaps from its environment.
type Address struct {
	MySQL          bool
	Host           string
	Port           uint16
	User, Password string
	Name           string
	SSLMode        string
}

var hostOrAddress = regexp.MustCompile(`^[A-Za-z0-9_.:-]+$`)

// ParseAddress reads postgres:// or mysql://user:password@host:port/name?sslmode=mode. Its errors quote none of it.
func ParseAddress(text string) (a Address, err error) {
	u, err := url.Parse(text)
	if err != nil || !slices.Contains([]string{"postgres", "postgresql", "mysql"}, u.Scheme) || !hostOrAddress.MatchString(u.Hostname()) || u.Fragment != "" {
		return a, errors.New("it must look like postgres://user@host:5432/name or mysql://user@host:3306/name, with special characters percent-encoded")
	}
	a = Address{MySQL: u.Scheme == "mysql", Host: u.Hostname(), Port: 5432, User: u.User.Username(), Name: strings.TrimPrefix(u.Path, "/")}
	if a.Password, _ = u.User.Password(); a.MySQL {
		a.Port = 3306
	}
	if u.Port() != "" {
		port, err := strconv.ParseUint(u.Port(), 10, 16)
		if a.Port = uint16(port); err != nil || port == 0 {
			return a, errors.New("its port must be from 1 to 65535")
		}
	}
	if a.User == "" || a.Name == "" || strings.ContainsRune(a.User+a.Password+a.Name, 0) {
		return a, errors.New("it must name a user and a database, as in postgres://user@host/name")
	}
	options, err := url.ParseQuery(u.RawQuery)
	a.SSLMode = cmp.Or(options.Get("sslmode"), "prefer")
	modes := []string{"disable", "prefer", "require", "verify-full"}
	if options.Del("sslmode"); err != nil || len(options) > 0 || !slices.Contains(modes, a.SSLMode) {
		return a, fmt.Errorf("its only option is sslmode, which is one of %s", strings.Join(modes, ", "))
	}
	return a, nil
}

// tls gives the modes the meanings that PostgreSQL gives them.
func (a Address) tls() *tls.Config {
	if a.SSLMode == "disable" {
		return nil
	}
	return &tls.Config{ServerName: a.Host, InsecureSkipVerify: a.SSLMode != "verify-full"}
}
