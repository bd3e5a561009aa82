// Package fault holds the errors whose message is meant for the caller. Any
// other error is internal: it is logged, and the caller learns nothing from it.
package fault

import (
	"errors"
	"fmt"
)

// Kind is what a caller can do about an error.
type Kind int

// The kinds.
const (
	KindInvalid Kind = iota + 1
	KindUnauthenticated
	KindNotFound
	KindConflict
	KindTooMany
	KindTooLarge
)

// Error is a refusal with its cause in plain words.
type Error struct {
	Kind    Kind
	Field   string // the input that is at fault, if it is one
	Message string
}

func (e *Error) Error() string { return e.Message }

// New makes an error of the given kind.
func New(kind Kind, format string, args ...any) error {
	return &Error{Kind: kind, Message: fmt.Sprintf(format, args...)}
}

// Invalid refuses one field of the input, or all of it if field is empty.
func Invalid(field, format string, args ...any) error {
	return &Error{Kind: KindInvalid, Field: field, Message: fmt.Sprintf(format, args...)}
}

// NotFound is the answer both for a thing that does not exist and for one
// that the caller may not see.
func NotFound(thing string) error { return New(KindNotFound, "There is no such %s.", thing) }

// Conflict refuses something that the present state does not allow.
func Conflict(format string, args ...any) error { return New(KindConflict, format, args...) }

// Is reports whether err is a refusal of the given kind.
func Is(err error, kind Kind) bool {
	e, ok := errors.AsType[*Error](err)
	return ok && e.Kind == kind
}
