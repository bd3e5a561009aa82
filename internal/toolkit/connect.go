package toolkit

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"net/http"
	"time"

	"github.com/parley-chat/parley/internal/config"
	"github.com/parley-chat/parley/internal/oauth"
	"github.com/parley-chat/parley/internal/outbound"
	"github.com/parley-chat/parley/internal/tool"
	"github.com/parley-chat/parley/internal/tool/mcp"
	"github.com/parley-chat/parley/internal/tool/openapi"
	"github.com/parley-chat/parley/internal/tool/sql"
)

// connection is one kind of toolkit at work.
type connection struct {
	tool.Toolkit
	check func(context.Context) error // contacts the service, if listing its tools does not
	close func()
}

func (c *Service) client(t toolkit) *http.Client {
	if t.Trusted {
		return outbound.Trusted
	}
	return c.guard.Client
}

// connect contacts nothing yet.
func (c *Service) connect(k kit, operations func(context.Context, toolkit) ([]openapi.Operation, error)) connection {
	timeout := time.Duration(k.file.Timeout)
	if k.Kind == config.KindSQL {
		database := sql.Database{Dial: c.guard.Dial, RowLimit: cmp.Or(k.RowLimit, sql.DefaultRowLimit), Timeout: cmp.Or(timeout, 30*time.Second)}
		database.Address, _ = sql.ParseAddress(k.URL) // it was checked when it came in
		if database.Password = cmp.Or(k.secret, k.Password, database.Password); k.Trusted {
			database.Dial = outbound.TrustedDial
		}
		return connection{database.Tools(), database.Check, func() {}}
	}

	client, headers := *c.client(k.toolkit), map[string]string{}
	if maps.Copy(headers, k.Headers); k.Secret != nil {
		name, value := k.Secret.header(k.secret)
		headers[name] = value
	}
	if k.account != nil {
		client.Transport = oauth.Transport{Next: client.Transport, Account: k.account}
	} else if k.OAuth != nil {
		client.Transport = oauth.Transport{Next: client.Transport}
	}
	if k.Kind == config.KindMCP {
		server := mcp.New(mcp.Server{
			URL: k.URL, Headers: headers, Client: &client, Command: k.file.Command, Env: k.file.Env, Timeout: timeout, Files: c.keepFile,
		})
		return connection{server, func(context.Context) error { return nil }, server.Close}
	}
	service := openapi.Service{URL: k.URL, Headers: headers, Client: &client, Timeout: cmp.Or(timeout, 2*time.Minute), Files: c.keepFile}
	tools := newLazy(func(ctx context.Context) (tool.List, error) {
		list, err := operations(ctx, k.toolkit)
		if err != nil {
			return nil, fmt.Errorf("its OpenAPI document cannot be read: %w", err)
		}
		return service.Tools(list), nil
	})
	return connection{tools, service.Check, tools.close}
}
