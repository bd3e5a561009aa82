package server

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/parley-chat/parley/internal/auth"
	"github.com/parley-chat/parley/internal/chat"
	"github.com/parley-chat/parley/internal/llm/llmtest"
)

// scene is everything that one admin owns, made afresh for each route.
type scene struct {
	*talk
	message, pause, agent, toolkit, provider, invitation, credential, file string
	folder, prompt, share                                                  string
	done, trashed                                                          *talk        // one that is at rest, and one in the trash
	answered                                                               chat.Message // of done
}

type request struct {
	path string
	body any
}

// reach is who, besides the owner, succeeds with the same request.
type reach int

const (
	owner    reach = iota // others get 404, other admins too
	admins                // other users get 404
	everyone              // each gets their own, and nothing of the owner's
)

type accessCase struct {
	reach   reach
	request func(s scene) request
}

func one(r reach, request func(scene) request) []accessCase { return []accessCase{{r, request}} }

func fixed(r reach, path string, body any) []accessCase {
	return one(r, func(scene) request { return request{path, body} })
}

func accessCases(w *world) map[string][]accessCase {
	inTalk := func(suffix string, body any) []accessCase {
		return one(owner, func(s scene) request { return request{s.path + suffix, body} })
	}
	atRest := func(suffix string, body any) []accessCase {
		return one(owner, func(s scene) request {
			return request{s.done.path + strings.Replace(suffix, "{answer}", s.answered.ID, 1), body}
		})
	}
	prompt := object{"title": "Mine", "text": "Text"}
	usingToolkit := func(s scene) object { return agentInput(object{"toolkits": []string{s.toolkit}}) }
	ollama := object{"kind": "ollama", "baseUrl": w.model.URL}
	return map[string][]accessCase{
		"renameMe":         fixed(everyone, "/api/me", object{"name": "New"}),
		"listCredentials":  fixed(everyone, "/api/me/credentials", nil),
		"createToken":      fixed(everyone, "/api/me/tokens", object{"name": "New"}),
		"revokeCredential": one(owner, func(s scene) request { return request{"/api/me/credentials/" + s.credential, nil} }),
		"changePassword":   nil, // names nothing but the caller; see the sign-in tests
		"live":             nil, // below, since it is a socket

		"listUsers":       fixed(admins, "/api/users", nil),
		"listInvitations": fixed(admins, "/api/invitations", nil),
		"invite":          fixed(admins, "/api/invitations", object{"email": "new@example.test"}),
		"uninvite":        one(admins, func(s scene) request { return request{"/api/invitations/" + s.invitation, nil} }),

		"listModels":      fixed(everyone, "/api/models", nil),
		"setDefaultModel": fixed(admins, "/api/models/default", object{"ref": "main/fake"}),
		"getSettings":     fixed(admins, "/api/settings", nil),
		"saveSettings":    fixed(admins, "/api/settings", object{"titles": "first-message"}),
		"listPresets":     fixed(admins, "/api/provider-presets", nil),
		"listProviders":   fixed(admins, "/api/providers", nil),
		"createProvider":  fixed(admins, "/api/providers", providerInput(w, "key")),
		"saveProvider":    one(admins, func(s scene) request { return request{"/api/providers/" + s.provider, providerInput(w, "")} }),
		"deleteProvider":  one(admins, func(s scene) request { return request{"/api/providers/" + s.provider, nil} }),
		"discoverModels":  fixed(admins, "/api/providers/discover", connection(w, "key")),
		"testModel":       fixed(admins, "/api/providers/test", object{"connection": connection(w, "key"), "model": fakeModel}),
		"pullModel":       fixed(admins, "/api/providers/pull", object{"connection": ollama, "model": "fake"}),

		"listAgents":  fixed(everyone, "/api/agents", nil),
		"createAgent": one(owner, func(s scene) request { return request{"/api/agents", usingToolkit(s)} }),
		"getAgent":    one(owner, func(s scene) request { return request{"/api/agents/" + s.agent, nil} }),
		"saveAgent":   one(owner, func(s scene) request { return request{"/api/agents/" + s.agent, agentInput(nil)} }),
		"deleteAgent": one(owner, func(s scene) request { return request{"/api/agents/" + s.agent, nil} }),

		"listConversations": append(fixed(everyone, "/api/conversations", nil), fixed(everyone, "/api/conversations?q=guarded", nil)...),
		"getConversation":   inTalk("", nil),
		"updateConversation": append(inTalk("", object{"title": "New"}), accessCase{owner, func(s scene) request {
			return request{s.path, object{"folderId": s.folder}}
		}}),
		"deleteConversation":  inTalk("", nil),
		"restoreConversation": inTalk("/restore", nil),
		"stopRun":             inTalk("/stop", nil),
		"retryRun":            inTalk("/retry", nil),
		"attachToRun":         inTalk("/stream", nil),
		"listMessages":        one(owner, func(s scene) request { return request{s.path + "/messages?before=" + s.message, nil} }),
		"answerPause":         one(owner, func(s scene) request { return request{s.path + "/pauses/" + s.pause, object{"approved": false}} }),
		"sendMessage": {
			{owner, func(s scene) request { return request{s.path + "/messages", s.talk.message("hi")} }},
			{owner, func(s scene) request { k := s.with(s.agent); return request{k.path + "/messages", k.message("hi")} }},
			{owner, func(s scene) request {
				k := s.with("helper")
				return request{k.path + "/messages", with(k.message("hi"), "files", []string{s.file})}
			}},
		},
		"runAgent": {
			{owner, func(s scene) request { return request{s.runPath(), s.runInput("hi")} }},
			{owner, func(s scene) request { k := s.with(s.agent); return request{k.runPath(), k.runInput("hi")} }},
			{owner, func(s scene) request { return request{s.runPath(), cancelling(s.id, s.pause)} }},
		},

		"getPreferences":  fixed(everyone, "/api/me/preferences", nil),
		"savePreferences": fixed(everyone, "/api/me/preferences", object{}),
		"listPrompts":     fixed(everyone, "/api/prompts", nil),
		"createPrompt":    fixed(everyone, "/api/prompts", prompt),
		"savePrompt":      one(owner, func(s scene) request { return request{"/api/prompts/" + s.prompt, prompt} }),
		"deletePrompt":    one(owner, func(s scene) request { return request{"/api/prompts/" + s.prompt, nil} }),

		"search":                 fixed(everyone, "/api/search?q=guarded", nil),
		"listFolders":            fixed(everyone, "/api/folders", nil),
		"createFolder":           fixed(everyone, "/api/folders", object{"name": "Work"}),
		"renameFolder":           one(owner, func(s scene) request { return request{"/api/folders/" + s.folder, object{"name": s.id}} }),
		"deleteFolder":           one(owner, func(s scene) request { return request{"/api/folders/" + s.folder, nil} }),
		"deleteAllConversations": fixed(everyone, "/api/conversations", nil),
		"emptyTrash":             fixed(everyone, "/api/trash", nil),
		"discardConversation":    one(owner, func(s scene) request { return request{"/api/trash/" + s.trashed.id, nil} }),

		"getOutline":        inTalk("/outline", nil),
		"getContext":        inTalk("/context", nil),
		"fork":              inTalk("/fork", nil),
		"getMessage":        atRest("/messages/{answer}", nil),
		"regenerate":        atRest("/messages/{answer}/regenerate", nil),
		"pinMessage":        atRest("/messages/{answer}/pin", object{"pinned": true}),
		"optimizeContext":   atRest("/optimize", nil),
		"clearConversation": atRest("/messages", nil),
		"showBranch":        one(owner, func(s scene) request { return request{s.path + "/branch", object{"messageId": s.message}} }),
		"rate": one(owner, func(s scene) request {
			return request{"/api/feedback", object{"messageId": s.answered.ID, "rating": "up"}}
		}),
		"unrate": one(owner, func(s scene) request { return request{"/api/feedback/" + s.answered.ID, nil} }),

		"previewShare": inTalk("/shares/preview", object{}),
		"createShare":  inTalk("/shares", object{}),
		"listShares":   inTalk("/shares", nil),
		"revokeShare":  one(owner, func(s scene) request { return request{"/api/shares/" + s.share, nil} }),
		"openShare":    one(owner, func(s scene) request { return request{"/api/public/shares/" + s.share, nil} }),

		"importConversations": one(everyone, func(s scene) request { // naming another's conversation makes a copy of one's own
			return request{"/api/import", object{"parley": 1, "origin": "parley:" + s.id, "messages": []object{}}}
		}),
		"exportConversations": {
			{everyone, func(scene) request { return request{"/api/export", nil} }},
			{owner, func(s scene) request { return request{"/api/export?conversationId=" + s.id, nil} }},
			{owner, func(s scene) request {
				return request{"/api/export?folderId=" + s.create("/api/folders", object{"name": "Exported"}), nil}
			}},
		},
	}
}

func cancelling(thread, pause string) object {
	return object{"threadId": thread, "resume": []object{{"interruptId": pause, "status": "cancelled"}}}
}

func newScene(c *client) scene {
	s := scene{talk: c.with("helper").send("guarded")}
	waiting := s.until(chat.Waiting)
	s.message, s.pause = waiting.ID, callsOf(waiting)[0].Pause.ID
	s.toolkit = c.create("/api/toolkits", toolkitInput(c.tools.URL, "token"))
	s.agent = c.create("/api/agents", agentInput(nil))
	s.provider = c.create("/api/providers", providerInput(c.world, "key"))
	s.file = c.create("/api/files?bucket=notes&name=a", "text")
	s.folder, s.prompt = c.create("/api/folders", object{"name": "Work"}), c.create("/api/prompts", object{"title": "Mine", "text": "Text"})
	s.share = c.create(s.path+"/shares", object{"audience": "project"})
	s.done, s.trashed = c.titled("done"), c.titled("trashed")
	s.answered = last(s.done.view())
	c.ok("DELETE", s.trashed.path, nil)
	c.ok("POST", "/api/invitations", object{"email": "invited@example.test"})
	s.invitation = decode[list[auth.Invitation]](c, c.ok("GET", "/api/invitations", nil)).Items[0].ID
	c.ok("POST", "/api/me/tokens", object{"name": "CI"})
	s.credential = decode[list[auth.Credential]](c, c.ok("GET", "/api/me/credentials", nil)).Items[0].ID
	return s
}

func TestA1EveryRouteIsClosedToOthersAndOpenToItsOwner(t *testing.T) {
	t.Parallel()
	w := start(t, strings.NewReplacer("titles: first-message", "", "admins: [", "admins: [other-admin@example.test, ").Replace(usual))
	admin, otherAdmin, user := w.user("admin"), w.user("other-admin"), w.user("bob")
	admin.ok("PUT", "/api/settings", object{"titles": "first-message"})
	w.model.Script("guarded", calls("send", key("a")), reply{Text: llmtest.DefaultText})
	cases := accessCases(w)
	maps.Copy(cases, agentAccessCases())
	maps.Copy(cases, knowledgeAccessCases(w))
	maps.Copy(cases, fileAccessCases())
	maps.Copy(cases, mediaAccessCases(w))
	maps.Copy(cases, toolkitAccessCases(w))

	document := decode[struct {
		Paths map[string]map[string]struct{ OperationID string }
	}](user, w.nobody().ok("GET", "/api/openapi.json", nil))
	for _, path := range slices.Sorted(maps.Keys(document.Paths)) {
		for method, op := range document.Paths[path] {
			if strings.HasPrefix(path, "/api/auth/") {
				continue
			}
			method = strings.ToUpper(method)
			if !strings.HasPrefix(path, "/api/public/") {
				w.nobody().refused(401, method, path, nil)
			}
			if _, ok := cases[op.OperationID]; !ok {
				t.Errorf("%s %s (%s) has no access case", method, path, op.OperationID)
			}
			for _, c := range cases[op.OperationID] {
				s := newScene(admin)
				r := c.request(s)
				w.nobody().refused(401, method, r.path, r.body)
				switch c.reach {
				case owner:
					otherAdmin.refused(404, method, r.path, r.body)
					fallthrough
				case admins:
					user.refused(404, method, r.path, r.body)
				case everyone:
					got := otherAdmin.ok(method, r.path, r.body).body
					for _, id := range []string{s.id, s.agent, s.toolkit, s.credential, s.file, s.folder, s.prompt} {
						lacks(t, op.OperationID, got, id)
					}
				}
				equal(t, op.OperationID+" by others changed nothing", statuses(s.until(chat.Waiting)), "waiting")
				if op.OperationID == "retryRun" {
					s.ok("POST", s.path+"/stop", nil)
					s.until(chat.Interrupted)
				}
				admin.ok(method, r.path, r.body)
			}
		}
	}

	// Another's message or pause is not found through a conversation of one's own, either.
	s, own := newScene(admin), user.with("helper").send("guarded")
	own.until(chat.Waiting)
	user.refused(404, "GET", own.path+"/messages?before="+s.message, nil)
	user.refused(404, "POST", own.path+"/pauses/"+s.pause, object{"approved": true})
	user.refused(404, "GET", own.path+"/messages/"+s.message, nil)
	user.refused(404, "PUT", own.path+"/messages/"+s.message+"/pin", object{"pinned": true})
	user.refused(404, "POST", own.path+"/messages/"+s.message+"/regenerate", nil)
	user.refused(404, "POST", own.path+"/branch", object{"messageId": s.message})
	user.refused(404, "POST", own.path+"/fork", object{"messageId": s.message})
	user.refused(404, "POST", own.path+"/messages", object{"clientId": "1", "agentId": "helper", "text": "hi", "replaces": s.answered.ParentID})
	user.refused(404, "PATCH", own.path, object{"folderId": s.folder})
	user.refused(404, "GET", "/api/conversations?folderId="+s.folder, nil)
	user.refused(404, "POST", own.runPath(), cancelling(own.id, s.pause))

	_, resp, _ := w.nobody().dial()
	equal(t, "a socket for nobody", resp.StatusCode, 401)
	mine, theirs := admin.watch(s.id), otherAdmin.watch(s.id)
	mine.until(func(e chat.Event) bool { return e.Type == chat.SnapshotEvent })
	theirs.until(func(e chat.Event) bool { return e.Type == chat.GoneEvent })
	s.ok("PATCH", s.path, object{"title": "A private title"})
	mine.until(func(e chat.Event) bool {
		return e.Type == chat.ListedEvent && e.Conversation.Title == "A private title"
	})
	otherAdmin.with("helper").send("hi")
	theirs.until(func(e chat.Event) bool { return e.Type == chat.ListedEvent })
	lacks(t, "another's socket", strings.Join(theirs.frames, ""), "A private title")
}
