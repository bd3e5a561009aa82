package live

import (
	"sync"

	"github.com/parley-chat/parley/internal/chat"
)

const inboxSize = 512

// Inbox holds a topic's events for one reader. When the reader falls behind it
// drops them and says so, so that publishing never waits.
type Inbox struct {
	Ready <-chan struct{} // receives when there may be something to Take
	Close func()

	mu     sync.Mutex
	events []*chat.Event
	lost   bool
}

// NewInbox starts collecting.
func NewInbox(bus Bus, topic Topic) *Inbox {
	ready := make(chan struct{}, 1)
	in := &Inbox{Ready: ready}
	in.Close = bus.Subscribe(topic, func(event *chat.Event) {
		in.mu.Lock()
		if len(in.events) == inboxSize {
			in.events, in.lost = nil, true
		}
		in.events = append(in.events, event)
		in.mu.Unlock()
		select {
		case ready <- struct{}{}:
		default:
		}
	})
	return in
}

// Take gives the events since the last call, and whether some were dropped before them.
func (in *Inbox) Take() (events []*chat.Event, lost bool) {
	in.mu.Lock()
	defer in.mu.Unlock()
	events, lost = in.events, in.lost
	in.events, in.lost = nil, false
	return events, lost
}
