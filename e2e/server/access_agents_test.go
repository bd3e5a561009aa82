package server

import "github.com/parley-chat/parley/internal/chat"

func agentAccessCases() map[string][]accessCase {
	ofAgent := func(suffix string, body any) []accessCase {
		return one(owner, func(s scene) request { return request{"/api/agents/" + s.agent + suffix, body} })
	}
	// made has the owner make a thing of their own for the request.
	made := func(path string, input func() object, body func() any) []accessCase {
		return one(owner, func(s scene) request { return request{path + "/" + s.create(path, input()), body()} })
	}
	sent := func(suffix string) []accessCase {
		return one(owner, func(s scene) request {
			k := s.with(s.agent)
			return request{k.path + "/messages/" + k.ask("hi").ID + "/sent" + suffix, nil}
		})
	}
	skillText := func() string { return "---\nname: s-" + chat.NewID() + "\ndescription: D\n---\nBody" }
	skill, none := func() object { return object{"text": skillText()} }, func() any { return nil }
	task, memory := func() object { return object{"title": "T"} }, func() object { return object{"text": "M"} }
	return map[string][]accessCase{
		"browseCatalog":  fixed(everyone, "/api/catalog", nil),
		"listTemplates":  fixed(everyone, "/api/agent-templates", nil),
		"readAgents":     fixed(everyone, "/api/agents/read", object{"yaml": "name: A"}),
		"getAbilities":   ofAgent("/abilities", nil),
		"getDraft":       ofAgent("/draft", nil),
		"saveDraft":      ofAgent("/draft", agentInput(nil)),
		"listVersions":   ofAgent("/versions", nil),
		"restoreVersion": ofAgent("/versions/1/restore", nil),
		"exportAgent":    ofAgent("/yaml", nil),

		"listSkills":  fixed(everyone, "/api/skills", nil),
		"createSkill": fixed(everyone, "/api/skills", skill()),
		"getSkill":    made("/api/skills", skill, none),
		"saveSkill":   made("/api/skills", skill, func() any { return skill() }),
		"deleteSkill": made("/api/skills", skill, none),
		"uploadSkill": one(owner, func(s scene) request {
			return request{"/api/skills/upload?replaces=" + s.create("/api/skills", skill()), skillText()}
		}),

		"getInbox":  fixed(everyone, "/api/inbox", nil),
		"listSent":  sent(""),
		"getSent":   sent("/1"),
		"getRules":  fixed(admins, "/api/rules", nil),
		"saveRules": fixed(admins, "/api/rules", object{"rules": []object{}}),
		"testRule":  fixed(admins, "/api/rules/test", object{"rule": object{"name": "R", "tools": "*"}, "tool": "t", "risk": "read"}),

		"listPeople": fixed(everyone, "/api/people", nil),
		"listTasks":  fixed(everyone, "/api/tasks", nil),
		"createTask": fixed(everyone, "/api/tasks", task()),
		"updateTask": made("/api/tasks", task, func() any { return task() }),
		"deleteTask": made("/api/tasks", task, none),

		"listMemories":      fixed(everyone, "/api/memories", nil),
		"createMemory":      fixed(everyone, "/api/memories", memory()),
		"deleteAllMemories": fixed(everyone, "/api/memories", nil),
		"saveMemory":        made("/api/memories", memory, func() any { return memory() }),
		"deleteMemory":      made("/api/memories", memory, none),
	}
}
