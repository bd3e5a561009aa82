package api

import (
	"context"
	"maps"
	"net/http"
	"time"

	"github.com/google/uuid"

	"github.com/parley-chat/parley/internal/api/agui"
	"github.com/parley-chat/parley/internal/chat"
	"github.com/parley-chat/parley/internal/conversation"
	"github.com/parley-chat/parley/internal/fault"
	"github.com/parley-chat/parley/internal/live"
)

const eventStream = "text/event-stream"

type runInput struct {
	AgentID string `path:"agentId"`
	Body    agui.RunAgentInput
}

func (s *Server) aguiRoutes() {
	post := operation("POST /api/chat/{agentId}/message", "runAgent", "Chat with an agent over AG-UI 1.0")
	post.SkipValidateBody = true // clients send much that is not read, and Read checks what is
	stream[agui.AGUIEvent](s, post, eventStream, s.runAgent)
	stream[agui.AGUIEvent](s, operation("GET /api/conversations/{id}/stream", "attachToRun", "Follow the current run from its start, over AG-UI 1.0"),
		eventStream, s.attach)
}

func (s *Server) attach(ctx context.Context, who caller, in *Opened) (http.HandlerFunc, error) {
	feed := s.Conversations.Follow(who.Actor, in.id(), conversation.ForPrograms)
	events, err := feed.Take(ctx)
	if err != nil {
		feed.Close()
		return nil, err
	}
	encoder := agui.NewEncoder(in.ID, "")
	encoder.Replay()
	encoder.Encode(events)
	return s.streamRun(who, in.id(), feed, encoder), nil
}

func (s *Server) runAgent(ctx context.Context, who caller, in *runInput) (_ http.HandlerFunc, err error) {
	turn, err := in.Body.Read()
	if err != nil {
		return nil, err
	}
	id, ok := canonical(in.Body.ThreadID)
	if !ok {
		id = uuid.NewSHA1(uuid.NameSpaceURL, []byte(who.ProjectID+"/"+in.Body.ThreadID)).String()
	}
	feed := s.Conversations.Follow(who.Actor, id, conversation.ForPrograms)
	defer func() {
		if err != nil {
			feed.Close()
		}
	}()
	encoder := agui.NewEncoder(in.Body.ThreadID, in.Body.RunID)

	answered := false
	if len(turn.Approvals)+len(turn.Results) > 0 {
		answered, err = s.answerPauses(ctx, who, in.AgentID, feed, encoder, turn)
		// A client that brings its history to a new thread brings old results too.
		if newThread := fault.Is(err, fault.KindNotFound) && len(turn.Approvals) == 0 && len(turn.Post.Texts) > 0; err != nil && !newThread {
			return nil, err
		}
	}
	if len(turn.Post.Texts) > 0 {
		turn.Post.ConversationID, turn.Post.AgentID = id, in.AgentID
		receipt, err := s.Conversations.Send(ctx, who.Actor, turn.Post)
		switch {
		case err != nil:
			return nil, err
		case !receipt.Repeat:
			encoder.Follow(receipt.Message)
			encoder.After(receipt.Conversation)
		case !answered:
			encoder.Follow(receipt.Message)
			encoder.Replay()
		}
		feed.Restart() // for the encoder, which now follows another question
	}
	return s.streamRun(who, id, feed, encoder), nil
}

// answerPauses passes on a request's approvals and frontend results, and reports
// whether it had any. One that was given before, in whichever way, changes nothing.
func (s *Server) answerPauses(ctx context.Context, who caller, agentID string, feed *conversation.Feed, encoder *agui.Encoder, turn agui.Turn) (bool, error) {
	if _, err := s.Catalog.Agent(ctx, who.Actor, agentID); err != nil {
		return false, err
	}
	events, err := feed.Take(ctx)
	if err != nil {
		return false, err
	}
	view, answers := events[0].View, maps.Clone(turn.Approvals)
	for _, m := range view.Messages {
		for _, p := range m.Parts {
			if c := p.Call; c != nil && c.Pause != nil && c.Pause.Kind == chat.FrontendTool {
				if result, ok := turn.Results[c.ID]; ok {
					answers[c.Pause.ID] = result
				}
			}
		}
	}
	encoder.Skip(view, turn.Results)
	for pauseID, answer := range answers {
		now, err := s.Conversations.Answer(ctx, who.Actor, view.ID, pauseID, answer)
		if err == nil {
			encoder.After(now)
		} else if !fault.Is(err, fault.KindConflict) {
			return false, err
		}
	}
	return len(answers) > 0, nil
}

// streamRun writes the run until it rests. A client that leaves does not stop it.
func (s *Server) streamRun(who caller, id string, feed *conversation.Feed, encoder *agui.Encoder) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		defer feed.Close()
		revoked := make(chan struct{}, 1)
		defer s.Bus.Subscribe(live.User(who.UserID), func(event *chat.Event) {
			if event.Type == chat.RecheckEvent {
				select {
				case revoked <- struct{}{}:
				default:
				}
			}
		})()
		ticker := time.NewTicker(heartbeat)
		defer ticker.Stop()
		w.Header().Set("X-Parley-Conversation", id)
		ctx, control := r.Context(), http.NewResponseController(w)
		defer func() { _ = control.SetWriteDeadline(time.Time{}) }()
		recheck := func() error {
			_ = control.SetWriteDeadline(time.Now().Add(writeLimit))
			now, err := s.Auth.Identify(ctx, r.Header)
			if err == nil {
				feed.Recheck(ctx, now.Actor)
			}
			return err
		}
		_ = control.SetWriteDeadline(time.Now().Add(writeLimit))

		for err := error(nil); ; {
			var events []*chat.Event
			if err == nil {
				events, err = feed.Take(ctx)
			}
			if err != nil {
				encoder.Fail("stream_ended", problem(ctx, err).Error())
			}
			encoder.Encode(events)
			data, done := encoder.Take()
			if _, err := w.Write(data); err != nil || done || len(data) > 0 && control.Flush() != nil {
				return
			}
			select {
			case <-feed.Ready:
			case <-revoked:
				err = recheck()
			case <-ticker.C:
				encoder.Heartbeat()
				err = recheck()
			case <-s.Closing:
				encoder.Fail("server_restarting", "The server is restarting. The run goes on afterwards; attach to its stream again.")
			case <-ctx.Done():
				return
			}
		}
	}
}
