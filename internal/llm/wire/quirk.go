package wire

import (
	"net/http"
	"regexp"
	"slices"
	"strconv"

	"github.com/parley-chat/parley/internal/llm"
)

// Quirk is a set of ways in which a model wants its requests written.
type Quirk uint

// An adapter reads the quirks that its wire can have.
const (
	NoTemperature       Quirk = 1 << iota // refuses temperature
	NoEffort                              // refuses a reasoning effort
	NoThinking                            // refuses to be asked for its reasoning
	NoEncrypted                           // refuses to be asked for encrypted reasoning
	NoStreamOptions                       // refuses stream_options
	MaxCompletionTokens                   // wants max_completion_tokens for max_tokens
	EchoReasoning                         // wants reasoning_content on every assistant turn
	Mistral                               // wants call ids of nine characters, and an answer after tool results
	SignedCalls                           // wants a thought signature on every step's first call
	AdaptiveThinking                      // takes adaptive thinking, not a budget
	NoOpaque                              // refuses this history's opaque values; never remembered
)

// Has reports whether the set holds quirk.
func (q Quirk) Has(quirk Quirk) bool { return q&quirk != 0 }

// Fix says which quirk to change when a provider refuses a request in certain words.
type Fix struct {
	Words *regexp.Regexp
	Quirk Quirk
	Flip  bool // the words may also mean that the model does not have the quirk
}

// NewFix sets quirk when a refusal matches pattern, whatever its case.
func NewFix(quirk Quirk, pattern string) Fix {
	return Fix{Quirk: quirk, Words: regexp.MustCompile("(?i)" + pattern)}
}

// NewFlip is NewFix for a choice between two forms, of which a refusal names the wrong one.
func NewFlip(quirk Quirk, pattern string) Fix {
	fix := NewFix(quirk, pattern)
	fix.Flip = true
	return fix
}

var commonFixes = []Fix{
	NewFix(NoTemperature, `temperature`),
	NewFix(NoEffort, `effort|thinking[_ ]?(level|budget)`),
	NewFix(NoOpaque, `signature|encrypted.content|bound to a different conversation|redacted_thinking`),
}

// pickFix gives the quirk to change after a failure, or 0 if none of those not yet tried would alter the request.
func pickFix(fixes []Fix, e *llm.Error, sent llm.Request, quirks, tried Quirk) Quirk {
	if e.Overflow || e.NoTools || e.Status != http.StatusBadRequest && e.Status != http.StatusUnprocessableEntity {
		return 0
	}
	for _, fix := range slices.Concat(fixes, commonFixes) {
		if !tried.Has(fix.Quirk) && (fix.Flip || !quirks.Has(fix.Quirk)) && alters(fix.Quirk, sent) && fix.Words.MatchString(e.Message) {
			return fix.Quirk
		}
	}
	return 0
}

func alters(quirk Quirk, req llm.Request) bool {
	switch quirk {
	case NoTemperature:
		return req.Temperature != nil
	case NoEffort:
		return req.Effort != ""
	case MaxCompletionTokens:
		return req.MaxOutput > 0
	case NoOpaque:
		return slices.ContainsFunc(req.Messages, func(m llm.Message) bool { return slices.ContainsFunc(m.Parts, HasOpaque) })
	}
	return true
}

// HasOpaque reports whether the part came from this model with a value to give back.
func HasOpaque(p llm.Part) bool { return len(p.Opaque) > 0 }

var (
	openAIReasoner = regexp.MustCompile(`(^|[/.])(o\d($|-)|gpt-[5-9])`)
	claudeVersion  = regexp.MustCompile(`claude-(?:[a-z]+-)?(\d)(?:[-.](\d)\b)?`)
)

// IsOpenAIReasoner reports whether id names an o-series model, or GPT-5 or later.
func IsOpenAIReasoner(id string) bool { return openAIReasoner.MatchString(id) }

// ClaudeVersion gives 47 for Claude 4.7 under any provider's name for it, and 0 for other models.
func ClaudeVersion(id string) int {
	m := claudeVersion.FindStringSubmatch(id)
	if m == nil {
		return 0
	}
	major, _ := strconv.Atoi(m[1])
	minor, _ := strconv.Atoi(m[2]) // 0 when there is none
	return major*10 + minor
}

// RefusesTemperature reports whether a model is known to refuse any temperature.
func RefusesTemperature(id string) bool { return IsOpenAIReasoner(id) || ClaudeVersion(id) >= 47 }
