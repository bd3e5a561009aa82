package transfer

import (
	"cmp"
	"encoding/base64"
	"html"
	"regexp"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/parley-chat/parley/internal/chat"
)

func isOpenWebUI(doc fields) bool {
	return doc["chat"].Get("history").Exists() || doc["history"].Get("messages").Exists()
}

func readOpenWebUI(doc fields, in *incoming) error {
	body := doc // the older form has no wrapper
	if doc["chat"].IsObject() {
		body = doc["chat"].Map()
	}
	in.Title, in.Pinned = cmp.Or(doc["title"].String(), body["title"].String()), doc["pinned"].Bool()
	in.CreatedAt, in.UpdatedAt = cmp.Or(when(doc["created_at"]), when(body["timestamp"])), when(doc["updated_at"])
	history := body["history"].Map()
	if !history["messages"].IsObject() {
		return errNoMessages
	}
	var nodes []node
	for id, value := range history["messages"].ForEach {
		if !value.IsObject() {
			return errNoMessages
		}
		m := value.Map()
		nodes = append(nodes, node{
			id: id.Str, parent: m["parentId"].String(), role: chat.Role(m["role"].Str), at: when(m["timestamp"]),
			model: cmp.Or(m["modelName"].Str, m["model"].Str), pieces: openWebUIPieces(m, in),
		})
	}
	nodes = instructed(nodes, cmp.Or(body["params"].Get("system").Str, body["system"].Str))
	return in.grow("openwebui", cmp.Or(doc["id"].String(), body["id"].String()), history["currentId"].String(), nodes)
}

func openWebUIPieces(m fields, in *incoming) (pieces []piece) {
	for _, f := range m["files"].Array() {
		pieces = append(pieces, openWebUIFile(f, in)...)
	}
	output, spoke := openWebUIOutput(m["output"])
	switch content := textOf(m["content"]); {
	case m["role"].Str != "assistant":
		pieces = append(pieces, said(chat.TextPart, content))
	case spoke || content == "":
		pieces = append(pieces, output...)
	case strings.Contains(content, "<details"):
		pieces = append(pieces, openWebUIDetails(content)...)
	default:
		pieces = append(append(pieces, output...), said(chat.TextPart, content))
	}
	if e := m["error"]; e.IsObject() || e.Str != "" || e.Bool() {
		pieces = append(pieces, failure(cmp.Or(e.Get("content").String(), e.Str)))
	}
	return pieces
}

func openWebUIFile(f gjson.Result, in *incoming) []piece {
	name := cmp.Or(f.Get("name").Str, f.Get("file.filename").Str)
	if rest, ok := strings.CutPrefix(f.Get("url").Str, "data:"); ok {
		mediaType, encoded, _ := strings.Cut(rest, ";base64,")
		if data, err := base64.StdEncoding.DecodeString(encoded); err == nil && len(data) > 0 {
			return []piece{in.embed(name, mediaType, string(data))}
		}
	}
	return in.document(cmp.Or(name, f.Get("type").Str, "file"), cmp.Or(f.Get("file.data.content").Str, f.Get("content").Str))
}

// openWebUIOutput reads the newer form of an answer, and reports whether it has the answer's text.
func openWebUIOutput(output gjson.Result) (pieces []piece, spoke bool) {
	for _, value := range output.Array() {
		switch item := value.Map(); item["type"].Str {
		case "message":
			p := said(chat.TextPart, textOf(item["content"]))
			pieces, spoke = append(pieces, p), spoke || !p.blank()
		case "reasoning":
			pieces = append(pieces, said(chat.ReasoningPart, cmp.Or(textOf(item["content"]), textOf(item["summary"]))))
		case "function_call":
			pieces = append(pieces, called(item["call_id"].Str, item["name"].Str, item["arguments"].String()))
		case "function_call_output":
			pieces = append(pieces, returned(item["call_id"].Str, "", textOf(item["output"]), false))
		}
	}
	return pieces, spoke
}

var (
	details   = regexp.MustCompile(`(?s)<details\s+type="(reasoning|tool_calls)"((?:\s+[\w-]+="[^"]*")*)\s*>\s*(?:<summary>.*?</summary>)?(.*?)</details>`)
	attribute = regexp.MustCompile(`([\w-]+)="([^"]*)"`)
	quoting   = regexp.MustCompile(`(?m)^> ?`)
)

// openWebUIDetails reads the older form, which has reasoning and calls as HTML within the text.
func openWebUIDetails(content string) (pieces []piece) {
	end := 0
	for _, at := range details.FindAllStringSubmatchIndex(content, -1) {
		pieces, end = append(pieces, said(chat.TextPart, strings.TrimSpace(content[end:at[0]]))), at[1]
		inner := strings.TrimSpace(html.UnescapeString(content[at[6]:at[7]]))
		if content[at[2]:at[3]] == "reasoning" {
			pieces = append(pieces, said(chat.ReasoningPart, quoting.ReplaceAllString(inner, "")))
			continue
		}
		values := map[string]string{}
		for _, pair := range attribute.FindAllStringSubmatch(content[at[4]:at[5]], -1) {
			values[pair[1]] = html.UnescapeString(pair[2])
		}
		pieces = append(pieces, called(values["id"], values["name"], unquoted(values["arguments"])))
		if values["done"] != "false" {
			pieces = append(pieces, returned(values["id"], values["name"], unquoted(cmp.Or(values["result"], inner)), false))
		}
	}
	return append(pieces, said(chat.TextPart, strings.TrimSpace(content[end:])))
}

// unquoted undoes a second encoding as JSON.
func unquoted(text string) string {
	if strings.HasPrefix(text, `"`) && gjson.Valid(text) {
		return gjson.Parse(text).Str
	}
	return text
}
