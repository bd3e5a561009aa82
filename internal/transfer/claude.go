package transfer

import (
	"cmp"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/parley-chat/parley/internal/chat"
)

func isClaude(doc fields) bool { return doc["chat_messages"].Exists() }

// isClaudeManifest knows the list of links that Claude sends in place of the export itself.
func isClaudeManifest(doc fields) bool {
	for _, value := range doc {
		if value.IsArray() && value.Get("0.export_url").Exists() || strings.Contains(value.Raw, "conversations-000.zip") {
			return true
		}
	}
	return false
}

func readClaude(doc fields, in *incoming) error {
	in.Title, in.CreatedAt, in.UpdatedAt = doc["name"].String(), when(doc["created_at"]), when(doc["updated_at"])
	in.Pinned, in.usualModel = doc["is_starred"].Bool(), doc["model"].Str
	if !doc["chat_messages"].IsArray() {
		return errNoMessages
	}
	var nodes []node
	var parents []string
	for _, value := range doc["chat_messages"].Array() {
		m := value.Map()
		n := node{id: m["uuid"].String(), role: chat.Assistant, at: when(m["created_at"]), pieces: claudePieces(m, in)}
		if sender := m["sender"].Str; sender == "human" {
			n.role = chat.User
		} else if sender != "assistant" {
			return errNoMessages
		}
		nodes, parents = append(nodes, n), append(parents, m["parent_message_uuid"].Str)
	}
	inOrder(nodes) // older exports name no parents
	for i, parent := range parents {
		nodes[i].parent = cmp.Or(parent, nodes[i].parent)
	}
	return in.grow("claude", doc["uuid"].String(), doc["current_leaf_message_uuid"].Str, nodes)
}

func claudePieces(m fields, in *incoming) (pieces []piece) {
	named := map[string]bool{}
	for _, a := range m["attachments"].Array() {
		name := a.Get("file_name").Str
		pieces, named[name] = append(pieces, in.document(name, a.Get("extracted_content").Str)...), true
	}
	for _, f := range m["files"].Array() {
		if name := f.Get("file_name").Str; !named[name] {
			pieces = append(pieces, attached(chat.Attachment{Name: name}))
		}
	}
	found := false
	for _, block := range m["content"].Array() {
		if p := claudeBlock(block); !p.blank() {
			pieces, found = append(pieces, p), true
		}
	}
	if !found {
		pieces = append(pieces, said(chat.TextPart, m["text"].Str))
	}
	return pieces
}

func claudeBlock(value gjson.Result) piece {
	switch b := value.Map(); b["type"].Str {
	case "text", "voice_note":
		var links []string
		for _, c := range b["citations"].Array() {
			links = append(links, cmp.Or(c.Get("details.url").Str, c.Get("url").Str))
		}
		return said(chat.TextPart, texts(b["text"].Str, sources(links)))
	case "thinking":
		return said(chat.ReasoningPart, b["thinking"].Str)
	case "tool_use":
		return called(b["id"].Str, b["name"].Str, b["input"].String())
	case "tool_result":
		return returned(b["tool_use_id"].Str, b["name"].Str, textOf(b["content"]), b["is_error"].Bool())
	}
	return piece{}
}
