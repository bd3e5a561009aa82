package server

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/parley-chat/parley/internal/chat"
	"github.com/parley-chat/parley/internal/conversation"
)

// begin sends the first message of a conversation that has settings or participants.
func (k *talk) begin(text string, more object) *talk {
	k.t.Helper()
	body := k.message(text)
	for name, value := range more {
		body[name] = value
	}
	k.ok("POST", k.path+"/messages", body)
	return k
}

func permitted(mode string) object { return object{"settings": object{"permission": mode}} }

// reply answers the newest call that waits.
func (k *talk) reply(answer object) *talk {
	k.t.Helper()
	k.ok("POST", k.pausePath(k.waits()), answer)
	return k
}

func (k *talk) waits() (call *chat.Call) {
	k.t.Helper()
	for _, c := range callsOf(k.until(chat.Waiting)) {
		if c.Pause != nil {
			call = c
		}
	}
	return call
}

func (w *world) rules(rules ...object) {
	w.user("admin").ok("PUT", "/api/rules", object{"rules": rules})
}

func (w *world) offered() string {
	var names []string
	for _, t := range w.lastRequest().Tools {
		names = append(names, t.Name)
	}
	return strings.Join(names, " ")
}

func TestEachPermissionModeDecidesWhatRuns(t *testing.T) {
	t.Parallel()
	w := start(t, usual)
	for mode, want := range map[string]string{
		"read_only": "completed denied denied", "ask": "completed completed waiting",
		"always_ask": "waiting waiting waiting", "automatic": "completed completed completed",
	} {
		w.model.Script(mode, calls("lookup", key(mode), "post", key(mode), "send", key(mode)), reply{Text: "Done."})
		k := w.user("ann").with("helper").begin(mode, permitted(mode))
		eventually(t, "the run rests", func() bool { return k.view().Status != chat.Running })
		equal(t, mode, statuses(last(k.view())), want)
		for i, name := range []string{"lookup", "post", "send"} {
			equal(t, mode+": "+name+" ran", w.tools.Calls()[name+" "+mode] == 1, strings.Fields(want)[i] == "completed")
		}
	}
}

func TestANewModeCountsFromTheNextTurn(t *testing.T) {
	onBoth(t, func(t *testing.T, w *world, c *client) {
		w.model.Script("go", calls("send", key("a")), calls("send", key("b")), reply{Text: "Done."})
		k := c.with("helper").send("go")
		k.waits()
		k.adjust(object{"permission": "automatic"})
		w.restart()
		equal(t, "this turn", statuses(k.reply(object{"approved": true}).until(chat.Waiting)), "completed waiting")
		k.reply(object{"approved": false}).until(chat.Idle)
		equal(t, "the next", statuses(k.ask("go on")), "completed completed")
	})
}

func TestAllowingAToolLastsForThatToolAndThatTurn(t *testing.T) {
	onBoth(t, func(t *testing.T, w *world, c *client) {
		w.model.Script("go", calls("send", key("a"), "send", key("b")), calls("send", key("c"), "put", key("d")), calls("send", key("e")), reply{Text: "Done."})
		k := c.with("helper").send("go").reply(object{"approved": true, "restOfTurn": true})
		equal(t, "calls", statuses(k.until(chat.Waiting)), "completed completed completed waiting")
		w.restart()
		equal(t, "after a restart", statuses(k.reply(object{"approved": false}).until(chat.Idle)), "completed completed completed denied completed")
		equal(t, "the next turn", statuses(k.send("go again").until(chat.Waiting)), "waiting waiting")
	})
}

func TestEditedArgumentsAreCheckedRunAndToldToTheModel(t *testing.T) {
	onBoth(t, func(t *testing.T, w *world, c *client) {
		w.rules(object{"name": "Boss", "condition": `args.key == "boss"`, "message": "Mail to the boss is reviewed."})
		w.model.Script("go", calls("send", key("a")), reply{Text: "Done."})
		k := c.with("helper").send("go")
		contains(t, "a wrong type", k.refused(422, "POST", k.pausePath(k.waits()), object{"approved": true, "values": object{"key": 1}}), "/properties/key")
		k.reply(object{"approved": true, "values": object{"key": "boss"}})
		equal(t, "the edit comes under a rule, which is shown first", k.waits().Pause.Message, "Mail to the boss is reviewed.")
		equal(t, "effects so far", len(w.tools.Calls()), 0)
		done := callsOf(k.reply(object{"approved": true}).until(chat.Idle))[0]
		equal(t, "what is shown", done.Edited, key("boss"))
		equal(t, "effects", fmt.Sprint(w.tools.Calls()), "map[send boss:1]")
		told := w.lastRequest().Messages[1].Calls[0]
		equal(t, "the model's own words stay", told.Arguments, key("a"))
		contains(t, "what it is told", told.Result, `changed the arguments to {"key":"boss"}`)
	})
}

func TestP9ASensitiveToolNeverRunsUnasked(t *testing.T) {
	t.Parallel()
	many := "  - {id: a, kind: mcp, url: $TOOLS}\n  - {id: b, kind: mcp, url: $TOOLS}\nagents:\n" +
		"  - {id: many, toolkits: [crm, a, b, questions, tasks], preapproved: [crm/post]}\n" +
		"  - {id: planner, toolkits: [crm], preapproved: [crm/post], plan_first: true}\n"
	w := start(t, strings.Replace(usual, "agents:\n", many, 1))
	w.rules(object{"name": "Posting", "tools": "CRM/po*", "message": "Posts are public."})
	w.restart()
	post := calls("crm__post", key("x"))
	w.model.Script("go", post, reply{Text: "Done."})
	w.model.Script("plan", calls("propose_plan", threeSteps), post, reply{Text: "Done."})
	c := w.user("ann")
	draft := c.create("/api/agents?draft=true", agentInput(object{"toolkits": []string{"crm"}, "preapproved": []string{"crm/post"}}))

	for name, open := range map[string]func() *talk{
		"the default mode":    func() *talk { return c.with("helper").send("go") },
		"automatic":           func() *talk { return c.with("helper").begin("go", permitted("automatic")) },
		"a temporary chat":    func() *talk { return c.with("helper").begin("go", object{"temporary": true}) },
		"a draft's test chat": func() *talk { return c.with(draft).begin("go", permitted("automatic")) },
		"a toolkit added to it": func() *talk {
			return c.with("assistant").begin("go /CRM/post", object{"participants": object{"toolkits": []string{"crm"}}, "settings": object{"permission": "automatic"}})
		},
		"a tool that was not searched for": func() *talk { return c.with("many").send("go") },
		"an accepted plan":                 func() *talk { return c.with("planner").send("plan").reply(object{"approved": true}) },
		"AG-UI": func() *talk {
			k := c.with("helper")
			_, end := sse(t, k.ok("POST", k.runPath(), k.runInput("go")).body)
			contains(t, "the interrupt", end.Outcome.Interrupts[0].Message, "Posts are public.")
			return k
		},
		"an answer made again": func() *talk {
			k := c.with("helper").send("go").reply(object{"approved": false})
			k.ok("POST", k.path+"/messages/"+k.until(chat.Idle).ID+"/regenerate", nil)
			return k
		},
	} {
		k := open()
		pause := k.waits().Pause
		equal(t, name, fmt.Sprint(pause.Kind, pause.Sensitive, pause.RestOfTurn, pause.Message), fmt.Sprint(chat.Approval, true, false, "Posts are public."))
		k.refused(422, "POST", k.pausePath(k.waits()), object{"approved": true, "restOfTurn": true})
	}
	equal(t, "effects", len(w.tools.Calls()), 0)
}

func TestRulesMatchByRiskAndArgumentsAndNameTheirMistakes(t *testing.T) {
	t.Parallel()
	w := start(t, usual)
	admin := w.user("admin")
	admin.ok("PUT", "/api/rules", object{
		"rules":     []object{{"name": "Large", "condition": "args.bytes > 100"}, {"name": "Destructive", "risks": []string{"destructive"}, "tools": "lookup, post"}},
		"overrides": []object{{"tools": "post", "risk": "write"}},
	})
	w.model.Script("go", calls("lookup", key("a"), "lookup", `{"key":"b","bytes":101}`, "post", key("c")))
	equal(t, "calls", statuses(w.user("ann").with("helper").begin("go", permitted("automatic")).until(chat.Waiting)), "completed waiting completed")

	broken := admin.do("PUT", "/api/rules", object{"rules": []object{{"name": "A", "tools": "*"}, {"name": "B", "condition": "arg.amount > 1"}}})
	contains(t, "the field", broken.body, "body.rules[1].condition")
	contains(t, "the place", broken.body, "line 1, column 1: undeclared reference to 'arg'")
	for arguments, want := range map[string]string{`{"amount":1000.5}`: `{"matches":true}`, `{"amount":5}`: `{"matches":false}`, `{}`: `{"matches":false}`, `{"amount":"9999"}`: `{"matches":true,"problem"`} {
		trial := object{"rule": object{"name": "", "condition": "args.amount > 1000"}, "tool": "pay", "risk": "write", "arguments": arguments}
		contains(t, arguments, admin.ok("POST", "/api/rules/test", trial).body, want)
	}
}

const asking = usual + "  - {id: asker, toolkits: [questions, forms, tasks, crm], preapproved: [crm/post]}\n"

func TestAQuestionWaitsInTheInboxThroughARestart(t *testing.T) {
	t.Parallel()
	w := start(t, asking)
	w.model.Script("go", calls("ask_user", `{"question":"Which colour?","options":["Red","Blue"]}`), reply{Text: "{{result}}"})
	c := w.user("ann")
	k := c.with("asker").begin("go", permitted("always_ask"))
	k.waits()
	c.with("asker").begin("go", object{"temporary": true}).waits()
	w.restart()

	inbox := func(c *client) conversation.Inbox {
		return decode[conversation.Inbox](c, c.ok("GET", "/api/inbox", nil))
	}
	equal(t, "another's inbox", inbox(w.user("bob")).Total, 0)
	mine := inbox(c)
	equal(t, "what waits", fmt.Sprint(mine.Total, mine.Items[0].Title, mine.Items[0].Part.Call.Pause.Options), fmt.Sprint(1, "go", []string{"Red", "Blue"}))
	k.refused(422, "POST", k.pausePath(k.waits()), object{"approved": true})
	answer := k.reply(object{"approved": true, "text": "Blue"}).until(chat.Idle)
	equal(t, "answer", answer.Text(), "The user answered: Blue")
	equal(t, "what is remembered", callsOf(answer)[0].Replied.Message, "Which colour?")
	equal(t, "the inbox afterwards", inbox(c).Total, 0)
}

const form = `{"components":[{"id":"root","component":"Column","children":["name","ok"]},
{"id":"name","component":"TextField","label":"Name","value":{"path":"/name"}},
{"id":"ok","component":"Button","child":"label","action":{"event":{"name":"submit"}}},{"id":"label","component":"Text","text":"Send"}]}`

func TestASurfaceIsCheckedShownAndAnsweredOverAGUI(t *testing.T) {
	t.Parallel()
	w := start(t, asking)
	w.model.Script("go", calls("render_a2ui", strings.Replace(form, `"child":"label"`, `"child":"lable"`, 1)), calls("render_a2ui", form), reply{Text: "{{result}}"})
	k := w.user("ann").with("asker")
	stream := k.ok("POST", k.runPath(), k.runInput("go")).body
	contains(t, "the mistake's place", w.lastRequest().LastResult(), `components[2] (ok): there is no component with the id "lable"`)
	contains(t, "the activity", stream, `"a2ui_operations":[{"createSurface"`)
	_, end := sse(t, stream)
	resume := func(action string) object {
		payload := object{"approved": true, "values": object{"action": action, "data": object{"name": "Ann"}}}
		return object{"threadId": k.id, "resume": []object{{"interruptId": end.Outcome.Interrupts[0].ID, "status": "resolved", "payload": payload}}}
	}
	k.refused(422, "POST", k.runPath(), resume("delete"))
	text, _ := sse(t, k.ok("POST", k.runPath(), resume("submit")).body)
	contains(t, "what the model got", text, `"data":{"name":"Ann"}`)
	equal(t, "the surface stays", json.Valid(callsOf(last(k.view()))[1].Surface), true)
}

const threeSteps = `{"goal":"Tell everyone","steps":["Look up","Post","Tidy"]}`

func TestPlanModeAllowsOnlyReadsUntilAPlanIsAccepted(t *testing.T) {
	onBoth(t, func(t *testing.T, w *world, c *client) {
		done := `{"todos":[{"text":"Look it up","status":"completed"},{"text":"Post","status":"in_progress"},{"text":"Tidy","status":"skipped"}]}`
		w.model.Script("go", calls("lookup", key("a"), "post", key("early"), "propose_plan", `{"goal":"g","steps":["One"]}`),
			calls("propose_plan", threeSteps), calls("post", key("unaccepted"), "propose_plan", threeSteps), calls("post", key("b"), "update_todos", done), reply{Text: "Nearly."})
		k := c.with("helper").begin("go", object{"settings": object{"mode": "plan", "permission": "automatic"}})
		equal(t, "calls", statuses(k.until(chat.Waiting)), "completed denied failed waiting")
		k.reply(object{"approved": false, "text": "Shorter."}).waits()
		contains(t, "the revision", w.lastRequest().LastResult(), "revised: Shorter.")
		w.restart()
		steps := []object{{"text": "Look it up"}, {"text": "Post"}, {"text": "Tidy", "skip": true}}
		answer := k.reply(object{"approved": true, "values": object{"steps": steps}}).until(chat.Idle)
		equal(t, "the accepted plan", chat.ListTodos(callsOf(answer)[5].Todos), "1. [pending] Look it up\n2. [pending] Post\n3. [skipped] Tidy")
		equal(t, "effects", fmt.Sprint(w.tools.Calls()), "map[lookup a:1 post b:1]")
		equal(t, "what remains", *answer.Parts[len(answer.Parts)-1].Notice, chat.Notice{Kind: chat.NoticeTodosLeft, Detail: "Post"})

		w.model.Script("next", calls("post", key("later")), reply{Text: "No."})
		equal(t, "the next turn needs a plan of its own", statuses(k.ask("next")), "denied")

		k.adjust(object{"context": object{"maxTokens": 700, "strategy": "importance", "keepRecent": 1}})
		for i := range 4 {
			k.ask(long(fmt.Sprint("filler ", i)))
		}
		lacks(t, "a trimmed turn", w.lastBody(), "Nearly.")
		contains(t, "the plan outlasts its turn", w.lastBody(), "2. [in_progress] Post")
	})
}

func TestAnAgentFilesATaskWhenAllowed(t *testing.T) {
	t.Parallel()
	w := start(t, asking)
	c := w.user("ann")
	c.create("/api/tasks", object{"title": "Some day"})
	c.create("/api/tasks", object{"title": "Low", "due": "2030-01-02", "priority": "low"})
	contains(t, "a bad date", c.refused(422, "POST", "/api/tasks", object{"title": "x", "due": "2030-02-30"}), "YYYY-MM-DD")
	c.refused(422, "POST", "/api/tasks", object{"title": "x", "assigneeId": "someone"})
	w.model.Script("go", calls("create_task", `{"title":"Call","assignee":"bob"}`),
		calls("create_task", `{"title":"Call","due":"2030-01-02","priority":"urgent"}`), calls("list_tasks", "{}"), reply{Text: "Filed."})
	k := c.with("asker").send("go").reply(object{"approved": true}).reply(object{"approved": true})
	equal(t, "calls", statuses(k.until(chat.Idle)), "failed completed completed")

	titles := func(query string) (all []string) {
		for _, task := range decode[list[struct{ Title, ConversationID string }]](c, c.ok("GET", "/api/tasks"+query, nil)).Items {
			all = append(all, task.Title+task.ConversationID)
		}
		return all
	}
	equal(t, "by date, then priority", fmt.Sprint(titles("")), "[Call"+k.id+" Low Some day]")
	equal(t, "mine", len(titles("?mine=true&status=active")), 1)
	equal(t, "done", len(titles("?status=done")), 0)
}
