package main

import (
	"encoding/json"
	"fmt"
	"net/http"
)

// relay is the least that a Go server can do between a model and a user: no
// sign-in, no storage, no history, and one AG-UI event for each delta.
type relay struct{ model client }

type completionChunk struct {
	Choices []struct{ Delta struct{ Content string } }
}

func (relay relay) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	var in struct{ Messages json.RawMessage }
	if err := json.NewDecoder(r.Body).Decode(&in); err != nil {
		http.Error(w, err.Error(), http.StatusBadRequest)
		return
	}
	w.Header().Set("Content-Type", "text/event-stream")
	body := fmt.Appendf(nil, `{"stream":true,"messages":%s}`, in.Messages)
	err := stream(r.Context(), relay.model, "/v1/chat/completions", body, func(chunk completionChunk) error {
		if len(chunk.Choices) == 0 || chunk.Choices[0].Delta.Content == "" {
			return nil
		}
		fmt.Fprintf(w, `data: {"type":"TEXT_MESSAGE_CONTENT","messageId":"m","delta":%q}`+"\n\n", chunk.Choices[0].Delta.Content)
		return http.NewResponseController(w).Flush()
	})
	if err != nil {
		fmt.Fprintf(w, `data: {"type":"RUN_ERROR","message":%q}`+"\n\n", err)
		return
	}
	fmt.Fprint(w, `data: {"type":"RUN_FINISHED"}`+"\n\n")
}
