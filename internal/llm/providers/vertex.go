package providers

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"regexp"

	"cloud.google.com/go/auth"
	"cloud.google.com/go/auth/credentials"
	"google.golang.org/genai"

	"github.com/parley-chat/parley/internal/llm"
	"github.com/parley-chat/parley/internal/llm/wire"
)

var dated = regexp.MustCompile(`-(\d{8})$`)

func vertexURL(region string) string {
	switch region {
	case "global":
		return "https://aiplatform.googleapis.com"
	case "us", "eu":
		return "https://aiplatform." + region + ".rep.googleapis.com"
	}
	return "https://" + region + "-aiplatform.googleapis.com"
}

// vertexModels gives the path that a publisher's model ids are added to. An API key needs no project.
func vertexModels(cfg llm.Config, version, publisher string) string {
	if cfg.Project == "" {
		return fmt.Sprintf("/%s/publishers/%s/models/", version, publisher)
	}
	return fmt.Sprintf("/%s/projects/%s/locations/%s/publishers/%s/models/", version, cfg.Project, cfg.Region, publisher)
}

func hasVertexKey(cfg llm.Config) bool { return cfg.APIKey != "" && !isJSON(cfg.APIKey) }

// vertexSigner uses the configured API key or service account. Without either
// it uses the machine's own Google credentials, but only at Google's own address.
func vertexSigner(cfg *llm.Config, client *http.Client) (wire.Signer, error) {
	cfg.Region = cmp.Or(cfg.Region, "global")
	cfg.BaseURL = cmp.Or(cfg.BaseURL, vertexURL(cfg.Region))
	if hasVertexKey(*cfg) {
		return header("X-Goog-Api-Key", "", cfg.APIKey), nil
	}
	options := credentials.DetectOptions{Scopes: []string{"https://www.googleapis.com/auth/cloud-platform"}, Client: client}
	if cfg.APIKey != "" {
		project, err := serviceAccountProject(cfg.APIKey)
		if err != nil {
			return nil, err
		}
		cfg.Project, options.CredentialsJSON = cmp.Or(cfg.Project, project), []byte(cfg.APIKey)
	}
	switch {
	case cfg.Project == "":
		return nil, errors.New("vertex needs a project, a service account's JSON or an API key")
	case cfg.APIKey == "" && cfg.BaseURL != vertexURL(cfg.Region):
		return nil, nil
	}
	load := lazy(func(context.Context) (*auth.Credentials, error) { return credentials.DetectDefault(&options) })
	return func(req *http.Request) error {
		found, err := load(req.Context())
		if err != nil {
			return signInFailed("Google Cloud", err)
		}
		token, err := found.Token(req.Context())
		if err != nil {
			return signInFailed("Google Cloud", err)
		}
		req.Header.Set("Authorization", "Bearer "+token.Value)
		return nil
	}, nil
}

// serviceAccountProject refuses Google's other kinds of credential file, which can name a file to read or a command to run.
func serviceAccountProject(key string) (string, error) {
	var account struct {
		Type       string `json:"type"`
		Project    string `json:"project_id"`
		Email      string `json:"client_email"`
		PrivateKey string `json:"private_key"`
	}
	if json.Unmarshal([]byte(key), &account) != nil || account.Type != "service_account" ||
		account.Email == "" || account.PrivateKey == "" || !projectName.MatchString(account.Project) {
		return "", errors.New("the JSON in the API key field is not a service account's key file")
	}
	return account.Project, nil
}

// listVertex gives the catalogue's models, since Vertex does not list those that a project may call.
func listVertex(ctx context.Context, cfg llm.Config, conn wire.Conn) ([]llm.Model, error) {
	var models []llm.Model
	for _, s := range ownShelves(cfg) {
		for _, m := range s.models {
			if !isClaude(m.ID) || !hasVertexKey(cfg) { // an API key reaches only Gemini
				models = append(models, Describe(cfg, dated.ReplaceAllString(m.ID, "@$1")))
			}
		}
	}
	// Counting tokens is free, and shows whether the sign-in and the project are good.
	path := vertexModels(cfg, "v1beta1", "google") + recommend(cfg, models) + ":countTokens"
	err := conn.JSON(ctx, path, map[string]any{"contents": genai.Text("Hello")}, new(json.RawMessage))
	if err != nil && status(err) != http.StatusNotFound { // the region may just lack that model
		return nil, err
	}
	return models, nil
}
