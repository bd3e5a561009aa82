package config

import "slices"

// The ways to search the web.
const (
	SearchByProvider = "provider"
	SearXNG          = "searxng"
	Brave            = "brave"
	Tavily           = "tavily"
	NoSearch         = "none"
)

// Search says how the web is searched.
type Search struct {
	Engine string `yaml:"engine" json:"engine" enum:"provider,searxng,brave,tavily,none" doc:"With provider, the chat model's own provider searches, if it can."`
	URL    string `yaml:"url" json:"url,omitempty" maxLength:"2000" doc:"SearXNG's address. For Brave and Tavily, empty means the public one."`
	APIKey string `yaml:"api_key" json:"apiKey,omitempty" maxLength:"1000" writeOnly:"true" doc:"Left out, the saved one is kept."`
}

// NeedsKey reports whether the engine takes an API key.
func (s Search) NeedsKey() bool { return s.Engine == Brave || s.Engine == Tavily }

// Problem gives the first key that is wrong and what is wrong with it, or nothing.
func (s Search) Problem() (key, problem string) {
	u, ok := WebAddress(s.URL)
	switch {
	case !slices.Contains([]string{SearchByProvider, SearXNG, Brave, Tavily, NoSearch}, s.Engine):
		return "engine", "must be provider, searxng, brave, tavily or none"
	case (s.URL != "" || s.Engine == SearXNG) && (!ok || u.User != nil || u.RawQuery != ""):
		return "url", "must look like https://search.example.test, without a password or a query"
	case s.NeedsKey() && s.APIKey == "":
		return "api_key", "is required"
	}
	return "", ""
}
