package main

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"time"
)

const historyTest = "history"

// history measures whether cost follows the page or all that is stored. Each
// size belongs to a user of its own, and the sizes take turns, so that they meet
// the same noise.
func (t *trial) history(ctx context.Context) (figures, error) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	type probe func() (time.Duration, error)
	probes := map[row]probe{}
	for _, size := range []struct {
		chats, messages   int
		open, list, first row
	}{
		{chats: 1, messages: 100, open: openShort}, {chats: 1, messages: 20_000, open: openLong},
		{chats: 100, messages: 2, list: listFew}, {chats: 10_000, messages: 2, list: listMany},
		{chats: 1, messages: 2000, first: firstMiddle}, {chats: 1, messages: 20_000, first: firstLong},
	} {
		user := t.server.user(fmt.Sprint("history", len(probes)))
		id, err := seed(ctx, user, size.chats, size.messages)
		if err != nil {
			return nil, err
		}
		get := func(path string) probe {
			return func() (time.Duration, error) {
				start := time.Now()
				err := user.send(ctx, "GET", path, nil)
				return time.Since(start), err
			}
		}
		switch {
		case size.open != "":
			probes[size.open] = get("/api/conversations/" + id)
		case size.list != "":
			probes[size.list] = get("/api/conversations")
		default:
			s, err := t.login(ctx, user)
			if err != nil {
				return nil, err
			}
			probes[size.first] = func() (time.Duration, error) {
				turn := takeTurnIn(ctx, s, id, shortAnswer)
				return turn.first, turn.err
			}
		}
	}

	taken, medians := map[row]durations{}, figures{}
	for range warmupTurns + t.samples {
		for r, probe := range probes { // in a new order each time
			took, err := probe()
			if err != nil {
				return nil, fmt.Errorf("%s: %w", r, err)
			}
			taken[r] = append(taken[r], took)
		}
	}
	for r, all := range taken {
		medians[r] = all[warmupTurns:].percentile(50)
	}
	return medians, nil
}

// seed imports chats, and gives the id of one. Their messages are long enough
// that 2,000 overflow the model's window, as 20,000 do.
func seed(ctx context.Context, user client, chats, messages int) (id string, err error) {
	var file bytes.Buffer
	for c := range chats {
		fmt.Fprintf(&file, `{"parley":1,"origin":"bench:%d","title":"Chat %[1]d","agentId":"bench","messages":[`, c)
		for m := range messages {
			fmt.Fprintf(&file, `{"id":"%d","parentId":"%d","role":%q,"parts":[{"type":"text","text":"Message %[1]d is of an ordinary length. `+
				`It has a few sentences, as most have, and says nothing that matters to the model, which only counts its words."}]},`,
				m, m-1, [2]string{"user", "assistant"}[m%2])
		}
		file.Truncate(file.Len() - 1)
		file.WriteString("]}\n")
	}
	var result struct{ Imported int }
	if err := user.fetch(ctx, "POST", "/api/import", file.Bytes(), &result); err != nil {
		return "", err
	}
	var list struct {
		Items []struct {
			ID           string
			MessageCount int
		}
	}
	if err := user.fetch(ctx, "GET", "/api/conversations", nil, &list); err != nil {
		return "", err
	}
	if result.Imported != chats || list.Items[0].MessageCount != messages {
		return "", fmt.Errorf("%d chats of %d messages did not all come in", chats, messages)
	}
	return list.Items[0].ID, nil
}

// fetch makes a request and decodes the reply.
func (c client) fetch(ctx context.Context, method, path string, body []byte, into any) error {
	reply, err := c.do(ctx, method, path, body)
	if err != nil {
		return err
	}
	defer reply.Close()
	return json.NewDecoder(reply).Decode(into)
}
