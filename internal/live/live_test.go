package live

import (
	"slices"
	"sync"
	"testing"

	"github.com/parley-chat/parley/internal/chat"
)

func numbered(publisher int, seq int64) *chat.Event {
	return &chat.Event{Edit: &chat.Edit{Index: publisher, Seq: seq}}
}

func TestASubscriberHearsItsTopicUntilItCancels(t *testing.T) {
	var bus Memory
	var first, second []int64
	bus.Publish(User("1"), numbered(0, 1))
	cancelFirst := bus.Subscribe(User("1"), func(e *chat.Event) { first = append(first, e.Edit.Seq) })
	cancelSecond := bus.Subscribe(User("1"), func(e *chat.Event) { second = append(second, e.Edit.Seq) })
	bus.Publish(User("1"), numbered(0, 2))
	bus.Publish(User("2"), numbered(0, 3))
	bus.Publish(Conversation("1"), numbered(0, 4))
	cancelFirst()
	cancelFirst()
	bus.Publish(User("1"), numbered(0, 5))
	cancelSecond()
	if !slices.Equal(first, []int64{2}) || !slices.Equal(second, []int64{2, 5}) || len(bus.handlers) > 0 {
		t.Errorf("heard %v and %v, with %d topics left", first, second, len(bus.handlers))
	}
}

func TestAHandlerMayCancelItself(t *testing.T) {
	var bus Memory
	var cancel func()
	once, always := 0, 0
	cancel = bus.Subscribe(Workers, func(*chat.Event) {
		once++
		cancel()
	})
	bus.Subscribe(Workers, func(*chat.Event) { always++ })
	bus.Publish(Workers, nil)
	bus.Publish(Workers, nil)
	if once != 1 || always != 2 {
		t.Errorf("heard %d and %d", once, always)
	}
}

func TestAnInboxKeepsEachPublishersOrderWhileOthersComeAndGo(t *testing.T) {
	const publishers, each = 4, inboxSize / 4
	var bus Memory
	inbox := NewInbox(&bus, Workers)
	defer inbox.Close()
	var wg sync.WaitGroup
	defer wg.Wait()
	for publisher := range publishers {
		wg.Go(func() {
			for seq := range int64(each) {
				bus.Publish(Workers, numbered(publisher, seq))
				NewInbox(&bus, Workers).Close()
			}
		})
	}
	var next [publishers]int64
	for heard := 0; heard < publishers*each; {
		<-inbox.Ready
		events, lost := inbox.Take()
		for _, e := range events {
			if lost || e.Edit.Seq != next[e.Edit.Index] {
				t.Fatalf("got %+v after %v; lost: %t", e.Edit, next, lost)
			}
			next[e.Edit.Index]++
			heard++
		}
	}
}

func TestAReaderThatFallsBehindIsToldOnceAndHoldsNobodyUp(t *testing.T) {
	var bus Memory
	inbox := NewInbox(&bus, Workers)
	defer inbox.Close()
	const last = 3*inboxSize + 7
	for seq := range int64(last + 1) {
		bus.Publish(Workers, numbered(0, seq))
	}
	if events, lost := inbox.Take(); !lost || len(events) > inboxSize || events[len(events)-1].Edit.Seq != last {
		t.Errorf("got %d events; lost: %t", len(events), lost)
	}
	bus.Publish(Workers, numbered(0, last+1))
	if events, lost := inbox.Take(); lost || len(events) != 1 {
		t.Errorf("then got %d events; lost: %t", len(events), lost)
	}
}
