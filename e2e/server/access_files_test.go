package server

import "github.com/parley-chat/parley/internal/chat"

func fileAccessCases() map[string][]accessCase {
	ofFile := func(suffix string) []accessCase {
		return one(owner, func(s scene) request { return request{"/api/files/" + s.file + suffix, nil} })
	}
	forAgent := func(path string, body any) []accessCase {
		return one(owner, func(s scene) request { return request{path + "?name=a.txt&agentId=" + s.agent, body} })
	}
	return map[string][]accessCase{
		"uploadFile":       fixed(everyone, "/api/files?bucket=notes&name=a", "text"),
		"listFiles":        append(fixed(everyone, "/api/files?bucket=notes", nil), fixed(everyone, "/api/files?q=a", nil)...),
		"downloadFile":     ofFile(""),
		"deleteFile":       ofFile(""),
		"getFileText":      ofFile("/text"),
		"listFileVersions": ofFile("/versions"),
		"getThumbnail": one(owner, func(s scene) request {
			return request{"/api/files/" + s.upload("a.png", pictureOf(4, 4)) + "/thumbnail", nil}
		}),
		"checkAttachment":  forAgent("/api/attachments/check", nil),
		"uploadAttachment": forAgent("/api/attachments", "text"),
		"getFileLimits":    fixed(everyone, "/api/file-limits", nil),
		"saveFileLimits":   fixed(admins, "/api/file-limits", object{"count": 50, "megabytes": 100}),
		"listBuckets":      fixed(everyone, "/api/buckets", nil),
		"saveBucket":       fixed(everyone, "/api/buckets/more", object{"retentionDays": 0}),
		"deleteBucket":     fixed(everyone, "/api/buckets/more", nil),
		"downloadSharedFile": one(owner, func(s scene) request {
			k := s.with("helper")
			k.attach("hi", s.file).until(chat.Idle)
			return request{"/api/public/shares/" + k.create(k.path+"/shares", object{"audience": "project"}) + "/files/1", nil}
		}),
	}
}
