package server

import (
	"time"

	"github.com/parley-chat/parley/internal/oauth/oauthtest"
)

func toolkitAccessCases(w *world) map[string][]accessCase {
	endpoint := func(id string) object { return object{"id": id, "url": w.tools.URL, "headers": []object{}} }
	service := oauthtest.Start(w.t, time.Hour, w.tools)
	personal := func(s scene) string { return s.create("/api/toolkits", personalInput(service)) }
	secret := func(s scene) object { return secretInput(s.id, w.tools.URL, "value") }
	savedSecret := func(s scene) string { return "/api/secrets/" + s.create("/api/secrets", secret(s)) }
	return map[string][]accessCase{
		"readSpec": one(owner, func(s scene) request {
			return request{"/api/toolkits/spec", object{"id": s.create("/api/toolkits", apiInput(w.tools.URL))}}
		}),
		"confirmReadOnly": one(owner, func(s scene) request {
			return request{"/api/toolkits/" + s.toolkit + "/read-only", object{"tool": "send", "readOnly": true}}
		}),
		"listAllowedHosts": fixed(admins, "/api/allowed-hosts", nil),
		"saveAllowedHosts": fixed(admins, "/api/allowed-hosts", object{"hosts": []string{}}),

		"listSecrets":  one(everyone, func(s scene) request { savedSecret(s); return request{"/api/secrets", nil} }), // it is named after the scene
		"createSecret": fixed(everyone, "/api/secrets", secretInput("New", w.tools.URL, "value")),
		"saveSecret":   one(owner, func(s scene) request { return request{savedSecret(s), secret(s)} }),
		"deleteSecret": one(owner, func(s scene) request { return request{savedSecret(s), nil} }),

		"listIntegrations": one(everyone, func(s scene) request {
			s.ok("PUT", "/api/toolkits/"+s.toolkit, personalInput(service))
			return request{"/api/integrations", nil}
		}),
		"beginConnecting":  one(owner, func(s scene) request { return request{"/api/integrations/" + personal(s) + "/connect", nil} }),
		"finishConnecting": one(owner, func(s scene) request { return request{"/api/integrations/callback", s.agree(personal(s))} }),
		"disconnect":       one(owner, func(s scene) request { return request{"/api/integrations/" + personal(s), nil} }),

		"listToolkits":  fixed(everyone, "/api/toolkits", nil),
		"createToolkit": fixed(everyone, "/api/toolkits", toolkitInput(w.tools.URL, "token")),
		"saveToolkit":   one(owner, func(s scene) request { return request{"/api/toolkits/" + s.toolkit, toolkitInput(w.tools.URL, "")} }),
		"deleteToolkit": one(owner, func(s scene) request { return request{"/api/toolkits/" + s.toolkit, nil} }),
		"listTools":     one(owner, func(s scene) request { return request{"/api/toolkits/" + s.toolkit + "/tools", nil} }),
		"testToolkit":   one(owner, func(s scene) request { return request{"/api/toolkits/test", endpoint(s.toolkit)} }),
	}
}
