package config

import (
	"fmt"
	"slices"
	"strings"
)

// Limits and defaults of an agent.
const (
	DefaultStepLimit = 25
	MaxStepLimit     = 999
	DefaultRounds    = 2
	maxRounds        = 5
	maxStarters      = 3
)

// BuiltinToolkits are the ids of Parley's own. A toolkit in the file with one of them takes its place.
var BuiltinToolkits = []string{"questions", "forms", "todos", "tasks", "memory", "files", "web", "images"}

// AttachmentKinds are what an agent can narrow its attachments to.
var AttachmentKinds = []string{"image", "document", "spreadsheet", "text", "other", "none"}

// Agent is an agent for every user.
type Agent struct {
	ID        string `yaml:"id"`
	AgentSpec `yaml:",inline"`
}

// AgentSpec is one version of an agent, in the config file and in the API.
type AgentSpec struct {
	Name        string   `json:"name" yaml:"name" minLength:"1" maxLength:"100"`
	Description string   `json:"description" yaml:"description,omitempty" maxLength:"500"`
	Icon        string   `json:"icon,omitempty" yaml:"icon,omitempty" maxLength:"16" doc:"An emoji."`
	Primary     *bool    `json:"primary,omitempty" yaml:"primary,omitempty" doc:"The catalog lists it. Left out, it does."`
	Greeting    string   `json:"greeting,omitempty" yaml:"greeting,omitempty" maxLength:"1000"`
	Starters    []string `json:"starters,omitempty" yaml:"starters,omitempty" doc:"Up to three suggested prompts."`

	Instructions string   `json:"instructions" yaml:"instructions,omitempty" maxLength:"200000" doc:"Shown only to those who can edit the agent."`
	Model        string   `json:"model,omitempty" yaml:"model,omitempty" doc:"provider/model. Empty means the server's default."`
	Models       []string `json:"models,omitempty" yaml:"models,omitempty" maxItems:"200" doc:"Those that a user may pick besides its own. Empty means all."`
	Fallback     []string `json:"fallback" yaml:"fallback,omitempty" maxItems:"10" doc:"Models to try, in order, when it fails."`

	Toolkits    []string `json:"toolkits" yaml:"toolkits,omitempty" maxItems:"2000" doc:"Whole toolkits by id, and single tools as toolkit/tool."`
	Preapproved []string `json:"preapproved" yaml:"preapproved,omitempty" maxItems:"2000" doc:"Tools that run without asking, as toolkit/tool."`
	Skills      []string `json:"skills,omitempty" yaml:"skills,omitempty" maxItems:"100"`
	Collections []string `json:"collections,omitempty" yaml:"collections,omitempty" maxItems:"20" doc:"It searches those of them that its user may read."`
	Attachments []string `json:"attachments,omitempty" yaml:"attachments,omitempty" enum:"image,document,spreadsheet,text,other,none" doc:"The kinds of file that it accepts. Empty means all."`
	StepLimit   int      `json:"stepLimit" yaml:"step_limit" minimum:"0" maximum:"999" doc:"Model calls in one answer. 0 means one, with no tools."`

	PlanFirst   bool      `json:"planFirst,omitempty" yaml:"plan_first,omitempty" doc:"Its chats start in Plan mode."`
	Todos       bool      `json:"todos,omitempty" yaml:"todos,omitempty"`
	Memory      bool      `json:"memory,omitempty" yaml:"memory,omitempty"`
	TurnSummary bool      `json:"turnSummary,omitempty" yaml:"turn_summary,omitempty"`
	SelfCheck   SelfCheck `json:"selfCheck,omitzero" yaml:"self_check,omitempty"`
}

// SelfCheck says how an agent checks its own work.
type SelfCheck struct {
	Enabled       bool     `json:"enabled,omitempty" yaml:"enabled"`
	Rounds        *int     `json:"rounds,omitempty" yaml:"rounds,omitempty" minimum:"0" maximum:"5" doc:"Of repair. Left out, it is 2."`
	Judge         string   `json:"judge,omitempty" yaml:"judge,omitempty" doc:"A model that also judges each answer, as provider/model."`
	RequiredTools []string `json:"requiredTools,omitempty" yaml:"required_tools,omitempty" maxItems:"20" doc:"Tools that every answer must have called."`
}

// UnmarshalYAML gives the step limit its default, which is not zero.
func (a *Agent) UnmarshalYAML(unmarshal func(any) error) error {
	var given map[string]any
	type plain Agent
	if err := unmarshal((*plain)(a)); err != nil {
		return err
	}
	err := unmarshal(&given)
	if given["step_limit"] == nil {
		a.StepLimit = DefaultStepLimit
	}
	if a.Name == "" {
		a.Name = a.ID
	}
	return err
}

// Listed reports whether the catalog lists the agent.
func (s AgentSpec) Listed() bool { return s.Primary == nil || *s.Primary }

// Allows reports whether a user may pick a model for the agent.
func (s AgentSpec) Allows(model string) bool {
	return model == "" || model == s.Model || len(s.Models) == 0 || slices.Contains(s.Models, model)
}

// ToolkitIDs gives each toolkit that the agent has tools of, once.
func (s AgentSpec) ToolkitIDs() (ids []string) {
	refs := slices.Clone(s.Toolkits)
	if s.Todos {
		refs = append(refs, "todos")
	}
	if s.Memory {
		refs = append(refs, "memory")
	}
	for _, ref := range refs {
		if id, _, _ := strings.Cut(ref, "/"); !slices.Contains(ids, id) {
			ids = append(ids, id)
		}
	}
	return ids
}

// Check reports what is wrong with the agent in itself, by the file's name for each key.
func (s AgentSpec) Check(problem func(key, message string)) {
	require := func(ok bool, key, format string, args ...any) {
		if !ok {
			problem(key, fmt.Sprintf(format, args...))
		}
	}
	ids := s.ToolkitIDs()
	for _, ref := range s.Preapproved {
		toolkit, name, _ := strings.Cut(ref, "/")
		require(name != "" && slices.Contains(ids, toolkit), "preapproved", "%q must be toolkit/tool, for one of the agent's toolkits", ref)
	}
	for _, kind := range s.Attachments {
		require(slices.Contains(AttachmentKinds, kind), "attachments", "%q is not one of %s", kind, strings.Join(AttachmentKinds, ", "))
	}
	require(len(ids) <= 100, "toolkits", "an agent can have at most 100")
	require(len(s.Starters) <= maxStarters, "starters", "there can be at most %d", maxStarters)
	require(!slices.ContainsFunc(s.Starters, func(text string) bool { return len(text) > 4000 }), "starters", "each can have at most 4,000 characters")
	require(s.StepLimit >= 0 && s.StepLimit <= MaxStepLimit, "step_limit", "must be from 0 to %d", MaxStepLimit)
	require(s.SelfCheck.Rounds == nil || *s.SelfCheck.Rounds >= 0 && *s.SelfCheck.Rounds <= maxRounds, "self_check.rounds", "must be from 0 to %d", maxRounds)
}

func (c *checker) agent(at string, a Agent, known map[string]bool) {
	// A provider that is not in the file may have been added in the web app.
	models := func(key string, refs ...string) {
		for _, ref := range refs {
			provider, _, ok := strings.Cut(ref, "/")
			c.require(ok || ref == "", at+key, "must be provider/model, not %q", ref)
			c.require(!ok || !known["providers "+provider] || known["models "+ref], at+key, "the provider %s does not list the model of %q", provider, ref)
		}
	}
	models(".model", a.Model)
	models(".models", a.Models...)
	models(".fallback", a.Fallback...)
	models(".self_check.judge", a.SelfCheck.Judge)
	for _, id := range a.ToolkitIDs() {
		c.require(known == nil || known["toolkits "+id] || slices.Contains(BuiltinToolkits, id), at+".toolkits", "there is no toolkit %q in this file", id)
	}
	a.Check(func(key, message string) { c.require(false, at+"."+key, "%s", message) })
}
