package providers

import (
	"cmp"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"sync"

	"charm.land/catwalk/pkg/catwalk"
	"charm.land/catwalk/pkg/embedded"

	"github.com/parley-chat/parley/internal/llm"
	"github.com/parley-chat/parley/internal/llm/wire"
)

const (
	// unknownWindow is what nearly every current model has at least.
	unknownWindow = 32768
	// laptopWindow keeps a small model and its cache within 8 GB of memory.
	laptopWindow = 16384
	minWindow    = 512
)

// shelf is the catalogue's entry for one provider.
type shelf struct {
	id, host    string
	recommended string
	models      []llm.Model
}

// shelfIDs names the catalogue's entries for each kind.
var shelfIDs = map[string][]string{
	kindChat: {"openai"}, kindResponses: {"openai"}, kindAnthropic: {"anthropic"}, kindGemini: {"gemini"},
	kindOpenRouter: {"openrouter"}, kindAzure: {"azure", "openai"}, kindBedrock: {"bedrock", "bedrock-europe"}, kindVertex: {"vertexai"},
}

// makers are asked about a model that its own provider's entry lacks.
var makers = []string{"openai", "anthropic", "gemini", "deepseek", "xai", "openrouter"}

var catalogue = sync.OnceValue(func() []shelf {
	var shelves []shelf
	for _, p := range embedded.GetAll() {
		s := shelf{id: string(p.ID), recommended: p.DefaultLargeModelID, models: make([]llm.Model, len(p.Models)), host: hostOf(p.APIEndpoint)}
		if s.id == "gemini" { // its large default is a variant for coding agents, which a free key cannot call
			s.recommended = p.DefaultSmallModelID
		}
		for i, m := range p.Models {
			s.models[i] = fromCatalogue(m)
		}
		shelves = append(shelves, s)
	}
	return shelves
})

func fromCatalogue(m catwalk.Model) llm.Model {
	model := llm.Model{
		ID: m.ID, Name: m.Name, ContextWindow: int(m.ContextWindow), MaxOutput: int(m.DefaultMaxTokens),
		Tools: true, Vision: m.SupportsImages, Reasoning: m.CanReason,
	}
	if m.CostPer1MIn <= 0 && m.CostPer1MOut <= 0 {
		return model
	}
	// "In cached" means a write and "out cached" a read, but some entries swap
	// them. A read always costs less than plain input, and a write more.
	model.Prices = &llm.Prices{Input: m.CostPer1MIn, Output: m.CostPer1MOut}
	for _, price := range []float64{m.CostPer1MOutCached, m.CostPer1MInCached} {
		if price > 0 && price < m.CostPer1MIn {
			model.Prices.CachedInput = cmp.Or(model.Prices.CachedInput, price)
		}
	}
	if m.CostPer1MInCached > m.CostPer1MIn {
		model.Prices.CacheWrite = m.CostPer1MInCached
	}
	return model
}

// Describe gives what the built-in catalogue knows about a model, or cautious
// defaults. Prices are given only for the provider that charges them.
func Describe(cfg llm.Config, id string) llm.Model {
	return DescribeAs(cfg, id, "")
}

func describeChat(cfg llm.Config, id string) llm.Model {
	if cfg.Kind == kindOllama { // here the window is a choice, paid for in memory
		return llm.Model{ID: id, ContextWindow: laptopWindow, Tools: true}
	}
	if m, ok := find(ownShelves(cfg), id); ok {
		return m
	}
	if m, ok := find(shelves(makers), id); ok {
		m.Prices = nil
		return m
	}
	m := llm.Model{ID: id, ContextWindow: unknownWindow, Tools: true}
	// A release that is newer than the catalogue has at least what its family had.
	if wire.ClaudeVersion(id) >= 40 || wire.IsOpenAIReasoner(id) || strings.HasPrefix(id, "gemini-") {
		m.ContextWindow, m.MaxOutput, m.Vision, m.Reasoning = 200_000, 32_000, true, true
	}
	return m
}

// ownShelves gives the entries for the service that cfg connects to.
func ownShelves(cfg llm.Config) []shelf {
	host := hostOf(cfg.BaseURL)
	if public, ok := publicURLs[cfg.Kind]; !ok || host == "" || host == hostOf(public) || cfg.Kind == kindOpenRouter {
		return shelves(shelfIDs[cfg.Kind])
	}
	return slices.DeleteFunc(slices.Clone(catalogue()), func(s shelf) bool { return s.host != host })
}

func shelves(ids []string) []shelf {
	var found []shelf
	for _, id := range ids {
		if i := slices.IndexFunc(catalogue(), func(s shelf) bool { return s.id == id }); i >= 0 {
			found = append(found, catalogue()[i])
		}
	}
	return found
}

// find prefers the exact id to another name for the same model.
func find(shelves []shelf, id string) (llm.Model, bool) {
	for _, name := range []func(string) string{strings.ToLower, family} {
		want := name(id)
		for _, s := range shelves {
			for _, m := range s.models {
				if name(m.ID) != want {
					continue
				}
				if m.ID = id; m.Prices != nil {
					m.Prices = new(*m.Prices)
				}
				return fit(m), true
			}
		}
	}
	return llm.Model{}, false
}

var decoration = regexp.MustCompile(`^([a-z-]+\.)?(anthropic|openai)\.|[-@]\d{4}-?\d\d-?\d\d|-v\d:\d$|-v1$|-latest$`)

// family strips what providers add to a model's name: a vendor, a region, a date.
func family(id string) string {
	id = strings.ToLower(id[strings.LastIndexByte(id, '/')+1:])
	return strings.ReplaceAll(decoration.ReplaceAllString(id, ""), ".", "-")
}

// fit replaces figures that cannot be right. An output limit as large as the window is no limit.
func fit(m llm.Model) llm.Model {
	if m.ContextWindow <= 0 {
		m.ContextWindow = unknownWindow
	}
	m.ContextWindow = max(m.ContextWindow, minWindow)
	if m.MaxOutput < 0 || m.MaxOutput >= m.ContextWindow {
		m.MaxOutput = 0
	}
	return m
}

func hostOf(address string) string {
	u, err := url.Parse(strings.TrimSpace(address))
	if err != nil {
		return ""
	}
	return u.Hostname()
}
