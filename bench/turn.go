package main

import (
	"context"
	"fmt"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/google/uuid"
)

// turn is a message and its answer, as the user saw them.
type turn struct {
	first  time.Duration // from sending to the first word
	delays durations     // for each word, from the mock to the user
	err    error
}

// takeTurn starts a new conversation.
func takeTurn(ctx context.Context, s session, a answer) turn {
	return takeTurnIn(ctx, s, uuid.NewString(), a)
}

// takeTurnIn fails unless every word of the answer arrives. A server may split
// or merge deltas, so words are timed as they are completed.
func takeTurnIn(ctx context.Context, s session, id string, a answer) turn {
	var t turn
	var pending string
	var garbled error
	start := time.Now()
	t.err = s.send(ctx, id, a.prompt(), func(delta string) {
		now := time.Now()
		words := strings.Split(pending+delta, " ")
		pending = words[len(words)-1]
		for _, word := range words[:len(words)-1] {
			emitted, err := parseStamp(word)
			if err != nil {
				garbled = err
				continue
			}
			if len(t.delays) == 0 {
				t.first = now.Sub(start)
			}
			t.delays = append(t.delays, now.Sub(emitted))
		}
	})
	if t.err == nil {
		t.err = garbled
	}
	if t.err == nil && len(t.delays) != a.deltas {
		t.err = fmt.Errorf("got %d of %d deltas", len(t.delays), a.deltas)
	}
	return t
}

type durations []time.Duration

// percentile is in milliseconds, by nearest rank.
func (d durations) percentile(p int) float64 {
	if len(d) == 0 {
		return math.NaN()
	}
	slices.Sort(d)
	return ms(d[(p*len(d)+99)/100-1])
}

func ms(d time.Duration) float64 { return d.Seconds() * 1000 }
