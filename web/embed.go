// Package web holds the built web app, so that Go alone builds all of Parley.
package web

import "embed"

// Files has the app under dist.
//
//go:embed all:dist
var Files embed.FS
