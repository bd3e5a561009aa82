// Package tool says what a tool is, names tools for models, checks their
// arguments, and holds the gate that decides whether one may run unasked.
package tool

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"

	"github.com/parley-chat/parley/internal/chat"
	"github.com/parley-chat/parley/internal/fault"
)

// Toolkit is a named set of tools.
type Toolkit interface {
	// Tools lists them. It is called at every turn, so it must be quick, also
	// when the service behind it is down.
	Tools(ctx context.Context) ([]Tool, error)
}

// Tool is something that a model can call.
type Tool struct {
	Name        string
	Description string
	Schema      json.RawMessage // JSON Schema of the arguments

	// These are set only when they are known to be true, not when merely claimed.
	ReadOnly   bool // it changes nothing
	Idempotent bool // calling it twice is as calling it once
	Confined   bool // it changes nothing outside the conversation

	Destructive bool // it may delete or overwrite
	Own         bool // it is how the agent talks to the user or finds its way, so the gate never stops it
	Hidden      bool // it can be called, but is not listed to the model

	// Caution, if set, may give a reason why a call must ask in every mode but Automatic.
	Caution func(arguments string) string

	// Call runs the tool. A failure that the tool knows of, or that came before
	// anything was sent, is a Result with IsError. An error means that the call
	// was cut short, and that nobody knows whether it had its effect.
	Call func(ctx context.Context, in Input) (Result, error)
}

// Input is one call's arguments and circumstances.
type Input struct {
	Arguments      json.RawMessage // an object that fits the schema
	ConversationID string
	UserID         string       // whose rights the run has
	Answer         *chat.Answer // the reply to the pause that this call returned before
	State          string       // that pause's own

	// Hold asks the user while the call stays under way, for a tool that cannot
	// stop and be called again. It fails after ten minutes, and when the run or the server stops.
	Hold func(context.Context, chat.Pause) (chat.Answer, error)
}

// Result is what the model reads, or else a pause, after which the tool is called again.
// Its sources get their numbers from the run, which lists them before the text.
type Result struct {
	Text    string
	IsError bool
	Pause   *chat.Pause // without its id
	chat.Output
}

// Failed is the result of a call that went wrong in a known way.
func Failed(format string, args ...any) Result {
	return Result{Text: fmt.Sprintf(format, args...), IsError: true}
}

// JSON is the result of a call to one of Parley's own services, whose refusals are for the model to read.
func JSON(value any, err error) (Result, error) {
	if refusal, ok := errors.AsType[*fault.Error](err); ok {
		return Failed("%s", refusal.Message), nil
	} else if err != nil {
		slog.Error("a built-in tool failed", "error", err)
		return Result{}, errors.New("something went wrong inside Parley")
	}
	data, err := json.Marshal(value)
	return Result{Text: string(data)}, err
}

// Risk says how much harm a call could do.
func (t Tool) Risk() chat.Risk {
	switch {
	case t.ReadOnly:
		return chat.RiskRead
	case t.Destructive:
		return chat.RiskDestructive
	}
	return chat.RiskWrite
}

// Typed makes a tool's Call of a function that takes its arguments decoded.
func Typed[A any](call func(context.Context, Input, A) (Result, error)) func(context.Context, Input) (Result, error) {
	return func(ctx context.Context, in Input) (Result, error) {
		var arguments A
		if err := json.Unmarshal(in.Arguments, &arguments); err != nil {
			return Failed("The arguments could not be read: %v", err), nil
		}
		return call(ctx, in, arguments)
	}
}

// Repeatable reports whether a call that was cut short may simply be made again.
func (t Tool) Repeatable() bool { return t.ReadOnly || t.Idempotent }
