package run

import (
	"encoding/json"

	"github.com/parley-chat/parley/internal/chat"
	"github.com/parley-chat/parley/internal/store/db"
)

// Request says who is to answer a message, and how. It is fixed when the
// message is sent, so a change to the conversation counts from the next turn.
type Request struct {
	AgentID      string         `json:"agentId"`
	AgentVersion int64          `json:"agentVersion"`
	Draft        string         `json:"draft,omitempty"` // the agent as its editor has it, in place of that version
	Model        string         `json:"model,omitempty"` // in place of the agent's own
	Tools        []FrontendTool `json:"tools,omitempty"`

	Permission chat.Permission `json:"permission,omitempty"`
	Mode       string          `json:"mode,omitempty"`
	MaxTokens  int             `json:"maxTokens,omitempty"` // the chat's budget, which may leave no room for tools that nobody chose
	Toolkits   []string        `json:"toolkits,omitempty"`
	Without    []string        `json:"without,omitempty"`
}

// FrontendTool is a tool that the caller's own program runs.
type FrontendTool struct {
	Name        string          `json:"name"`
	Description string          `json:"description"`
	Parameters  json.RawMessage `json:"parameters,omitempty"`
}

// Under completes a request with what a conversation says.
func (r Request) Under(s chat.Settings, p chat.Participants) Request {
	r.Permission, r.Mode, r.Toolkits, r.Without = s.Permission, s.Mode, p.Toolkits, p.Without
	r.MaxTokens = s.Context.MaxTokens
	if !s.Draft && r.AgentVersion > 0 {
		r.Draft = ""
	}
	return r
}

// encode gives the stored form, for a conversation. Two requests match if theirs are equal.
func (r Request) encode(row db.Conversation) (string, error) {
	data, err := json.Marshal(r.Under(chat.DecodeSettings(row.Settings), chat.DecodeParticipants(row.Participants)))
	return string(data), err
}

// DecodeRequest reads the request that a run stores.
func DecodeRequest(stored string) (r Request, err error) {
	err = json.Unmarshal([]byte(stored), &r)
	return r, err
}
