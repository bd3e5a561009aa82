// Package anthropic speaks Anthropic's Messages format, at Anthropic, Bedrock and Vertex.
package anthropic

import (
	"context"
	"net/http"
	"net/url"
	"strings"

	sdk "github.com/anthropics/anthropic-sdk-go/v2"
	"github.com/anthropics/anthropic-sdk-go/v2/bedrock"
	"github.com/anthropics/anthropic-sdk-go/v2/option"
	"github.com/aws/aws-sdk-go-v2/aws"

	"github.com/parley-chat/parley/internal/llm"
	"github.com/parley-chat/parley/internal/llm/wire"
)

// The SDK defaults to a newer version of the API, which has no temperature.
// These are the ones that the recorded streams and compatible servers speak.
const (
	apiVersion     = "2023-06-01"
	bedrockVersion = "bedrock-2023-05-31"
	vertexVersion  = "vertex-2023-10-16"
)

var fixes = []wire.Fix{
	wire.NewFlip(wire.AdaptiveThinking, `adaptive|thinking\.type\.enabled`),
	wire.NewFix(wire.NoThinking, `does not support thinking`),
	wire.NewFix(wire.NoOpaque, `blocks .*cannot be modified|cannot contain .?thinking`),
}

// New gives a provider for Anthropic's own API, or a server that copies it.
func New(conn wire.Conn) llm.Provider {
	return newProvider(conn, newClient(conn), func(*sdk.MessageNewParams, map[string]any) string { return "v1/messages" })
}

// NewBedrock gives a provider for Claude on Bedrock. The SDK moves the model
// into the path and decodes AWS's binary framing.
func NewBedrock(conn wire.Conn, region string) llm.Provider {
	unused := bedrock.NewStaticBearerTokenProvider("unused") // conn replaces it
	client := newClient(conn, bedrock.WithConfig(aws.Config{Region: region, BearerAuthTokenProvider: unused}))
	return newProvider(conn, client, func(_ *sdk.MessageNewParams, extra map[string]any) string {
		extra["anthropic_version"] = bedrockVersion
		return "v1/messages"
	})
}

// NewVertex gives a provider for Claude on Vertex, where a model's id is added to the path models.
func NewVertex(conn wire.Conn, models string) llm.Provider {
	client := newClient(conn)
	client.Options = append(client.Options, option.WithHeaderDel("anthropic-version"))
	return newProvider(conn, client, func(params *sdk.MessageNewParams, extra map[string]any) string {
		path := strings.TrimPrefix(models, "/") + url.PathEscape(params.Model) + ":streamRawPredict"
		params.Model, extra["anthropic_version"] = "", vertexVersion
		return path
	})
}

// Models lists the models of Anthropic's own API.
func Models(ctx context.Context, conn wire.Conn) ([]sdk.ModelInfo, error) {
	var res *http.Response
	if err := newClient(conn).Get(ctx, "v1/models?limit=1000", nil, &res); err != nil {
		return nil, err
	}
	var page struct{ Data []sdk.ModelInfo }
	err := wire.Decode(res, &page)
	return page.Data, err
}

// Message makes a call that is not streamed.
func Message(ctx context.Context, conn wire.Conn, body, answer any) error {
	var res *http.Response
	if err := newClient(conn).Post(ctx, "v1/messages", body, &res); err != nil {
		return err
	}
	return wire.Decode(res, answer)
}

func newClient(conn wire.Conn, platform ...option.RequestOption) *sdk.Client {
	return new(sdk.NewClient(append(platform,
		option.WithoutEnvironmentDefaults(), option.WithBaseURL(conn.BaseURL+"/"), option.WithHTTPClient(conn.Client),
		option.WithMaxRetries(0), option.WithHeader("anthropic-version", apiVersion),
	)...))
}

// newProvider takes address, which fits a request to the platform and gives its path.
func newProvider(conn wire.Conn, client *sdk.Client, address func(params *sdk.MessageNewParams, extra map[string]any) string) llm.Provider {
	return wire.NewProvider(conn, wire.Adapter{
		Fixes: fixes,
		Known: known,
		Call: func(ctx context.Context, req llm.Request, quirks wire.Quirk, b *wire.Builder) error {
			params := newParams(req, quirks)
			extra := map[string]any{"stream": true}
			if thinks := params.Thinking.OfAdaptive != nil || params.Thinking.OfEnabled != nil; req.Temperature != nil && !thinks {
				extra["temperature"] = min(*req.Temperature, 1) // other providers go up to 2
			}
			path := address(&params, extra)
			params.SetExtraFields(extra)
			body, err := params.MarshalJSON()
			if err != nil {
				return wire.Unsendable(err)
			}
			var res *http.Response
			if err := client.Post(ctx, path, body, &res); err != nil {
				return err
			}
			return wire.Events(res, (&reader{b: b, blocks: map[int]*block{}}).event)
		},
	})
}

func known(model string) wire.Quirk {
	if version := wire.ClaudeVersion(model); version >= 46 || version == 0 && strings.Contains(model, "claude") {
		return wire.AdaptiveThinking
	}
	return 0
}
