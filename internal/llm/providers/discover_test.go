package providers_test

import (
	"io"
	"net"
	"net/http"
	"os"
	"slices"
	"strings"
	"syscall"
	"testing"

	"github.com/parley-chat/parley/internal/llm"
	"github.com/parley-chat/parley/internal/llm/llmtest"
	"github.com/parley-chat/parley/internal/llm/providers"
)

// site answers each path with its document.
func site(documents map[string]string) *http.Client {
	return serve(func(w http.ResponseWriter, r *http.Request) {
		document, ok := documents[r.URL.Host+r.URL.Path]
		if !ok {
			http.NotFound(w, r)
			return
		}
		_, _ = io.WriteString(w, document)
	})
}

func TestDescribe(t *testing.T) {
	sonnet := providers.Describe(llm.Config{Kind: "anthropic"}, "claude-sonnet-4-6")
	equal(t, "Claude's prices", sonnet.Prices, &llm.Prices{Input: 3, Output: 15, CachedInput: 0.3, CacheWrite: 3.75})
	sonnet.Prices.Input = 99
	equal(t, "a price after its copy was edited", providers.Describe(llm.Config{Kind: "anthropic"}, "claude-sonnet-4-6").Prices.Input, 3)

	deepseek := providers.Describe(llm.Config{Kind: "openai-chat", BaseURL: "https://api.deepseek.com/v1"}, "deepseek-v4-flash")
	equal(t, "prices that the catalogue swaps", deepseek.Prices, &llm.Prices{Input: 0.14, Output: 0.28, CachedInput: 0.0028})

	dated := providers.Describe(llm.Config{Kind: "bedrock"}, "apac.anthropic.claude-haiku-4-5-20251001-v1:0")
	equal(t, "another name for a model", []any{dated.ID, dated.ContextWindow, dated.Prices != nil}, []any{"apac.anthropic.claude-haiku-4-5-20251001-v1:0", 200000, true})

	gateway := llm.Config{Kind: "openai-chat", BaseURL: "http://gateway.test/v1"}
	mini := providers.Describe(gateway, "gpt-4o-mini-2024-07-18")
	equal(t, "a known model at a gateway", []any{mini.ContextWindow, mini.Vision, mini.Prices == nil}, []any{128000, true, true})
	equal(t, "an unknown model", providers.Describe(gateway, "mine"), llm.Model{ID: "mine", ContextWindow: 32768, Tools: true})
	equal(t, "an Ollama model", providers.Describe(llm.Config{Kind: "ollama"}, "gpt-oss"), llm.Model{ID: "gpt-oss", ContextWindow: 16384, Tools: true})
}

func TestDiscoverOnEachWire(t *testing.T) {
	eachWire(t, func(t *testing.T, kind string) {
		fake := llmtest.Start(t, llmtest.Options{Key: "the-right-key", Models: []string{"text-embedding-3", "whisper-1", "gpt-image-1", "small"}, ContextWindow: 9000})
		cfg := configFor(kind, fake.URL)
		cfg.APIKey = "the-right-key"
		models, recommended, err := providers.Discover(t.Context(), cfg, &http.Client{})
		others := map[string][]llm.ModelKind{"anthropic": {}, "ollama": {llm.EmbeddingModel}}
		if _, ok := others[kind]; !ok {
			others[kind] = []llm.ModelKind{llm.EmbeddingModel, llm.ImageModel}
		}
		if err != nil || !slices.EqualFunc(models[1:], others[kind], llm.Model.Is) || models[0].ContextWindow != 9000 || !models[0].Tools || recommended != "small" {
			t.Errorf("got %+v, %q and %v", models, recommended, err)
		}
		cfg.APIKey = "the-wrong-key"
		_, _, err = providers.Discover(t.Context(), cfg, &http.Client{})
		if contains(t, err, "refused the API key"); strings.Contains(failure(t, err).Message, cfg.APIKey) {
			t.Errorf("the key is in %q", err)
		}
	})
}

func TestDiscoverReadsEachProvidersFacts(t *testing.T) {
	others := map[string][]llm.Model{
		"OpenRouter": {{ID: "a/draws", Kind: llm.ImageModel, ContextWindow: 32768}},
		"Azure":      {{ID: "search", Kind: llm.EmbeddingModel, ContextWindow: 32768}},
	}
	for name, c := range map[string]struct {
		cfg       llm.Config
		documents map[string]string
		want      llm.Model
	}{
		"OpenRouter": {
			llm.Config{Kind: "openrouter", APIKey: "key"},
			map[string]string{"openrouter.ai/api/v1/models": `{"data":[{"id":"a/draws","architecture":{"output_modalities":["image"]}},
				{"id":"a/b","name":"B","context_length":64000,"top_provider":{"max_completion_tokens":4000},"supported_parameters":["reasoning"],
				"architecture":{"input_modalities":["text","image"]},"pricing":{"prompt":"0.0000003","completion":"0.000002","input_cache_read":"0.00000003"}}]}`},
			llm.Model{ID: "a/b", Name: "B", ContextWindow: 64000, MaxOutput: 4000, Vision: true, Reasoning: true, Prices: &llm.Prices{Input: 0.3, Output: 2, CachedInput: 0.03}},
		},
		"llama.cpp": {
			llm.Config{Kind: "openai-chat", BaseURL: "http://model.test/v1"},
			map[string]string{
				"model.test/v1/models": `{"data":[{"id":"m.gguf","owned_by":"llamacpp","meta":{"n_ctx_train":131072}}]}`,
				"model.test/props":     `{"default_generation_settings":{"n_ctx":4096},"modalities":{"vision":true}}`,
			},
			llm.Model{ID: "m.gguf", ContextWindow: 4096, Tools: true, Vision: true},
		},
		"Anthropic": {
			llm.Config{Kind: "anthropic", APIKey: "key"},
			map[string]string{"api.anthropic.com/v1/models": `{"data":[{"id":"new","display_name":"New","max_input_tokens":500000,"max_tokens":9000,
				"capabilities":{"thinking":{"supported":true},"image_input":{"supported":false}}}]}`},
			llm.Model{ID: "new", Name: "New", ContextWindow: 500000, MaxOutput: 9000, Tools: true, Reasoning: true},
		},
		"Gemini": {
			llm.Config{Kind: "gemini", APIKey: "key"},
			map[string]string{"generativelanguage.googleapis.com/v1beta/models": `{"models":[{"name":"models/aqa","supportedGenerationMethods":["generateAnswer"]},
				{"name":"models/new","displayName":"New","inputTokenLimit":99000,"outputTokenLimit":800,"thinking":true,"supportedGenerationMethods":["generateContent"]}]}`},
			llm.Model{ID: "new", Name: "New", ContextWindow: 99000, MaxOutput: 800, Tools: true, Reasoning: true},
		},
		"Ollama with a window in the Modelfile": {
			llm.Config{Kind: "ollama", BaseURL: "http://model.test"},
			map[string]string{
				"model.test/api/tags": `{"models":[{"name":"m"}]}`,
				"model.test/api/show": `{"capabilities":["completion","vision","thinking"],"parameters":"stop x\nnum_ctx    40000",
					"model_info":{"general.architecture":"a","a.context_length":131072}}`,
			},
			llm.Model{ID: "m", ContextWindow: 40000, Vision: true, Reasoning: true},
		},
		"Azure": {
			llm.Config{Kind: "azure", BaseURL: "http://model.test", APIKey: "key"},
			map[string]string{"model.test/openai/deployments": `{"data":[{"id":"search","model":"text-embedding-3-small"},{"id":"ours","model":"gpt-4o-mini"}]}`},
			llm.Model{ID: "ours", ContextWindow: 128000, MaxOutput: 20000, Tools: true, Vision: true, Prices: &llm.Prices{Input: 0.15, Output: 0.6, CachedInput: 0.075}},
		},
		"Bedrock": {
			llm.Config{Kind: "bedrock", Region: "us-east-1", APIKey: "key"},
			map[string]string{"bedrock.us-east-1.amazonaws.com/inference-profiles": `{"inferenceProfileSummaries":[{"inferenceProfileId":"us.amazon.nova-pro-v1:0"},
				{"inferenceProfileId":"us.anthropic.claude-new-9","inferenceProfileName":"US Claude"}]}`},
			llm.Model{ID: "us.anthropic.claude-new-9", Name: "US Claude", ContextWindow: 200000, MaxOutput: 32000, Tools: true, Vision: true, Reasoning: true},
		},
	} {
		t.Run(name, func(t *testing.T) {
			models, _, err := providers.Discover(t.Context(), c.cfg, site(c.documents))
			equal(t, "error", err, nil)
			equal(t, "models", models, append([]llm.Model{c.want}, others[name]...))
		})
	}
}

func TestDiscoverRecommendsTheCataloguesChoice(t *testing.T) {
	client := site(map[string]string{"api.openai.com/v1/models": `{"data":[{"id":"gpt-3.5-turbo"},{"id":"whisper-1"},{"id":"gpt-4o-mini-tts"},{"id":"gpt-image-1"},{"id":"gpt-5.6-sol"}]}`})
	models, recommended, err := providers.Discover(t.Context(), llm.Config{Kind: "openai-responses", APIKey: "key"}, client)
	equal(t, "outcome", []any{len(models), recommended, err}, []any{3, "gpt-5.6-sol", nil})
}

func TestDiscoverOnVertex(t *testing.T) {
	client := site(map[string]string{"tokens.test/own": `{"access_token":"own","expires_in":3600}`})
	for key, claude := range map[string]bool{serviceAccount("own"): true, "key": false} {
		models, recommended, err := providers.Discover(t.Context(), llm.Config{Kind: "vertex", APIKey: key}, client)
		listed := slices.ContainsFunc(models, func(m llm.Model) bool { return m.ID == "claude-haiku-4-5@20251001" && m.Prices != nil })
		equal(t, "outcome", []any{listed, strings.HasPrefix(recommended, "gemini-"), err}, []any{claude, true, nil})
	}
	_, _, err := providers.Discover(t.Context(), llm.Config{Kind: "vertex", APIKey: serviceAccount("revoked")}, client)
	contains(t, err, "Signing in to Google Cloud failed")
}

func TestDiscoverNamesTheCause(t *testing.T) {
	failing := func(err error) *http.Client {
		return transport(func(*http.Request) (*http.Response, error) { return nil, err }).client()
	}
	for words, client := range map[string]*http.Client{
		"Use http://model.test/v1 instead":          site(map[string]string{"model.test/v1/models": `{"data":[]}`}),
		"a web page":                                site(map[string]string{"model.test/models": "<html>"}),
		"not in the expected format":                site(map[string]string{"model.test/models": `{"hello":1}`}),
		"no list of models under http://model.test": site(nil),
		"wants an API key":                          serve(func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusUnauthorized) }),
		"Nothing is listening at http://model.test": failing(&net.OpError{Op: "dial", Err: os.NewSyscallError("connect", syscall.ECONNREFUSED)}),
		"model.test was not found":                  failing(&net.DNSError{Name: "model.test", IsNotFound: true}),
	} {
		_, _, err := providers.Discover(t.Context(), llm.Config{Kind: "openai-chat", BaseURL: "http://model.test"}, client)
		contains(t, err, words)
	}
}

func TestPull(t *testing.T) {
	cfg, client := configFor("ollama", llmtest.Start(t, llmtest.Options{Models: []string{}}).URL), &http.Client{}
	models, recommended, err := providers.Discover(t.Context(), cfg, client)
	equal(t, "before", []any{models, recommended, err}, []any{[]llm.Model{}, "", nil})

	var steps []providers.PullProgress
	record := func(p providers.PullProgress) { steps = append(steps, p) }
	equal(t, "error", providers.Pull(t.Context(), cfg, client, providers.SuggestedPull, record), nil)
	equal(t, "last steps", steps[len(steps)-2:], []providers.PullProgress{{Status: "pulling 0123456789ab", Completed: 1000, Total: 1000}, {Status: "success"}})
	models, _, _ = providers.Discover(t.Context(), cfg, client)
	equal(t, "after", models, []llm.Model{{ID: providers.SuggestedPull, ContextWindow: 16384, Tools: true}})

	contains(t, providers.Pull(t.Context(), cfg, client, "missing", record), "file does not exist")
	cut := site(map[string]string{"model.test/api/pull": `{"status":"pulling manifest"}`})
	contains(t, providers.Pull(t.Context(), configFor("ollama", "http://model.test"), cut, "m", record), "broke off")
}
