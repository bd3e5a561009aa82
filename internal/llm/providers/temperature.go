package providers

import (
	"github.com/parley-chat/parley/internal/llm"
	"github.com/parley-chat/parley/internal/llm/wire"
)

// TakesTemperature reports whether setting a model's temperature has any effect, as far as is known.
// Claude takes none while it thinks.
func TakesTemperature(m llm.Model) bool {
	return !wire.RefusesTemperature(m.ID) && (!m.Reasoning || wire.ClaudeVersion(m.ID) == 0)
}
