package providers

import (
	"cmp"
	"regexp"
	"slices"

	"github.com/parley-chat/parley/internal/llm"
)

// Few listings say what a model is for, so the rest are told by name.
var (
	embeddingName = regexp.MustCompile(`(?i)embed|minilm|\b(bge|e5|gte)\b`)
	imageName     = regexp.MustCompile(`(?i)dall-e|image|\bflux\b|diffusion`)
	unused        = regexp.MustCompile(`(?i)rerank|whisper|transcribe|\btts\b|speech|audio|realtime|\blive\b|\b(sora|veo|lyria|video)\b|` +
		`moderation|guard|davinci|babbage|turbo-instruct|computer-use|deep-research|search-(preview|api)|robotics`)
	superseded = regexp.MustCompile(`ada-002|dall-e|gecko|(^|/)embedding-001|-(exp|preview)`)
)

func kindByName(name string) llm.ModelKind {
	switch {
	case embeddingName.MatchString(name):
		return llm.EmbeddingModel
	case imageName.MatchString(name):
		return llm.ImageModel
	}
	return llm.ChatModel
}

// Serves reports whether Parley can use that kind of model through that kind of provider.
func Serves(providerKind string, kind llm.ModelKind) bool {
	switch kind {
	case llm.EmbeddingModel:
		return !slices.Contains([]string{kindAnthropic, kindBedrock, kindVertex}, providerKind)
	case llm.ImageModel:
		return !slices.Contains([]string{kindAnthropic, kindBedrock, kindVertex, kindOllama}, providerKind)
	}
	return true
}

// DescribeAs is Describe for a model whose kind may be known.
func DescribeAs(cfg llm.Config, id string, kind llm.ModelKind) llm.Model {
	if kind = cmp.Or(kind, kindByName(id)); kind == llm.ChatModel {
		return describeChat(cfg, id)
	}
	return ofKind(llm.Model{ID: id}, kind)
}

// ofKind keeps the facts that mean something for a model that does not chat.
func ofKind(m llm.Model, kind llm.ModelKind) llm.Model {
	return fit(llm.Model{ID: m.ID, Name: m.Name, Kind: kind})
}

// byPreference puts chat models first, and among the others those that make a
// good default, since the first of each kind is used until an admin chooses.
func byPreference(a, b llm.Model) int {
	rank := func(m llm.Model) int {
		switch {
		case m.Is(llm.ChatModel):
			return 0
		case superseded.MatchString(m.ID):
			return 2
		}
		return 1
	}
	return cmp.Compare(rank(a), rank(b))
}
