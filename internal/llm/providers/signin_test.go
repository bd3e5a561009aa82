package providers_test

import (
	"bytes"
	"crypto/rand"
	"crypto/rsa"
	"crypto/x509"
	"encoding/pem"
	"fmt"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/aws/aws-sdk-go-v2/aws/protocol/eventstream"
	"github.com/tidwall/gjson"

	"github.com/parley-chat/parley/internal/chat"
	"github.com/parley-chat/parley/internal/llm"
	"github.com/parley-chat/parley/internal/llm/providers"
)

// These tests name real addresses, but their client answers in memory. Both
// clouds always find credentials in the environment, and so look no further.

var privateKey = sync.OnceValue(func() string {
	key, err := rsa.GenerateKey(rand.Reader, 2048)
	if err != nil {
		panic(err)
	}
	return string(pem.EncodeToMemory(&pem.Block{Type: "RSA PRIVATE KEY", Bytes: x509.MarshalPKCS1PrivateKey(key)}))
})

// serviceAccount gives a key file whose token is its name.
func serviceAccount(name string) string {
	return asJSON(map[string]string{
		"type": "service_account", "project_id": name + "-project", "client_email": "parley@example.test",
		"private_key": privateKey(), "token_uri": "https://tokens.test/" + name,
	})
}

// fillEnvironment sets what the SDKs read, each with "ambient" in its value.
func fillEnvironment(t *testing.T) {
	dir := t.TempDir()
	account := filepath.Join(dir, "account.json")
	if err := os.WriteFile(account, []byte(serviceAccount("ambient")), 0o600); err != nil {
		t.Fatal(err)
	}
	for values, names := range map[string]string{
		"ambient": "OPENAI_API_KEY OPENAI_ADMIN_KEY OPENAI_ORG_ID OPENAI_PROJECT_ID AZURE_OPENAI_API_KEY ANTHROPIC_API_KEY ANTHROPIC_AUTH_TOKEN " +
			"GEMINI_API_KEY GOOGLE_API_KEY GOOGLE_CLOUD_PROJECT AWS_BEARER_TOKEN_BEDROCK AWS_ACCESS_KEY_ID AWS_SECRET_ACCESS_KEY",
		"http://ambient.test": "OPENAI_BASE_URL ANTHROPIC_BASE_URL ANTHROPIC_BEDROCK_BASE_URL GOOGLE_GEMINI_BASE_URL GOOGLE_VERTEX_BASE_URL OLLAMA_HOST",
		"X-Extra: ambient":    "OPENAI_CUSTOM_HEADERS ANTHROPIC_CUSTOM_HEADERS",
		account:               "GOOGLE_APPLICATION_CREDENTIALS",
		dir + "/none":         "AWS_CONFIG_FILE AWS_SHARED_CREDENTIALS_FILE",
		"true":                "AWS_EC2_METADATA_DISABLED",
		"":                    "AWS_PROFILE AWS_DEFAULT_PROFILE AWS_SESSION_TOKEN AWS_CA_BUNDLE AWS_DEFAULTS_MODE",
	} {
		for name := range strings.FieldsSeq(names) {
			t.Setenv(name, values)
		}
	}
}

func TestAddressesAndCredentials(t *testing.T) {
	fillEnvironment(t)
	const (
		proxy       = "http://proxy.test"
		claude      = "us.anthropic.claude-haiku-4-5-20251001-v1:0"
		invoke      = "/model/" + claude + "/invoke-with-response-stream"
		bedrock     = "https://bedrock-runtime.eu-west-1.amazonaws.com"
		geminiCall  = "/models/gemini-3-pro:streamGenerateContent?alt=sse"
		vertexModel = "claude-haiku-4-5@20251001"
		vertexCall  = "/publishers/anthropic/models/" + vertexModel + ":streamRawPredict"
	)
	for _, c := range []struct {
		cfg                         llm.Config
		model, url, signIn, version string
	}{
		{llm.Config{Kind: "openai-chat", APIKey: " key\n"}, "m", "https://api.openai.com/v1/chat/completions", "Authorization: Bearer key", ""},
		{llm.Config{Kind: "openai-chat", BaseURL: proxy + "/v1/chat/completions"}, "m", proxy + "/v1/chat/completions", "", ""},
		{llm.Config{Kind: "openai-responses", BaseURL: proxy + "/v1/"}, "m", proxy + "/v1/responses", "", ""},
		{llm.Config{Kind: "openrouter", APIKey: "key"}, "m", "https://openrouter.ai/api/v1/chat/completions", "Authorization: Bearer key", ""},
		{llm.Config{Kind: "anthropic", APIKey: "key"}, "m", "https://api.anthropic.com/v1/messages", "X-Api-Key: key", "2023-06-01"},
		{llm.Config{Kind: "anthropic", BaseURL: proxy + "/claude/v1"}, "m", proxy + "/claude/v1/messages", "", "2023-06-01"},
		{llm.Config{Kind: "gemini", APIKey: "key"}, "gemini-3-pro", "https://generativelanguage.googleapis.com/v1beta" + geminiCall, "X-Goog-Api-Key: key", ""},
		{llm.Config{Kind: "gemini", BaseURL: proxy}, "models/gemini-3-pro", proxy + "/v1beta" + geminiCall, "", ""},
		{llm.Config{Kind: "ollama"}, "m", "http://127.0.0.1:11434/api/chat", "", ""},
		{llm.Config{Kind: "azure", BaseURL: "https://azure.test/", APIKey: "key"}, "m", "https://azure.test/openai/v1/chat/completions", "Api-Key: key", ""},
		{llm.Config{Kind: "azure", BaseURL: "https://azure.test/openai/v1", APIKey: "key"}, "m", "https://azure.test/openai/v1/chat/completions", "Api-Key: key", ""},

		{llm.Config{Kind: "bedrock", Region: "eu-west-1", APIKey: "key"}, claude, bedrock + invoke, "Authorization: Bearer key", "bedrock-2023-05-31"},
		{llm.Config{Kind: "bedrock", Region: "eu-west-1"}, claude, bedrock + invoke, "Authorization: AWS4-HMAC-SHA256 Credential=ambient/", "bedrock-2023-05-31"},
		{llm.Config{Kind: "bedrock", Region: "eu-west-1"}, "openai.gpt-oss-20b-1:0", bedrock + "/openai/v1/chat/completions", "Authorization: AWS4-HMAC-SHA256 Credential=ambient/", ""},
		{llm.Config{Kind: "bedrock", Region: "eu-west-1", BaseURL: proxy}, claude, proxy + invoke, "", "bedrock-2023-05-31"},

		{llm.Config{Kind: "vertex", APIKey: "key"}, "gemini-3-pro", "https://aiplatform.googleapis.com/v1beta1/publishers/google" + geminiCall, "X-Goog-Api-Key: key", ""},
		{
			llm.Config{Kind: "vertex", APIKey: serviceAccount("own"), Region: "us-east5"}, vertexModel,
			"https://us-east5-aiplatform.googleapis.com/v1/projects/own-project/locations/us-east5" + vertexCall, "Authorization: Bearer own", "vertex-2023-10-16",
		},
		{
			llm.Config{Kind: "vertex", Project: "p"}, "gemini-3-pro",
			"https://aiplatform.googleapis.com/v1beta1/projects/p/locations/global/publishers/google" + geminiCall, "Authorization: Bearer ambient", "",
		},
		{llm.Config{Kind: "vertex", Project: "p", BaseURL: proxy}, vertexModel, proxy + "/v1/projects/p/locations/global" + vertexCall, "", "vertex-2023-10-16"},
	} {
		t.Run(c.cfg.Kind+" "+c.url, func(t *testing.T) {
			var sent *http.Request
			var body []byte
			requests := 0
			p := open(t, c.cfg, serve(func(w http.ResponseWriter, r *http.Request) {
				if requests++; r.URL.Host == "tokens.test" {
					_, _ = fmt.Fprintf(w, `{"access_token":%q,"expires_in":3600}`, r.URL.Path[1:])
					return
				}
				sent = r
				body, _ = io.ReadAll(r.Body)
				http.Error(w, "Seen.", http.StatusTeapot)
			}))
			equal(t, "requests before first use", requests, 0)
			req := ask("Hi")
			req.Model.ID = c.model
			if _, err := stream(t, p, req); sent == nil || failure(t, err).Message != "Seen." {
				t.Fatal(err)
			}
			equal(t, "address", strings.ReplaceAll(sent.URL.String(), "%3A", ":"), c.url)
			equal(t, "version", sent.Header.Get("Anthropic-Version")+gjson.GetBytes(body, "anthropic_version").String(), c.version)
			equal(t, "model in the body", gjson.GetBytes(body, "model").Exists(), !strings.Contains(c.url, "/model"))

			var secrets []string
			for name := range sent.Header {
				if value := sent.Header.Get(name); name == "Authorization" || strings.HasSuffix(name, "Api-Key") || strings.Contains(value, "ambient") {
					secrets = append(secrets, name+": "+value)
				}
			}
			if len(secrets) != min(len(c.signIn), 1) || !strings.HasPrefix(strings.Join(secrets, ""), c.signIn) {
				t.Errorf("signed in with %q, want %q", secrets, c.signIn)
			}
		})
	}
}

func TestBedrockFraming(t *testing.T) {
	var body bytes.Buffer
	frame := func(payload string, headers ...string) {
		m := eventstream.Message{Payload: []byte(payload)}
		for i := 0; i < len(headers); i += 2 {
			m.Headers.Set(headers[i], eventstream.StringValue(headers[i+1]))
		}
		if err := eventstream.NewEncoder().Encode(&body, m); err != nil {
			t.Fatal(err)
		}
	}
	frame(asJSON(map[string][]byte{"bytes": []byte(claudeText)}), ":message-type", "event", ":event-type", "chunk")
	frame(`{"message":"Slow down."}`, ":message-type", "exception", ":exception-type", "throttlingException")
	client := transport(func(*http.Request) (*http.Response, error) {
		return response(http.StatusOK, "application/vnd.amazon.eventstream", slicer{&body, 3}), nil
	}).client()
	req := ask("Hi")
	req.Model.ID = "anthropic.claude-opus-5"
	reply, err := stream(t, open(t, llm.Config{Kind: "bedrock", Region: "us-east-1", BaseURL: "http://model.test", APIKey: "key"}, client), req)
	equal(t, "text", joined(reply, chat.TextPart), "Hi")
	equal(t, "error", failure(t, err), llm.Error{Message: "Slow down.", Retry: true})
}

func TestBadSettings(t *testing.T) {
	for cfg, words := range map[llm.Config]string{
		{Kind: "openai"}:                                           `unknown provider kind "openai"`,
		{Kind: "anthropic"}:                                        "needs an API key",
		{Kind: "anthropic", APIKey: "two\nlines"}:                  "line break",
		{Kind: "openai-chat", BaseURL: "localhost:8080"}:           "http://",
		{Kind: "openai-chat", BaseURL: "http://a:secret@one.test"}: "password",
		{Kind: "azure", APIKey: "key"}:                             "needs a base URL",
		{Kind: "bedrock"}:                                          "needs a region",
		{Kind: "bedrock", Region: "one.test/"}:                     "should look like",
		{Kind: "vertex"}:                                           "needs a project",
		{Kind: "vertex", Project: "../p"}:                          "project's id",
		{Kind: "vertex", APIKey: `{"type":"external_account"}`}:    "not a service account",
	} {
		_, err := providers.New(cfg, serve(http.NotFound))
		contains(t, err, words)
	}
}

func TestAPresetWorksWithItsRequiredFields(t *testing.T) {
	for _, preset := range providers.Presets() {
		cfg := llm.Config{Kind: preset.Kind, BaseURL: preset.BaseURL}
		for _, field := range preset.Required {
			*map[string]*string{"baseUrl": &cfg.BaseURL, "apiKey": &cfg.APIKey, "region": &cfg.Region}[field] =
				map[string]string{"baseUrl": "http://model.test", "apiKey": "key", "region": "us-east-1"}[field]
		}
		if preset.ID == "vertex" { // it needs one field or another
			cfg.Project = "p"
		}
		if _, err := providers.New(cfg, serve(http.NotFound)); err != nil || preset.Required == nil {
			t.Errorf("%+v: %v", preset, err)
		}
	}
}
