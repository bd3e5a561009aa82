package llm

import "time"

// Error is a failed model call.
type Error struct {
	Message    string        // the provider's own words where it gave any; never a credential
	Status     int           // the HTTP status, or 0
	Retry      bool          // the same request may work later
	RetryAfter time.Duration // how long the provider asked us to wait
	Overflow   bool          // the request did not fit the model's window
	NoTools    bool          // the model or its server cannot call tools
}

func (e *Error) Error() string { return e.Message }
