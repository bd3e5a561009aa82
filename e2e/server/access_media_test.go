package server

import "github.com/parley-chat/parley/internal/web/webtest"

func mediaAccessCases(w *world) map[string][]accessCase {
	site := webtest.Start(w.t)
	search := object{"engine": "searxng", "url": site.URL + "/searxng"}
	return map[string][]accessCase{
		"listModelJobs": fixed(admins, "/api/model-jobs", nil),
		"setModelJob":   fixed(admins, "/api/model-jobs", object{"job": "vision", "ref": "none"}),
		"getWebSearch":  fixed(admins, "/api/web/search", nil),
		"saveWebSearch": fixed(admins, "/api/web/search", search),
		"testWebSearch": fixed(admins, "/api/web/search/test", search),
		"getWebPicture": nil, // it needs a signature; see the web tests
	}
}
