package transfer

import (
	"cmp"
	"encoding/json"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/parley-chat/parley/internal/chat"
)

func isLibreChat(doc fields) bool {
	return doc["conversationId"].Exists() && (doc["messages"].Exists() || doc["messagesTree"].Exists())
}

func readLibreChat(doc fields, in *incoming) error {
	in.Title, in.usualModel = doc["title"].String(), doc["options"].Get("model").Str
	list := doc["messagesTree"]
	if !list.IsArray() {
		list = doc["messages"]
	}
	messages, ok := flatten(list.Raw)
	if !ok {
		return errNoMessages
	}
	nodes := make([]node, len(messages))
	for i, m := range messages {
		nodes[i] = libreChatNode(m.fields, in)
	}
	inOrder(nodes)
	for i, m := range messages {
		if m.parent >= 0 {
			nodes[i].parent = nodes[m.parent].id
		} else if parent := m.fields["parentMessageId"]; parent.Exists() {
			nodes[i].parent = parent.Str
		}
	}
	return in.grow("librechat", doc["conversationId"].String(), "", instructed(nodes, doc["options"].Get("promptPrefix").Str))
}

// nested is a message, with the index of the one that it was inside, or -1.
type nested struct {
	fields fields
	parent int
}

// flatten lists messages that may hold their children. It reads each once, where
// descending into one level after another would read the deepest at every level.
func flatten(list string) (messages []nested, ok bool) {
	d := json.NewDecoder(strings.NewReader(list))
	if first, _ := d.Token(); first != json.Delim('[') {
		return nil, false
	}
	for open, inList := -1, true; ; {
		token, err := d.Token()
		key, isKey := token.(string)
		switch {
		case err != nil:
			return nil, false
		case token == json.Delim('{') && inList:
			messages, open, inList = append(messages, nested{fields{}, open}), len(messages), false
		case token == json.Delim('}'):
			open, inList = messages[open].parent, true
		case token == json.Delim(']') && open < 0:
			return messages, true
		case token == json.Delim(']'):
			inList = false
		case !isKey || inList:
			return nil, false
		case key == "children":
			if token, err = d.Token(); err != nil || token != nil && token != json.Delim('[') {
				return nil, false
			}
			inList = token != nil
		default:
			var value json.RawMessage
			if d.Decode(&value) != nil {
				return nil, false
			}
			messages[open].fields[key] = gjson.ParseBytes(value)
		}
	}
}

func libreChatNode(m fields, in *incoming) node {
	n := node{id: m["messageId"].String(), role: chat.Assistant, at: when(m["createdAt"]), model: m["model"].Str}
	if m["isCreatedByUser"].Bool() {
		n.role = chat.User
	}
	if m["unfinished"].Bool() {
		n.status = chat.MessageInterrupted
	}
	for _, f := range m["files"].Array() {
		n.pieces = append(n.pieces, in.document(cmp.Or(f.Get("filename").Str, "file"), f.Get("text").Str)...)
	}
	spoke := false
	for _, value := range m["content"].Array() {
		switch b := value.Map(); b["type"].Str {
		case "text":
			p := said(chat.TextPart, textOf(b["text"]))
			n.pieces, spoke = append(n.pieces, p), spoke || !p.blank()
		case "think":
			n.pieces = append(n.pieces, said(chat.ReasoningPart, textOf(b["think"])))
		case "tool_call":
			call := b["tool_call"].Map()
			n.pieces = append(n.pieces, called(call["id"].Str, call["name"].Str, call["args"].String()))
			if call["output"].Type != gjson.Null {
				n.pieces = append(n.pieces, returned(call["id"].Str, call["name"].Str, call["output"].String(), false))
			}
		case "image_file":
			n.pieces = append(n.pieces, attached(chat.Attachment{Name: cmp.Or(b["image_file"].Get("filename").Str, "image")}))
		case "error":
			n.pieces, spoke = append(n.pieces, failure(cmp.Or(b["error"].String(), textOf(b["text"])))), true
		}
	}
	if !spoke && m["error"].Bool() && n.role == chat.Assistant {
		n.pieces = append(n.pieces, failure(m["text"].Str))
	} else if !spoke {
		n.pieces = append(n.pieces, said(chat.TextPart, m["text"].Str))
	}
	return n
}
