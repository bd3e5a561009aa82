package transfer

import (
	"cmp"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/parley-chat/parley/internal/chat"
)

func isChatGPT(doc fields) bool { return doc["mapping"].Exists() }

func readChatGPT(doc fields, in *incoming) error {
	in.Title, in.CreatedAt, in.UpdatedAt = doc["title"].String(), when(doc["create_time"]), when(doc["update_time"])
	in.Pinned, in.usualModel = doc["is_starred"].Bool() || when(doc["pinned_time"]) > 0, doc["default_model_slug"].Str
	if !doc["mapping"].IsObject() {
		return errNoMessages
	}
	var nodes []node
	for id, value := range doc["mapping"].ForEach {
		entry := value.Map()
		if m := entry["message"]; !value.IsObject() || m.Type != gjson.Null && !m.IsObject() {
			return errNoMessages
		}
		n := chatGPTNode(entry["message"].Map(), in)
		n.id, n.parent = id.Str, entry["parent"].String()
		nodes = append(nodes, n)
	}
	return in.grow("chatgpt", cmp.Or(doc["conversation_id"].String(), doc["id"].String()), doc["current_node"].String(), nodes)
}

func chatGPTNode(m fields, in *incoming) node {
	content, meta := m["content"].Map(), m["metadata"].Map()
	role, kind, hidden := m["author"].Get("role").Str, content["content_type"].Str, meta["is_visually_hidden_from_conversation"].Bool()
	n := node{role: chat.Role(role), at: when(m["create_time"]), model: meta["model_slug"].Str}
	text, files := chatGPTContent(content, meta, in)

	switch recipient := m["recipient"].Str; {
	case kind == "user_editable_context" || meta["is_user_system_message"].Bool():
		about := meta["user_context_message_data"]
		text = cmp.Or(
			texts(about.Get("about_user_message").Str, about.Get("about_model_message").Str),
			texts(content["user_profile"].Str, content["user_instructions"].Str), text)
		n.role, n.pieces = instructions, []piece{said(chat.SystemPart, text)}
	case role == "tool":
		result := returned("", m["author"].Get("name").Str, text, kind == "system_error")
		result.hidden = hidden
		n.role, n.pieces = chat.Assistant, append([]piece{result}, files...)
	case role == "assistant" && recipient != "" && recipient != "all":
		n.pieces = []piece{called("", recipient, text)}
	case hidden:
	case kind == "thoughts":
		for _, thought := range content["thoughts"].Array() {
			if summary := thought.Get("summary").Str; summary != "" {
				text = texts(text, "**"+summary+"**")
			}
			text = texts(text, thought.Get("content").Str)
		}
		n.pieces = []piece{said(chat.ReasoningPart, text)}
	case kind == "code" && text != "":
		n.pieces = []piece{said(chat.TextPart, fenced(content["language"].Str, text))}
	case role == "assistant":
		n.pieces = append(files, said(chat.TextPart, resolveCitations(text, meta)))
	default:
		n.pieces = append(files, said(chat.TextPart, text))
	}
	return n
}

func chatGPTContent(content, meta fields, in *incoming) (text string, pieces []piece) {
	var files []chat.Attachment
	for _, a := range meta["attachments"].Array() {
		files = append(files, chat.Attachment{
			ID: a.Get("id").Str, Name: a.Get("name").Str, MediaType: cmp.Or(a.Get("mime_type").Str, a.Get("mimeType").Str), Size: a.Get("size").Int(),
		})
	}
	point := func(pointer, fallback string) {
		_, id, _ := strings.Cut(pointer, "://")
		if id != "" && !slices.ContainsFunc(files, func(f chat.Attachment) bool { return f.ID == id }) {
			if _, here := in.assets.find(id); here {
				files = append(files, chat.Attachment{ID: id})
			} else if fallback != "" {
				files = append(files, chat.Attachment{Name: fallback})
			}
		}
	}
	all := []string{content["title"].Str, content["url"].Str, content["text"].Str, content["result"].Str}
	for _, part := range content["parts"].Array() {
		switch {
		case !part.IsObject():
			all = append(all, part.String())
		case part.Get("content_type").Str == "image_asset_pointer":
			point(part.Get("asset_pointer").Str, "image")
		default: // a recording that is missing needs no mention, since its words are here
			all = append(all, part.Get("text").Str)
			point(cmp.Or(part.Get("asset_pointer").Str, part.Get("audio_asset_pointer.asset_pointer").Str), "")
		}
	}
	for _, output := range meta["aggregate_result"].Get("messages").Array() { // the charts that code drew
		point(output.Get("image_url").Str, "image")
	}
	for _, f := range files {
		pieces = append(pieces, attached(in.assets.describe(f)))
	}
	return texts(all...), pieces
}
