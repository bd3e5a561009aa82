package chat

import (
	"encoding/json"
	"slices"
)

// MaxParticipants is how many agents, and how many toolkits, a conversation can have.
const MaxParticipants = 100

// Participants are who and what is in a conversation, besides the agent that answers.
type Participants struct {
	Agents   []string `json:"agents,omitempty" maxItems:"100" doc:"The other agents."`
	Toolkits []string `json:"toolkits,omitempty" maxItems:"100" doc:"Toolkits, built-in ones too, for whichever agent answers."`
	Without  []string `json:"without,omitempty" maxItems:"100" doc:"Toolkits of the agent's own that are switched off here."`
}

// Switch gives the participants once another agent answers: the last one stays among them.
func (p Participants) Switch(from, to string) Participants {
	p.Agents = slices.DeleteFunc(slices.Clone(p.Agents), func(id string) bool { return id == from || id == to })
	if from != "" && from != to {
		p.Agents = append(p.Agents, from)
	}
	p.Agents = p.Agents[max(0, len(p.Agents)-MaxParticipants):]
	return p
}

// Encode gives the stored form, which is empty if there are none.
func (p Participants) Encode() string {
	if len(p.Agents)+len(p.Toolkits)+len(p.Without) == 0 {
		return ""
	}
	data, _ := json.Marshal(p) // it holds nothing that JSON cannot
	return string(data)
}

// DecodeParticipants undoes Encode.
func DecodeParticipants(stored string) (p Participants) {
	if stored != "" {
		_ = json.Unmarshal([]byte(stored), &p) // Encode wrote it
	}
	return p
}
