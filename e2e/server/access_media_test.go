package server

func mediaAccessCases(*world) map[string][]accessCase {
	return map[string][]accessCase{
		"listModelJobs": fixed(admins, "/api/model-jobs", nil),
		"setModelJob":   fixed(admins, "/api/model-jobs", object{"job": "vision", "ref": "none"}),
	}
}
