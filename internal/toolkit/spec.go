package toolkit

import (
	"context"
	"encoding/json"
	"os"
	"strings"

	"github.com/parley-chat/parley/internal/access"
	"github.com/parley-chat/parley/internal/config"
	"github.com/parley-chat/parley/internal/fault"
	"github.com/parley-chat/parley/internal/outbound"
	"github.com/parley-chat/parley/internal/secret"
	"github.com/parley-chat/parley/internal/store"
	"github.com/parley-chat/parley/internal/tool/openapi"
)

// SpecSource is an OpenAPI document. With neither field, it is the toolkit's saved one.
type SpecSource struct {
	Spec    string `json:"spec,omitempty" doc:"An OpenAPI 3 document, as JSON or YAML."`
	SpecURL string `json:"specUrl,omitempty" maxLength:"2000" doc:"Where to download one, once. With neither, the saved document is kept."`
}

// spec is a document, and the operations that were picked from it.
type spec struct {
	document   string
	operations []openapi.Operation
}

// ReadSpec lists a document's operations. With an id, it may be that toolkit's saved one.
func (c *Service) ReadSpec(ctx context.Context, actor access.Actor, id string, in SpecSource) (openapi.Spec, error) {
	t, err := c.editable(ctx, actor, id)
	if err != nil {
		return openapi.Spec{}, err
	}
	t.Trusted = actor.Trusted()
	_, parsed, err := c.readSpec(ctx, t, in)
	return parsed, err
}

func (c *Service) readSpec(ctx context.Context, t toolkit, in SpecSource) (document string, parsed openapi.Spec, err error) {
	field, document := "spec", in.Spec
	switch {
	case in.Spec != "":
	case in.SpecURL != "":
		if u, ok := config.WebAddress(in.SpecURL); !ok || u.User != nil {
			return "", parsed, fault.Invalid("specUrl", "Enter the document's address, starting with https:// or http://, without a password.")
		}
		data, err := openapi.Fetch(ctx, c.client(t), in.SpecURL)
		if err != nil {
			return "", parsed, fault.Invalid("specUrl", "The document could not be downloaded: %v.", err)
		}
		field, document = "specUrl", string(data)
	default:
		if document, err = c.store.ToolkitDocument(ctx, t.ID); store.Missing(err) {
			return "", parsed, fault.Invalid("spec", "Give the service's OpenAPI document.")
		} else if err != nil {
			return "", parsed, err
		}
	}
	document = strings.ToValidUTF8(document, "\uFFFD") // as the database will keep it
	if parsed, err = openapi.Parse([]byte(document), in.SpecURL); err != nil {
		return "", parsed, fault.Invalid(field, "The document cannot be used: %v.", err)
	}
	return document, parsed, nil
}

func (c *Service) setSpec(ctx context.Context, t *toolkit, old settings, in Endpoint) (api spec, err error) {
	var parsed openapi.Spec
	if api.document, parsed, err = c.readSpec(ctx, *t, in.SpecSource); err != nil {
		return api, err
	}
	if api.operations, err = parsed.Pick(in.Operations); err != nil {
		return api, fault.Invalid("operations", "The document cannot be used: %v.", err)
	}
	if t.SpecURL, t.SpecSum = in.SpecURL, secret.Hash(api.document); in.SpecSource == (SpecSource{}) {
		t.SpecURL = old.SpecURL
	}
	for _, o := range api.operations {
		t.Operations = append(t.Operations, o.Name)
	}
	return api, nil
}

// operations reads those of a saved toolkit, or of one in the config file.
func (c *Service) operations(ctx context.Context, t toolkit) (list []openapi.Operation, err error) {
	if t.file.Spec == "" {
		saved, err := c.store.ToolkitOperations(ctx, t.ID)
		if err == nil {
			err = json.Unmarshal([]byte(saved), &list)
		}
		return list, err
	}
	var data []byte
	if _, ok := config.WebAddress(t.file.Spec); ok {
		data, err = openapi.Fetch(ctx, outbound.Trusted, t.file.Spec)
	} else {
		data, err = os.ReadFile(t.file.Spec)
	}
	if err != nil {
		return nil, err
	}
	parsed, err := openapi.Parse(data, "")
	if err != nil {
		return nil, err
	}
	return parsed.Pick(t.file.Operations)
}
