package api

import (
	"context"

	"github.com/parley-chat/parley/internal/conversation"
	"github.com/parley-chat/parley/internal/inspect"
	"github.com/parley-chat/parley/internal/rule"
)

type (
	inboxInput struct {
		Cursor string `query:"cursor"`
	}
	sentInput struct {
		InConversation
		Step int64 `path:"step"`
	}
)

// controlRoutes are those by which people oversee what agents do.
func (s *Server) controlRoutes() {
	reply(s, operation("GET /api/inbox", "getInbox", "List the approvals, questions and forms that wait for me"),
		func(ctx context.Context, who caller, in *inboxInput) (conversation.Inbox, error) {
			return s.Conversations.Inbox(ctx, who.Actor, in.Cursor)
		})

	const sent = "GET /api/conversations/{id}/messages/{messageId}/sent"
	reply(s, operation(sent, "listSent", "List the steps of an answer whose request I may see, as its agent's editor"),
		func(ctx context.Context, who caller, in *InConversation) (List[int64], error) {
			return list(s.Conversations.SentSteps(ctx, who.Actor, in.id(), in.MessageID))
		})
	reply(s, operation(sent+"/{step}", "getSent", "Show what was sent to the model in one step"),
		func(ctx context.Context, who caller, in *sentInput) (inspect.SentRequest, error) {
			return s.Conversations.Sent(ctx, who.Actor, in.id(), in.MessageID, in.Step)
		})

	reply(s, adminOperation("GET /api/rules", "getRules", "Show the rules that mark tools as sensitive"),
		func(_ context.Context, who caller, _ *nothing) (rule.Policy, error) { return s.Rules.Policy(who.Actor) })
	reply(s, adminOperation("PUT /api/rules", "saveRules", "Replace the rules"),
		func(ctx context.Context, who caller, in *withBody[rule.Policy]) (rule.Policy, error) {
			return s.Rules.Save(ctx, who.Actor, in.Body)
		})
	reply(s, adminOperation("POST /api/rules/test", "testRule", "Hold a call against a rule, without saving it"),
		func(_ context.Context, who caller, in *withBody[rule.RuleTrial]) (rule.RuleOutcome, error) {
			return rule.Try(who.Actor, in.Body)
		})
}
