package server

func toolkitAccessCases(w *world) map[string][]accessCase {
	endpoint := func(id string) object { return object{"id": id, "url": w.tools.URL, "headers": []object{}} }
	return map[string][]accessCase{
		"listToolkits":  fixed(everyone, "/api/toolkits", nil),
		"createToolkit": fixed(everyone, "/api/toolkits", toolkitInput(w.tools.URL, "token")),
		"saveToolkit":   one(owner, func(s scene) request { return request{"/api/toolkits/" + s.toolkit, toolkitInput(w.tools.URL, "")} }),
		"deleteToolkit": one(owner, func(s scene) request { return request{"/api/toolkits/" + s.toolkit, nil} }),
		"listTools":     one(owner, func(s scene) request { return request{"/api/toolkits/" + s.toolkit + "/tools", nil} }),
		"testToolkit":   one(owner, func(s scene) request { return request{"/api/toolkits/test", endpoint(s.toolkit)} }),
	}
}
