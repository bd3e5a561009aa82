package llm

import "cmp"

// Config is one connection to a provider.
type Config struct {
	Kind    string `json:"kind" enum:"openai-chat,openai-responses,anthropic,gemini,ollama,openrouter,azure,bedrock,vertex"`
	BaseURL string `json:"baseUrl,omitempty" doc:"Empty means the provider's public address."`
	APIKey  string `json:"apiKey,omitempty" writeOnly:"true"`
	Region  string `json:"region,omitempty" doc:"For Bedrock and Vertex."`
	Project string `json:"project,omitempty" doc:"For Vertex: the Google Cloud project."`
}

// Model is what Parley knows about one of a provider's models.
type Model struct {
	ID            string    `json:"id" minLength:"1" maxLength:"300"`
	Name          string    `json:"name,omitempty" maxLength:"300"`
	Kind          ModelKind `json:"kind,omitempty" enum:"chat,embedding,image" doc:"Left out, it is chat."`
	ContextWindow int       `json:"contextWindow" minimum:"512"`
	MaxOutput     int       `json:"maxOutput,omitempty" minimum:"0"`
	Tools         bool      `json:"tools"`
	Vision        bool      `json:"vision"`
	Reasoning     bool      `json:"reasoning"`
	Prices        *Prices   `json:"prices,omitempty"`
}

// ModelKind is what a model is for.
type ModelKind string

// The kinds of model.
const (
	ChatModel      ModelKind = "chat"
	EmbeddingModel ModelKind = "embedding"
	ImageModel     ModelKind = "image"
)

// Is reports whether the model is of that kind.
func (m Model) Is(kind ModelKind) bool { return cmp.Or(m.Kind, ChatModel) == kind }

// Prices are US dollars for a million tokens.
type Prices struct {
	Input       float64 `json:"input" yaml:"input" minimum:"0"`
	Output      float64 `json:"output" yaml:"output" minimum:"0"`
	CachedInput float64 `json:"cachedInput,omitempty" yaml:"cached_input" minimum:"0"`
	CacheWrite  float64 `json:"cacheWrite,omitempty" yaml:"cache_write" minimum:"0"`
}
