package toolkit

import (
	"cmp"
	"context"
	"encoding/base64"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"time"
	"unicode"

	"github.com/parley-chat/parley/internal/access"
	"github.com/parley-chat/parley/internal/chat"
	"github.com/parley-chat/parley/internal/fault"
	"github.com/parley-chat/parley/internal/store"
	"github.com/parley-chat/parley/internal/store/db"
)

// Secret is a project's credential, without its value. It is tied to one
// server, or an editor could read it by pointing a toolkit at their own.
type Secret struct {
	ID        string   `json:"id"`
	Name      string   `json:"name"`
	Server    string   `json:"server" doc:"The only one that it is sent to."`
	UsedBy    []string `json:"usedBy" doc:"Names of toolkits."`
	UpdatedAt int64    `json:"updatedAt"`
}

// SecretInput is what an editor saves.
type SecretInput struct {
	Name   string `json:"name" minLength:"1" maxLength:"100"`
	Server string `json:"server" maxLength:"2000" doc:"An address, of which the scheme, host and port count."`
	Value  string `json:"value" maxLength:"8000" doc:"Never returned. Empty keeps the saved value, if the server is the same."`
}

// SecretUse says which secret a toolkit signs in with, and how. For a database it is the password.
type SecretUse struct {
	ID     string `json:"id" maxLength:"100"`
	As     string `json:"as,omitempty" enum:"bearer,basic,header" doc:"bearer by default. For basic, the value is user:password."`
	Header string `json:"header,omitempty" maxLength:"200" doc:"The header that holds the bare value."`
}

func (u SecretUse) header(secret string) (name, value string) {
	switch u.As {
	case "header":
		return http.CanonicalHeaderKey(u.Header), secret
	case "basic":
		return "Authorization", "Basic " + base64.StdEncoding.EncodeToString([]byte(secret))
	}
	return "Authorization", "Bearer " + secret
}

var usualPorts = map[string]string{"https": "443", "http": "80", "postgres": "5432", "mysql": "3306"}

// serverOf gives an address's scheme, host and port in one spelling, or nothing if it has none.
func serverOf(address string) string {
	u, err := url.Parse(strings.TrimSpace(address))
	if err != nil || u.Hostname() == "" {
		return ""
	}
	scheme := strings.Replace(u.Scheme, "postgresql", "postgres", 1)
	if port, known := usualPorts[scheme]; known {
		return scheme + "://" + strings.TrimSuffix(strings.ToLower(u.Host), ":"+port)
	}
	return ""
}

func secretResource(row db.Secret) access.Resource {
	return access.Resource{Kind: "secret", ProjectID: row.ProjectID}
}

// secretFor gives the value of a toolkit's secret.
func (c *Service) secretFor(ctx context.Context, t toolkit) (value string, err error) {
	row, err := c.store.Secret(ctx, t.Secret.ID)
	switch {
	case store.Missing(err) || err == nil && row.ProjectID != t.ProjectID:
		return "", fault.Invalid("secret.id", "There is no such secret in this toolkit's project.")
	case err != nil:
		return "", err
	case row.Server != serverOf(t.URL):
		return "", fault.Invalid("secret.id", "The secret %s is for %s, and is sent nowhere else.", row.Name, row.Server)
	}
	err = c.box.Open(row.ID, row.Value, &value)
	return value, err
}

func viewSecret(row db.Secret, toolkits []toolkit) Secret {
	v := Secret{row.ID, row.Name, row.Server, []string{}, row.UpdatedAt}
	for _, t := range toolkits {
		if t.Secret != nil && t.Secret.ID == row.ID {
			v.UsedBy = append(v.UsedBy, t.Name)
		}
	}
	return v
}

// Secrets lists those that the actor may edit.
func (c *Service) Secrets(ctx context.Context, actor access.Actor) (list []Secret, err error) {
	toolkits, err := c.usable(ctx, c.store.Queries, actor)
	if err != nil {
		return nil, err
	}
	rows, err := c.store.SecretsFor(ctx, actor.UserID)
	for _, row := range rows {
		if actor.Edit(secretResource(row)) == nil {
			list = append(list, viewSecret(row, toolkits))
		}
	}
	return list, err
}

// changeSecret runs change on the secret id, or on a new one if id is empty.
func (c *Service) changeSecret(ctx context.Context, actor access.Actor, id string, change func(*store.Tx, db.Secret, []toolkit) error) error {
	return c.store.Write(ctx, func(tx *store.Tx) error {
		if err := tx.Lock(ctx, "secrets"); err != nil {
			return err
		}
		toolkits, err := c.usable(ctx, tx.Queries, actor)
		if err != nil {
			return err
		}
		row := db.Secret{ID: chat.NewID(), ProjectID: actor.ProjectID}
		if id != "" {
			row, err = tx.Secret(ctx, id)
		}
		if err := cmp.Or(store.OrNotFound(err, "secret"), actor.Edit(secretResource(row))); err != nil {
			return err
		}
		return change(tx, row, toolkits)
	})
}

// SaveSecret replaces the secret id, or adds one if id is empty. Toolkits use the new value from their next turn.
func (c *Service) SaveSecret(ctx context.Context, actor access.Actor, id string, in SecretInput) (saved Secret, err error) {
	name, server, value := strings.TrimSpace(in.Name), serverOf(in.Server), strings.TrimSpace(in.Value)
	err = c.changeSecret(ctx, actor, id, func(tx *store.Tx, row db.Secret, toolkits []toolkit) error {
		others, err := tx.SecretsFor(ctx, actor.UserID)
		switch {
		case err != nil:
			return err
		case name == "" || slices.ContainsFunc(others, func(o db.Secret) bool { return o.Name == name && o.ProjectID == row.ProjectID && o.ID != id }):
			return fault.Invalid("name", "Give the secret a name that no other has.")
		case server == "":
			return fault.Invalid("server", "Enter the server's address, such as https://api.example.com or postgres://db.example.com.")
		case value == "" && id != "" && server != row.Server:
			return fault.Invalid("value", "The server has changed, so enter the value again.")
		case value == "" && id == "" || strings.ContainsFunc(value, unicode.IsControl):
			return fault.Invalid("value", "Enter the value, on one line.")
		case value != "":
			if row.Value, err = c.box.Seal(row.ID, value); err != nil {
				return err
			}
		}
		row.Name, row.Server, row.UpdatedAt = name, server, time.Now().UnixMilli()
		saved = viewSecret(row, toolkits)
		return tx.SaveSecret(ctx, db.SaveSecretParams(row))
	})
	return saved, err
}

// DeleteSecret removes a secret that no toolkit uses.
func (c *Service) DeleteSecret(ctx context.Context, actor access.Actor, id string) error {
	return c.changeSecret(ctx, actor, id, func(tx *store.Tx, row db.Secret, toolkits []toolkit) error {
		if users := viewSecret(row, toolkits).UsedBy; len(users) > 0 {
			return fault.Conflict("It is used by %s. Change that first.", strings.Join(users, ", "))
		}
		return tx.DeleteSecret(ctx, id)
	})
}
