package oauth

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/oauthex"
	"golang.org/x/oauth2"

	"github.com/parley-chat/parley/internal/outbound"
)

// discover fills in the client as MCP's authorisation rules say. The SDK's
// own handler does this inside one blocking call, which no restart survives.
func (c *Client) discover(ctx context.Context, web *http.Client, service string) error {
	address, err := url.Parse(service)
	if err != nil {
		return err
	}
	asked, err := probe(ctx, web, service)
	if err != nil {
		return err
	}
	origin := address.Scheme + "://" + address.Host
	const wellKnown = "/.well-known/oauth-protected-resource"
	resource, err := first[oauthex.ProtectedResourceMetadata](ctx, web,
		asked["resource_metadata"], origin+wellKnown+strings.TrimSuffix(address.EscapedPath(), "/"), origin+wellKnown)
	if err != nil {
		return err
	}
	named := resource != nil && len(resource.AuthorizationServers) > 0
	if !named { // before revision 2025-06-18, a server was its own authorisation server
		resource = &oauthex.ProtectedResourceMetadata{Resource: origin + address.EscapedPath(), AuthorizationServers: []string{origin}}
	}
	if within, _, _ := strings.Cut(resource.Resource, "?"); !strings.HasPrefix(origin+address.EscapedPath()+"/", strings.TrimSuffix(within, "/")+"/") {
		return fmt.Errorf("the server asks for tokens that are meant for another one, %s", resource.Resource)
	}
	server, err := describeServer(ctx, web, resource.AuthorizationServers[0], named)
	if err != nil {
		return err
	}
	for _, endpoint := range []string{server.AuthorizationEndpoint, server.TokenEndpoint} {
		if !strings.HasPrefix(endpoint, "https://") && !strings.HasPrefix(endpoint, address.Scheme+"://") {
			return fmt.Errorf("the server's sign-in address %q does not start with https://", endpoint)
		}
	}

	c.Resource, c.Issuer, c.SendsName = resource.Resource, server.Issuer, server.AuthorizationResponseIssParameterSupported
	c.Endpoint.AuthURL, c.Endpoint.TokenURL = server.AuthorizationEndpoint, server.TokenEndpoint
	if len(c.Scopes) == 0 {
		if c.Scopes = strings.Fields(asked["scope"]); len(c.Scopes) == 0 {
			c.Scopes = resource.ScopesSupported
		}
		if len(c.Scopes) > 0 && slices.Contains(server.ScopesSupported, "offline_access") {
			c.Scopes = append(c.Scopes, "offline_access") // or there may be no refresh token
		}
	}
	return c.register(ctx, web, server)
}

// probe gives what the server says to a request without a token.
func probe(ctx context.Context, web *http.Client, service string) (map[string]string, error) {
	req, err := http.NewRequestWithContext(ctx, http.MethodPost, service, strings.NewReader(`{"jsonrpc":"2.0","id":0,"method":"tools/list"}`))
	if err != nil {
		return nil, err
	}
	req.Header = http.Header{"Content-Type": {"application/json"}, "Accept": {"application/json, text/event-stream"}}
	resp, err := web.Do(req)
	if err != nil {
		return nil, err
	}
	return challenge(resp), resp.Body.Close()
}

// challenge gives the parameters of a response's Bearer challenge.
func challenge(resp *http.Response) map[string]string {
	all, _ := oauthex.ParseWWWAuthenticate(resp.Header.Values("WWW-Authenticate")) // one that cannot be read says nothing
	for _, c := range all {
		if c.Scheme == "bearer" {
			return c.Params
		}
	}
	return nil
}

func describeServer(ctx context.Context, web *http.Client, issuer string, named bool) (*oauthex.AuthServerMeta, error) {
	address, err := url.Parse(issuer)
	if err != nil {
		return nil, err
	}
	origin, path := address.Scheme+"://"+address.Host, strings.TrimSuffix(address.EscapedPath(), "/")
	const openID = "/.well-known/openid-configuration"
	server, err := first[oauthex.AuthServerMeta](ctx, web, origin+"/.well-known/oauth-authorization-server"+path, origin+openID+path, origin+path+openID)
	switch {
	case err != nil:
		return nil, err
	case server == nil && named:
		return nil, fmt.Errorf("its authorisation server, %s, does not describe itself", issuer)
	case server == nil:
		return &oauthex.AuthServerMeta{AuthorizationEndpoint: origin + "/authorize", TokenEndpoint: origin + "/token", RegistrationEndpoint: origin + "/register"}, nil
	case named && !outbound.SameServer(server.Issuer, issuer): // servers with tenants differ in the path
		return nil, fmt.Errorf("its authorisation server, %s, claims to be %s", issuer, server.Issuer)
	case !slices.Contains(server.CodeChallengeMethodsSupported, "S256"):
		return nil, errors.New("its authorisation server does not support PKCE")
	}
	return server, nil
}

// first reads the first of these documents that exists. It gives nil if none does.
func first[T any](ctx context.Context, web *http.Client, addresses ...string) (*T, error) {
	for _, address := range slices.Compact(addresses) {
		if address == "" {
			continue
		}
		req, err := http.NewRequestWithContext(ctx, http.MethodGet, address, nil)
		if err != nil {
			return nil, err
		}
		resp, err := web.Do(req)
		if err != nil && resp == nil { // with a response, it is a redirect to elsewhere
			return nil, err
		}
		var document T
		found := resp.StatusCode == http.StatusOK && json.NewDecoder(io.LimitReader(resp.Body, 1<<20)).Decode(&document) == nil
		if _ = resp.Body.Close(); found {
			return &document, nil
		}
	}
	return nil, nil
}

// register gets a client id unless there is one, and settles how the client proves who it is.
func (c *Client) register(ctx context.Context, web *http.Client, server *oauthex.AuthServerMeta) error {
	methods := []string{"client_secret_basic", "client_secret_post", "none"}
	method := methods[max(0, slices.IndexFunc(methods, func(m string) bool { return slices.Contains(server.TokenEndpointAuthMethodsSupported, m) }))]
	if c.ClientID == "" {
		if server.RegistrationEndpoint == "" {
			return errors.New("the service does not let Parley register itself; make an OAuth app there, and give the toolkit its client id")
		}
		kind := "web"
		if strings.HasPrefix(c.RedirectURL, "http://") { // OpenID servers take that from native apps only
			kind = "native"
		}
		registered, err := oauthex.RegisterClient(ctx, server.RegistrationEndpoint, &oauthex.ClientRegistrationMetadata{
			ClientName: "Parley", RedirectURIs: []string{c.RedirectURL}, TokenEndpointAuthMethod: method, ApplicationType: kind,
			GrantTypes: []string{"authorization_code", "refresh_token"}, ResponseTypes: []string{"code"},
		}, web)
		if err != nil {
			return fmt.Errorf("registering Parley with the service failed: %w", err)
		}
		c.ClientID, c.ClientSecret, method = registered.ClientID, registered.ClientSecret, cmp.Or(registered.TokenEndpointAuthMethod, method)
	}
	if c.Endpoint.AuthStyle = oauth2.AuthStyleInParams; method == "client_secret_basic" && c.ClientSecret != "" {
		c.Endpoint.AuthStyle = oauth2.AuthStyleInHeader
	}
	return nil
}
