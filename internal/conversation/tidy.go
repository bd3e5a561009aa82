package conversation

import (
	"cmp"
	"crypto/rand"
	"slices"
	"strings"
	"time"
	"unicode"

	"github.com/parley-chat/parley/internal/chat"
	"github.com/parley-chat/parley/internal/config"
	"github.com/parley-chat/parley/internal/fault"
)

// MaxTreeMessages is the most that one conversation may bring in.
const MaxTreeMessages = 200_000

// ordered gives a tree's messages with parents before their children and
// versions by age, with depths and dates. One whose parent is missing is a root.
func ordered(t Tree) ([]chat.Message, error) {
	if len(t.Messages) > MaxTreeMessages {
		return nil, fault.New(fault.KindTooLarge, "It has more than %d messages.", MaxTreeMessages)
	}
	known, children := make(map[string]bool, len(t.Messages)), map[string][]chat.Message{}
	for _, m := range t.Messages {
		if m.ID == "" || known[m.ID] || m.Role != chat.User && m.Role != chat.Assistant {
			return nil, fault.Invalid("", "The message %q has no id of its own, or is from neither a user nor an assistant.", chat.Clip(m.ID, 80))
		}
		known[m.ID] = true
	}
	for _, m := range t.Messages {
		if !known[m.ParentID] {
			m.ParentID = ""
		}
		children[m.ParentID] = append(children[m.ParentID], m)
	}
	list := make([]chat.Message, 0, len(t.Messages))
	adopt := func(parent chat.Message) {
		first := len(list)
		for _, m := range children[parent.ID] {
			m.Depth, m.CreatedAt = parent.Depth+1, cmp.Or(plausible(m.CreatedAt), parent.CreatedAt)
			list = append(list, m)
		}
		slices.SortStableFunc(list[first:], func(a, b chat.Message) int { return cmp.Compare(a.CreatedAt, b.CreatedAt) })
	}
	adopt(chat.Message{CreatedAt: t.CreatedAt})
	for i := 0; i < len(list); i++ {
		adopt(list[i])
	}
	if len(list) < len(t.Messages) {
		return nil, fault.Invalid("", "Its messages answer each other in a circle.")
	}
	return list, nil
}

// plausible gives a time, or 0 for one that is before 1970 or well into the future.
func plausible(ms int64) int64 {
	if ms < 0 || ms > time.Now().AddDate(1, 0, 0).UnixMilli() {
		return 0
	}
	return ms
}

// newestLeaf is for a tree that does not say which branch was shown.
func newestLeaf(messages []chat.Message) string {
	parents := map[string]bool{}
	for _, m := range messages {
		parents[m.ParentID] = true
	}
	var newest chat.Message
	for _, m := range messages {
		if !parents[m.ID] && m.CreatedAt >= newest.CreatedAt {
			newest = m
		}
	}
	return newest.ID
}

// tidy makes a message from elsewhere one that every reader can rely on: closed,
// with no run, each part whole, and each call settled under an id of its own.
func tidy(m chat.Message, callIDs map[string]bool) chat.Message {
	switch {
	case m.Role == chat.Assistant && m.Status.Open():
		m.Status = chat.MessageInterrupted
	case m.Role == chat.User || m.Status != chat.MessageFailed && m.Status != chat.MessageInterrupted:
		m.Status = chat.MessageCompleted
	}
	parts := make([]chat.Part, 0, len(m.Parts))
	for _, from := range m.Parts {
		p := chat.Part{Type: from.Type, Text: from.Text, Step: from.Step, Attempt: from.Attempt, Abandoned: from.Abandoned, Redone: from.Redone}
		switch answer := m.Role == chat.Assistant; {
		case p.Type == chat.ContextPart:
			p.Picks, p.Recalled = from.Picks, from.Recalled
			if from.Reading != nil && answer {
				p.Reading = new(*from.Reading)
				p.Reading.Shown, p.Reading.Tokens = max(p.Reading.Shown, 0), min(max(p.Reading.Tokens, 0), 1<<24)
			}
		case p.Type == chat.CheckPart && from.Check != nil && answer, p.Type == chat.RecapPart && answer:
			p.Check, p.Aside = from.Check, from.Aside
		case p.Type == chat.TextPart, p.Type == chat.SystemPart, p.Type == chat.ReasoningPart && answer:
		case p.Type == chat.FilePart && from.File != nil:
			p.File = new(*from.File)
		case p.Type == chat.StepPart && from.Done != nil && answer:
			p.Done = from.Done
		case p.Type == chat.NoticePart && from.Notice != nil && answer:
			p.Notice = from.Notice
		case p.Type == chat.CallPart && from.Call != nil && answer:
			p.Call = from.WithCall(func(c *chat.Call) { tidyCall(c, callIDs) }).Call
		default:
			continue
		}
		parts = append(parts, p)
	}
	m.Parts, m.RunID, m.Epoch, m.Seq = parts, "", 0, 0
	for _, f := range m.Files() {
		f.Name = cmp.Or(chat.Clip(oneLine(strings.Map(printable, f.Name)), 255), "file")
	}
	return m
}

func tidyCall(c *chat.Call, ids map[string]bool) {
	for c.ID == "" || ids[c.ID] {
		c.ID = "call_" + rand.Text()[:12]
	}
	ids[c.ID], c.Files = true, slices.Clone(c.Files)
	if !c.Status.Settled() {
		c.Status, c.Result = chat.CallCancelled, cmp.Or(c.Result, "The call had no result when it was copied.")
	}
	c.Result = strings.ToValidUTF8(c.Result, "\uFFFD")
	c.Status, c.Pause, c.Size, c.Shown = cmp.Or(c.Status, chat.CallCompleted), nil, 0, len(chat.Clip(c.Result, max(c.Shown, 0)))
}

func printable(r rune) rune {
	if unicode.IsControl(r) {
		return ' '
	}
	return r
}

// tidySettings brings settings from a file within the bounds that the API checks.
func tidySettings(s chat.Settings) chat.Settings {
	within := func(n, most int) int { return min(max(n, 0), most) }
	if s.StepLimit != nil {
		s.StepLimit = new(within(*s.StepLimit, config.MaxStepLimit))
	}
	if !slices.Contains([]string{"low", "medium", "high"}, s.Effort) {
		s.Effort = ""
	}
	if !slices.Contains([]chat.Permission{chat.ReadOnly, chat.AskToChange, chat.AlwaysAsk, chat.Automatic}, s.Permission) {
		s.Permission = ""
	}
	if s.Mode != chat.PlanMode && s.Mode != chat.ExecuteMode {
		s.Mode = ""
	}
	b := &s.Context
	if b.Strategy != chat.OldestFirst && b.Strategy != chat.ByImportance {
		b.Strategy = ""
	}
	s.Creativity, s.MaxOutput, b.MaxTokens, b.KeepRecent = within(s.Creativity, 5), max(s.MaxOutput, 0), max(b.MaxTokens, 0), within(b.KeepRecent, 200)
	b.Trigger, b.Instructions = min(max(b.Trigger, 0), 1), chat.Clip(b.Instructions, 16000)
	return s
}
