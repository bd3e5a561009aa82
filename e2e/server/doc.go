// Package server tests the whole server through its HTTP interface, with real
// databases, a real MCP server and a strict fake model.
//
// Most tests run it in the test's own process, where the race detector sees it.
// Those that kill it or read its output run the built binary.
package server
