// Command fakemodel serves llmtest's fake provider to tests in other
// languages. It prints its URL on the first line, and adds these routes:
//
//	POST /script    {"match": "...", "replies": [...]}, as Server.Script
//	GET  /requests  the model calls so far, as a list
//	GET  /side      the requests for embeddings, pictures and searches, as a list
//	GET  /active    the number of open streams
package main

import (
	"encoding/json"
	"flag"
	"fmt"
	"log"
	"net"
	"net/http"
	"strings"
	"time"

	"github.com/parley-chat/parley/internal/llm/llmtest"
)

func main() {
	var opts llmtest.Options
	listen := flag.String("listen", "127.0.0.1:0", "the address to listen on")
	flag.StringVar(&opts.Key, "key", "", "the API key to insist on")
	flag.IntVar(&opts.ContextWindow, "context-window", 0, "the most tokens that a request may hold")
	flag.BoolVar(&opts.NoTools, "no-tools", false, "refuse requests that offer tools")
	flag.Func("models", "the only models, separated by commas; may be empty (default: list \"fake\" and accept any)", func(list string) error {
		opts.Models = append([]string{}, strings.Fields(strings.ReplaceAll(list, ",", " "))...)
		return nil
	})
	flag.Func("no-vision", "the models that refuse pictures, separated by commas", func(list string) error {
		opts.NoVision = strings.Split(list, ",")
		return nil
	})
	flag.Parse()

	listener, err := net.Listen("tcp", *listen)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("http://%s\n", listener.Addr())
	server := &http.Server{Handler: routes(llmtest.New(opts)), ReadHeaderTimeout: time.Minute}
	log.Fatal(server.Serve(listener))
}

func routes(fake *llmtest.Server) http.Handler {
	mux := http.NewServeMux()
	mux.Handle("/", fake)
	mux.HandleFunc("POST /script", func(w http.ResponseWriter, r *http.Request) {
		var script struct {
			Match   string          `json:"match"`
			Replies []llmtest.Reply `json:"replies"`
		}
		body := json.NewDecoder(r.Body)
		body.DisallowUnknownFields()
		if err := body.Decode(&script); err != nil {
			http.Error(w, err.Error(), http.StatusBadRequest)
			return
		}
		fake.Script(script.Match, script.Replies...)
		w.WriteHeader(http.StatusNoContent)
	})
	mux.HandleFunc("GET /requests", func(w http.ResponseWriter, _ *http.Request) { send(w, fake.Requests()) })
	mux.HandleFunc("GET /side", func(w http.ResponseWriter, _ *http.Request) { send(w, fake.SideRequests()) })
	mux.HandleFunc("GET /active", func(w http.ResponseWriter, _ *http.Request) { send(w, fake.Active()) })
	return mux
}

func send(w http.ResponseWriter, v any) {
	w.Header().Set("Content-Type", "application/json")
	if err := json.NewEncoder(w).Encode(v); err != nil {
		log.Print(err)
	}
}
