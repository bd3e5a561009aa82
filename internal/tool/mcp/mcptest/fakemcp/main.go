// Fakemcp serves mcptest on loopback, for browser tests and for trying Parley
// by hand. It prints its URL; MCP is at /mcp, and GET /calls counts the calls.
package main

import (
	"encoding/json"
	"flag"
	"fmt"
	"log"
	"net"
	"net/http"

	"github.com/parley-chat/parley/internal/tool/mcp/mcptest"
)

func main() {
	listen := flag.String("listen", "127.0.0.1:0", "address to listen on")
	flag.Parse()
	listener, err := net.Listen("tcp", *listen)
	if err != nil {
		log.Fatal(err)
	}
	server := mcptest.New(false)
	http.Handle("/mcp", server)
	http.HandleFunc("GET /calls", func(w http.ResponseWriter, _ *http.Request) { _ = json.NewEncoder(w).Encode(server.Calls()) })
	fmt.Printf("http://%s\n", listener.Addr())
	log.Fatal(http.Serve(listener, nil))
}
