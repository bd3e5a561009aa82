package providers

import (
	"cmp"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"github.com/parley-chat/parley/internal/llm"
	"github.com/parley-chat/parley/internal/llm/wire"
)

const (
	kindChat       = "openai-chat"
	kindResponses  = "openai-responses"
	kindAnthropic  = "anthropic"
	kindGemini     = "gemini"
	kindOllama     = "ollama"
	kindOpenRouter = "openrouter"
	kindAzure      = "azure"
	kindBedrock    = "bedrock"
	kindVertex     = "vertex"
)

var kinds = []string{kindChat, kindResponses, kindAnthropic, kindGemini, kindOllama, kindOpenRouter, kindAzure, kindBedrock, kindVertex}

// publicURLs are the addresses that an empty base URL stands for.
var publicURLs = map[string]string{
	kindChat:       "https://api.openai.com/v1",
	kindResponses:  "https://api.openai.com/v1",
	kindAnthropic:  "https://api.anthropic.com",
	kindGemini:     "https://generativelanguage.googleapis.com",
	kindOllama:     "http://127.0.0.1:11434",
	kindOpenRouter: "https://openrouter.ai/api/v1",
}

var (
	regionName  = regexp.MustCompile(`^[a-z0-9-]*$`) // it becomes part of a host name
	projectName = regexp.MustCompile(`^([a-z0-9][a-z0-9.:-]*)?$`)
	plainKey    = regexp.MustCompile(`^[ -~]*$`)
	// People paste the address that another client wanted.
	pastedEndpoint = regexp.MustCompile(`/(chat/completions|responses)$`)
	pastedVersion  = regexp.MustCompile(`/(v1|v1beta|v1beta1)$`)
	pastedAzure    = regexp.MustCompile(`/openai(/v1|/deployments/[^/]+)?$`)
)

// connect checks the settings and gives them in their plain form, with the signed connection.
func connect(cfg llm.Config, client *http.Client) (llm.Config, wire.Conn, error) {
	for _, field := range []*string{&cfg.BaseURL, &cfg.APIKey, &cfg.Region, &cfg.Project} {
		*field = strings.TrimSpace(*field)
	}
	if err := check(cfg); err != nil {
		return cfg, wire.Conn{}, err
	}
	cfg.BaseURL = cmp.Or(apiRoot(cfg), publicURLs[cfg.Kind])
	sign, err := signer(&cfg, client)
	return cfg, wire.NewConn(client, cfg.BaseURL, cfg.APIKey, sign), err
}

func check(cfg llm.Config) error {
	switch {
	case !slices.Contains(kinds, cfg.Kind):
		return fmt.Errorf("unknown provider kind %q: use one of %s", cfg.Kind, strings.Join(kinds, ", "))
	case !plainKey.MatchString(cfg.APIKey) && (cfg.Kind != kindVertex || !isJSON(cfg.APIKey)):
		return errors.New("the API key holds a line break or another character that no key has")
	case !regionName.MatchString(cfg.Region):
		return fmt.Errorf("the region %q should look like us-east-1 or europe-west4", cfg.Region)
	case !projectName.MatchString(cfg.Project):
		return fmt.Errorf("the project %q should be a Google Cloud project's id, such as my-project-123", cfg.Project)
	case cfg.Kind == kindAzure && cfg.BaseURL == "":
		return errors.New("azure needs a base URL, such as https://my-resource.openai.azure.com")
	case cfg.Kind == kindBedrock && cfg.Region == "":
		return errors.New("bedrock needs a region, such as us-east-1")
	case cfg.APIKey == "" && (cfg.Kind == kindAzure || cfg.BaseURL == "" && strings.HasPrefix(publicURLs[cfg.Kind], "https:")):
		return fmt.Errorf("%s needs an API key", cfg.Kind)
	case cfg.BaseURL == "":
		return nil
	}
	// The URL is not quoted, since a wrong one may hold a password.
	u, err := url.Parse(cfg.BaseURL)
	switch {
	case err != nil || u.Hostname() == "" || u.Scheme != "http" && u.Scheme != "https":
		return errors.New("the base URL should start with http:// or https:// and name a host")
	case u.User != nil || strings.ContainsAny(cfg.BaseURL, "?#"):
		return errors.New("the base URL should hold no user name, password or query; a key goes in its own field")
	}
	return nil
}

// apiRoot gives the configured base URL in the form that the kind's adapter adds its paths to.
func apiRoot(cfg llm.Config) string {
	root := pastedEndpoint.ReplaceAllString(strings.TrimRight(cfg.BaseURL, "/"), "")
	switch cfg.Kind {
	case kindAzure:
		return pastedAzure.ReplaceAllString(root, "") + "/openai/v1"
	case kindAnthropic, kindGemini, kindOllama, kindVertex:
		return pastedVersion.ReplaceAllString(root, "")
	}
	return root
}

// signer gives the kind's way to sign in. A cloud also fills in the settings that follow from the others.
func signer(cfg *llm.Config, client *http.Client) (wire.Signer, error) {
	switch cfg.Kind {
	case kindBedrock:
		return bedrockSigner(cfg, client), nil
	case kindVertex:
		return vertexSigner(cfg, client)
	case kindAnthropic:
		return header("X-Api-Key", "", cfg.APIKey), nil
	case kindGemini:
		return header("X-Goog-Api-Key", "", cfg.APIKey), nil
	case kindAzure:
		return header("Api-Key", "", cfg.APIKey), nil
	}
	return header("Authorization", "Bearer ", cfg.APIKey), nil
}

// header sends the key, if there is one, in the named header.
func header(name, prefix, key string) wire.Signer {
	if key == "" {
		return nil
	}
	value := prefix + key
	return func(req *http.Request) error {
		req.Header.Set(name, value)
		return nil
	}
}

func isJSON(key string) bool { return strings.HasPrefix(key, "{") }
