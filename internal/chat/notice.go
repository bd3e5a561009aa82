package chat

// NoticeKind names something that the reader must not be left to guess.
type NoticeKind string

// The kinds of notice, with what Subject and Detail hold.
const (
	NoticeError     NoticeKind = "error"           // the run failed; Detail is the cause
	NoticeRetry     NoticeKind = "retry"           // Subject, a model, is asked again; Detail is the cause
	NoticeFallback  NoticeKind = "fallback"        // Subject, a model, takes over; Detail is why
	NoticeRestart   NoticeKind = "restart"         // the server restarted in the middle of a model call
	NoticeStepLimit NoticeKind = "step_limit"      // Subject is the limit
	NoticeLength    NoticeKind = "length"          // the answer was cut at the output limit
	NoticeRefusal   NoticeKind = "refusal"         // the model or its provider declined to answer
	NoticeEmpty     NoticeKind = "empty"           // the model finished without saying anything
	NoticeTrimmed   NoticeKind = "trimmed"         // old turns no longer fit the window of Subject, a model
	NoticeSkipped   NoticeKind = "toolkit_skipped" // Subject, a toolkit, was left out; Detail is why
	NoticeNoTools   NoticeKind = "no_tools"        // Subject, a model, cannot call tools
	NoticeTodosLeft NoticeKind = "todos_left"      // the answer ended with to-dos undone; Detail has one on each line
	NoticeNoRecap   NoticeKind = "no_recap"        // the turn's summary could not be written; Detail is why
)

// Notice tells the reader what happened. Clients put it into words.
type Notice struct {
	Kind    NoticeKind `json:"kind" enum:"error,retry,fallback,restart,step_limit,length,refusal,empty,trimmed,toolkit_skipped,no_tools,todos_left,no_recap"`
	Subject string     `json:"subject,omitempty"`
	Detail  string     `json:"detail,omitempty"`
}

// NewNotice makes a notice part.
func NewNotice(kind NoticeKind, subject, detail string) Part {
	return Part{Type: NoticePart, Notice: &Notice{Kind: kind, Subject: subject, Detail: detail}}
}
