// Package access is the policy: who may do what. Everything that reads or
// changes something for a user asks here. Whatever an actor may not reach is
// reported as not found.
package access

import (
	"github.com/parley-chat/parley/internal/chat"
	"github.com/parley-chat/parley/internal/fault"
)

// Role is a member's standing in a project.
type Role string

// The roles. A personal project has just its owner.
const (
	Owner  Role = "owner"
	Editor Role = "editor"
	Member Role = "member"
)

// Actor is whoever is asking.
type Actor struct {
	UserID    string
	Name      string
	Admin     bool
	ProjectID string          // the personal project
	Roles     map[string]Role // by project id
}

// ManageServer allows users, invitations, providers and server-wide settings.
func (a Actor) ManageServer() error { return allow(a.Admin, "page") }

// Converse allows reading and taking part in a conversation. Being an admin does not help.
func (a Actor) Converse(c chat.Conversation) error {
	return allow(!c.Deleted && a.owns(c), "conversation")
}

// Restore allows taking a conversation out of the trash.
func (a Actor) Restore(c chat.Conversation) error { return allow(a.owns(c), "conversation") }

func (a Actor) owns(c chat.Conversation) bool {
	return c.OwnerID == a.UserID && a.Roles[c.ProjectID] != ""
}

// Resource is something that a project owns: an agent, a toolkit or a file.
type Resource struct {
	Kind        string // names it in errors
	ProjectID   string // empty for what the server itself defines
	Shared      bool   // every user may use it
	Unpublished bool   // only its editors may
}

// Use allows seeing and using a resource.
func (a Actor) Use(r Resource) error {
	if r.Unpublished {
		return a.Edit(r)
	}
	return allow(r.Shared || a.Roles[r.ProjectID] != "", r.Kind)
}

// Edit allows changing and deleting a resource, and reading how it is set up.
func (a Actor) Edit(r Resource) error {
	role := a.Roles[r.ProjectID]
	return allow(role == Owner || role == Editor, r.Kind)
}

// Share allows opening a resource to every user.
func (a Actor) Share() error {
	if !a.Admin {
		return fault.Invalid("shared", "Only an admin can share with everyone.")
	}
	return nil
}

// Trusted reports whether addresses that the actor gives may be private ones,
// and whether what the servers there say of their tools is believed.
func (a Actor) Trusted() bool { return a.Admin }

// Audience says who may open a share.
type Audience string

// The audiences.
const (
	ProjectMembers Audience = "project"
	SignedIn       Audience = "users"
	Anyone         Audience = "anyone"
)

// OpenShare allows reading a share of a conversation. The actor is zero for
// someone who is not signed in, and public says whether the server allows Anyone.
func (a Actor) OpenShare(audience Audience, of chat.Conversation, public bool) error {
	switch {
	case of.Deleted:
		return fault.NotFound("share")
	case audience == Anyone && public:
		return nil
	case a.UserID == "":
		return fault.New(fault.KindUnauthenticated, "Sign in to see this conversation.")
	}
	return allow(audience != ProjectMembers || a.Roles[of.ProjectID] != "", "share")
}

// Grants gives the check for whether an agent may hand a toolkit to those who use it.
func Grants(agent Resource) func(toolkit Resource) error {
	return func(r Resource) error { return allow(r.Shared || r.ProjectID == agent.ProjectID, r.Kind) }
}

func allow(ok bool, thing string) error {
	if !ok {
		return fault.NotFound(thing)
	}
	return nil
}
