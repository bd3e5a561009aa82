package providers

import (
	"cmp"
	"context"
	"encoding/json"
	"math"
	"net/http"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/parley-chat/parley/internal/llm"
	"github.com/parley-chat/parley/internal/llm/wire"
)

// listing is the entries of an OpenAI-style list of models. They are read
// loosely, because each server adds fields of its own, and of its own types.
type listing []gjson.Result

// UnmarshalJSON takes {"data": [...]}, or the bare list that Together sends.
func (l *listing) UnmarshalJSON(data []byte) error {
	list := gjson.ParseBytes(data)
	if !list.IsArray() {
		list = list.Get("data")
	}
	if !list.Exists() {
		return &llm.Error{Status: http.StatusOK, Message: "The answer holds no list of models."}
	}
	*l = list.Array()
	return nil
}

func listOpenAI(ctx context.Context, cfg llm.Config, conn wire.Conn) ([]llm.Model, error) {
	var entries listing
	path := "/models"
	if cfg.Kind == kindOpenRouter { // otherwise it lists only those that write text
		path += "?output_modalities=all"
	}
	if err := conn.JSON(ctx, path, nil, &entries); err != nil {
		return nil, err
	}
	var models []llm.Model
	for _, entry := range entries {
		m := withListedFacts(Describe(cfg, strings.TrimPrefix(entry.Get("id").String(), geminiPrefix(conn))), entry)
		if entry.Get("owned_by").String() == "llamacpp" {
			m = withLlamaCppFacts(ctx, conn, m, entry)
		}
		if kind := listedKind(entry); kind != llm.ChatModel {
			models = append(models, ofKind(m, kind))
		} else if chats(entry) {
			models = append(models, m)
		}
	}
	return models, nil
}

// listOpenRouter checks the key first, because the list itself is open to anyone.
func listOpenRouter(ctx context.Context, cfg llm.Config, conn wire.Conn) ([]llm.Model, error) {
	if err := conn.JSON(ctx, "/key", nil, new(json.RawMessage)); status(err) == http.StatusUnauthorized {
		return nil, err
	}
	return listOpenAI(ctx, cfg, conn)
}

// listAzure lists deployments, whose names are what requests use. Only old
// versions of the API have that list; the current one has every model that
// could be deployed, which is the fallback.
func listAzure(ctx context.Context, cfg llm.Config, conn wire.Conn) ([]llm.Model, error) {
	var deployments listing
	err := conn.At(strings.TrimSuffix(conn.BaseURL, "/v1")).JSON(ctx, "/deployments?api-version=2023-03-15-preview", nil, &deployments)
	if err != nil {
		return listOpenAI(ctx, cfg, conn)
	}
	var models []llm.Model
	for _, d := range deployments {
		if model := d.Get("model").String(); !unused.MatchString(model) {
			m := Describe(cfg, model)
			m.ID, m.Name = d.Get("id").String(), ""
			models = append(models, m)
		}
	}
	return models, nil
}

// geminiPrefix is what Google's compatible endpoint puts before each id.
func geminiPrefix(conn wire.Conn) string {
	if conn.Host() == hostOf(publicURLs[kindGemini]) {
		return "models/"
	}
	return ""
}

// listedKind tells an embedding or image model by what its entry says, or else by its name.
func listedKind(entry gjson.Result) llm.ModelKind {
	outputs := entry.Get("architecture.output_modalities")
	switch {
	case has(outputs, "embeddings"):
		return llm.EmbeddingModel
	case has(outputs, "image") && !has(outputs, "text"):
		return llm.ImageModel
	}
	return kindByName(entry.Get("id").String() + " " + entry.Get("type").String())
}

// chats reports false where the entry itself says that the model is for something else.
func chats(entry gjson.Result) bool {
	outputs := entry.Get("architecture.output_modalities")
	return (!outputs.Exists() || has(outputs, "text")) &&
		entry.Get("capabilities.completion_chat").Type != gjson.False && // Mistral
		entry.Get("capabilities.chat_completion").Type != gjson.False && // Azure
		!unused.MatchString(entry.Get("type").String()) // Together
}

func withListedFacts(m llm.Model, entry gjson.Result) llm.Model {
	m.Name = cmp.Or(entry.Get("name").String(), entry.Get("display_name").String(), m.Name)
	// The names used by vLLM, OpenRouter, Groq and Mistral, in that order.
	m.ContextWindow = cmp.Or(firstInt(entry, "max_model_len", "context_length", "context_window", "max_context_length"), m.ContextWindow)
	m.MaxOutput = cmp.Or(firstInt(entry, "top_provider.max_completion_tokens", "max_completion_tokens"), m.MaxOutput)
	if parameters := entry.Get("supported_parameters"); parameters.IsArray() {
		m.Tools, m.Reasoning = has(parameters, "tools"), has(parameters, "reasoning")
	}
	if inputs := entry.Get("architecture.input_modalities"); inputs.IsArray() {
		m.Vision = has(inputs, "image")
	}
	// OpenRouter prices one token, and gives -1 where the price depends on the route.
	if pricing := entry.Get("pricing"); pricing.Get("prompt").Type == gjson.String && pricing.Get("prompt").Float() >= 0 {
		price := func(name string) float64 { return max(math.Round(pricing.Get(name).Float()*1e12)/1e6, 0) }
		m.Prices = &llm.Prices{Input: price("prompt"), Output: price("completion"), CachedInput: price("input_cache_read"), CacheWrite: price("input_cache_write")}
	}
	return m
}

// withLlamaCppFacts asks for the window that the server was started with, which is often far below the model's own.
func withLlamaCppFacts(ctx context.Context, conn wire.Conn, m llm.Model, entry gjson.Result) llm.Model {
	m.ContextWindow = cmp.Or(firstInt(entry, "meta.n_ctx", "meta.n_ctx_train"), m.ContextWindow)
	var data json.RawMessage
	if conn.At(strings.TrimSuffix(conn.BaseURL, "/v1")).JSON(ctx, "/props", nil, &data) != nil {
		return m // a proxy may pass on only /v1
	}
	props := gjson.ParseBytes(data)
	m.ContextWindow = cmp.Or(firstInt(props, "default_generation_settings.n_ctx"), m.ContextWindow)
	m.Vision = props.Get("modalities.vision").Bool()
	return m
}

func firstInt(entry gjson.Result, paths ...string) int {
	for _, path := range paths {
		if n := entry.Get(path).Int(); n > 0 {
			return int(n)
		}
	}
	return 0
}

func has(list gjson.Result, value string) bool {
	return slices.ContainsFunc(list.Array(), func(item gjson.Result) bool { return item.String() == value })
}
