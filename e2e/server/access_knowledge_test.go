package server

func knowledgeAccessCases(w *world) map[string][]accessCase {
	limits := object{"maxPages": 1, "depth": 0, "everyHours": 0}
	ofCollection := func(suffix string, body any) []accessCase {
		return one(owner, func(s scene) request { return request{s.collection(false).path + suffix, body} })
	}
	ofDocument := func(suffix string) []accessCase {
		return one(owner, func(s scene) request {
			return request{"/api/documents/" + s.collection(false).add("a.md", "Text").documents()["a.md"].ID + suffix, nil}
		})
	}
	ofSite := func(suffix string, body any) []accessCase {
		return one(owner, func(s scene) request {
			return request{"/api/sites/" + s.create(s.collection(false).path+"/sites", siteInput(w.model.URL, 1, 0)) + suffix, body}
		})
	}
	return map[string][]accessCase{
		"listCollections":  fixed(everyone, "/api/collections", nil),
		"createCollection": fixed(everyone, "/api/collections", object{"name": "C"}),
		"getCollection":    ofCollection("", nil),
		"saveCollection":   ofCollection("", object{"name": "C"}),
		"deleteCollection": ofCollection("", nil),
		"retryCollection":  ofCollection("/retry", nil),
		"searchCollection": ofCollection("/search?q=text", nil),
		"listDocuments":    ofCollection("/documents", nil),
		"uploadDocument":   ofCollection("/documents?name=a.md", "Text"),
		"getDocument":      ofDocument(""),
		"downloadDocument": ofDocument("/original"),
		"deleteDocument":   ofDocument(""),
		"listSites":        ofCollection("/sites", nil),
		"addSite":          ofCollection("/sites", siteInput(w.model.URL, 1, 0)),
		"saveSite":         ofSite("", limits),
		"refreshSite":      ofSite("/refresh", nil),
		"deleteSite":       ofSite("", nil),
	}
}
