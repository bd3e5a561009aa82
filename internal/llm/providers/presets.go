package providers

// Preset is a starting point for connecting a provider.
type Preset struct {
	ID       string   `json:"id"`
	Name     string   `json:"name"`
	Kind     string   `json:"kind" enum:"openai-chat,openai-responses,anthropic,gemini,ollama,openrouter,azure,bedrock,vertex"`
	BaseURL  string   `json:"baseUrl,omitempty"`
	Fields   []string `json:"fields"`   // the fields of llm.Config to ask for, by their JSON names
	Required []string `json:"required"` // those of them that cannot be left empty
	KeyURL   string   `json:"keyUrl,omitempty"`
	EnvKeys  []string `json:"-"` // the environment variables that usually hold the key
}

// Presets lists the providers that the model picker offers.
func Presets() []Preset {
	const baseURL, apiKey, region, project = "baseUrl", "apiKey", "region", "project"
	return []Preset{
		{
			ID: "openai", Name: "OpenAI", Kind: kindResponses, Fields: []string{apiKey}, Required: []string{apiKey},
			KeyURL: "https://platform.openai.com/api-keys", EnvKeys: []string{"OPENAI_API_KEY"},
		},
		{
			ID: "anthropic", Name: "Anthropic", Kind: kindAnthropic, Fields: []string{apiKey}, Required: []string{apiKey},
			KeyURL: "https://platform.claude.com/settings/keys", EnvKeys: []string{"ANTHROPIC_API_KEY"},
		},
		{
			ID: "gemini", Name: "Gemini", Kind: kindGemini, Fields: []string{apiKey}, Required: []string{apiKey},
			KeyURL: "https://aistudio.google.com/apikey", EnvKeys: []string{"GEMINI_API_KEY", "GOOGLE_API_KEY"},
		},
		{
			ID: "ollama", Name: "Ollama", Kind: kindOllama, BaseURL: publicURLs[kindOllama],
			Fields: []string{baseURL}, Required: []string{},
		},
		{
			ID: "openrouter", Name: "OpenRouter", Kind: kindOpenRouter, Fields: []string{apiKey}, Required: []string{apiKey},
			KeyURL: "https://openrouter.ai/settings/keys", EnvKeys: []string{"OPENROUTER_API_KEY"},
		},
		{
			ID: "azure", Name: "Azure OpenAI", Kind: kindAzure, Fields: []string{baseURL, apiKey}, Required: []string{baseURL, apiKey},
			KeyURL: "https://ai.azure.com", EnvKeys: []string{"AZURE_OPENAI_API_KEY"},
		},
		{
			ID: "bedrock", Name: "Amazon Bedrock", Kind: kindBedrock, Fields: []string{region, apiKey}, Required: []string{region},
			KeyURL: "https://console.aws.amazon.com/bedrock/home#/api-keys", EnvKeys: []string{"AWS_BEARER_TOKEN_BEDROCK"},
		},
		{
			ID: "vertex", Name: "Google Vertex AI", Kind: kindVertex, Fields: []string{project, region, apiKey}, Required: []string{},
			KeyURL: "https://console.cloud.google.com/iam-admin/serviceaccounts",
		},
		{
			ID: "compatible", Name: "OpenAI-compatible server", Kind: kindChat, Fields: []string{baseURL, apiKey}, Required: []string{baseURL},
		},
	}
}
