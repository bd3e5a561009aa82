// Package live carries events from whoever causes them to whoever is watching.
// It keeps nothing: a watcher that misses an event reads the database again.
package live

import (
	"slices"
	"sync"

	"github.com/parley-chat/parley/internal/chat"
)

// Topic names an audience.
type Topic string

// Workers is heard by every process that advances runs.
const Workers Topic = "workers"

// Conversation is heard by those who have the conversation open.
func Conversation(id string) Topic { return Topic("conversation." + id) }

// User is heard by each of a user's tabs.
func User(id string) Topic { return Topic("user." + id) }

// Bus delivers events, in order for each publisher, at most once.
type Bus interface {
	Publish(Topic, *chat.Event)
	// Subscribe calls handle for each later event until cancel is called.
	// handle must not block, and must not change the event.
	Subscribe(topic Topic, handle func(*chat.Event)) (cancel func())
}

// Memory is the bus of a single process. Its zero value is ready to use.
type Memory struct {
	mu       sync.RWMutex
	handlers map[Topic][]*func(*chat.Event) // replaced, never changed, so Publish needs no lock to call them
}

// Publish implements Bus.
func (m *Memory) Publish(topic Topic, event *chat.Event) {
	m.mu.RLock()
	handlers := m.handlers[topic]
	m.mu.RUnlock()
	for _, handle := range handlers {
		(*handle)(event)
	}
}

// Subscribe implements Bus.
func (m *Memory) Subscribe(topic Topic, handle func(*chat.Event)) func() {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.handlers == nil {
		m.handlers = map[Topic][]*func(*chat.Event){}
	}
	m.handlers[topic] = append(slices.Clip(m.handlers[topic]), &handle)
	return func() {
		m.mu.Lock()
		defer m.mu.Unlock()
		m.handlers[topic] = slices.DeleteFunc(slices.Clone(m.handlers[topic]), func(h *func(*chat.Event)) bool { return h == &handle })
		if len(m.handlers[topic]) == 0 {
			delete(m.handlers, topic)
		}
	}
}
