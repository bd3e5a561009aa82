package providers

import (
	"bytes"
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"io"
	"net/http"
	"strings"
	"time"

	"github.com/aws/aws-sdk-go-v2/aws"
	v4 "github.com/aws/aws-sdk-go-v2/aws/signer/v4"
	"github.com/aws/aws-sdk-go-v2/config"

	"github.com/parley-chat/parley/internal/llm"
	"github.com/parley-chat/parley/internal/llm/wire"
)

func bedrockURL(service, region string) string {
	return "https://" + service + "." + region + ".amazonaws.com"
}

// bedrockSigner uses the configured key. Without one it uses the machine's own
// AWS credentials, but only at AWS's own address.
func bedrockSigner(cfg *llm.Config, client *http.Client) wire.Signer {
	region, own := cfg.Region, bedrockURL("bedrock-runtime", cfg.Region)
	cfg.BaseURL = cmp.Or(cfg.BaseURL, own)
	if cfg.APIKey != "" || cfg.BaseURL != own {
		return header("Authorization", "Bearer ", cfg.APIKey)
	}
	load := lazy(func(ctx context.Context) (aws.Config, error) {
		return config.LoadDefaultConfig(ctx, config.WithRegion(region), config.WithHTTPClient(client))
	})
	signer := v4.NewSigner()
	return func(req *http.Request) error {
		ambient, err := load(req.Context())
		if err != nil {
			return signInFailed("AWS", err)
		}
		credentials, err := ambient.Credentials.Retrieve(req.Context())
		if err != nil {
			return signInFailed("AWS", err)
		}
		hash, err := hashBody(req)
		if err != nil {
			return err
		}
		return signer.SignHTTP(req.Context(), credentials, req, hash, "bedrock", region, time.Now())
	}
}

// hashBody leaves the body ready to be read again.
func hashBody(req *http.Request) (string, error) {
	var body []byte
	if req.Body != nil && req.Body != http.NoBody {
		var err error
		if body, err = io.ReadAll(req.Body); err != nil {
			return "", err
		}
		_ = req.Body.Close()
		req.Body = io.NopCloser(bytes.NewReader(body))
	}
	sum := sha256.Sum256(body)
	return hex.EncodeToString(sum[:]), nil
}

// listBedrock lists inference profiles, since current models can be called
// only through one, and keeps those whose format Parley speaks.
func listBedrock(ctx context.Context, cfg llm.Config, conn wire.Conn) ([]llm.Model, error) {
	if conn.BaseURL == bedrockURL("bedrock-runtime", cfg.Region) {
		conn = conn.At(bedrockURL("bedrock", cfg.Region))
	}
	var page struct {
		Profiles []struct {
			ID   string `json:"inferenceProfileId"`
			Name string `json:"inferenceProfileName"`
		} `json:"inferenceProfileSummaries"`
	}
	if err := conn.JSON(ctx, "/inference-profiles?maxResults=1000", nil, &page); err != nil {
		return nil, err
	}
	var models []llm.Model
	for _, p := range page.Profiles {
		if isClaude(p.ID) || strings.Contains(p.ID, ".openai.") {
			m := Describe(cfg, p.ID)
			m.Name = p.Name
			models = append(models, m)
		}
	}
	return models, nil
}
