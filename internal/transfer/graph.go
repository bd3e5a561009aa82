package transfer

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"slices"

	"github.com/parley-chat/parley/internal/chat"
)

// instructions is the role of a node that goes with the next question.
const instructions chat.Role = "system"

// Versions of an answer repeat the nodes that they share. These bound what that can grow to.
const (
	maxPieces     = 2_000_000
	maxPieceBytes = 512 << 20
)

// node is a message as another product has it. One with no pieces only links others.
type node struct {
	id, parent string
	role       chat.Role
	at         int64
	model      string
	status     chat.MessageStatus
	pieces     []piece
}

// place is what lies between a node and the last whole message above it.
type place struct {
	message string
	system  string
	answer  *link
}

// link is an answer so far, from its last node back.
type link struct {
	*node
	before *link
	ends   bool // a message ends with it
	goesOn bool
	parent string
}

// grow makes the tree's messages out of nodes, and shows the branch through leaf.
//
// Assistant nodes in a row are one answer. Where they fork, each way through them
// is a version of the answer, under the id of its last node. So a fork in a later
// export leaves the versions that came in before as they are.
func (in *incoming) grow(product, id, leaf string, nodes []node) error {
	children, err := byParent(nodes)
	if err != nil {
		return err
	}
	var links []*link
	places, order := map[string]place{}, slices.Clone(children[""])
	for i := 0; i < len(order); i++ {
		n := order[i]
		p := places[n.parent]
		switch n.pieces = slices.DeleteFunc(n.pieces, piece.blank); {
		case len(n.pieces) == 0:
		case n.role == instructions || n.role == "developer":
			p.system = chat.Clip(texts(p.system, n.pieces[0].Text), 100<<10)
		case n.role == chat.Assistant:
			if p.answer != nil {
				p.answer.goesOn = true
			}
			p.answer = &link{node: n, before: p.answer, parent: p.message}
			links = append(links, p.answer)
		case n.role == chat.User:
			in.Messages = append(in.Messages, question(n, p.end(), p.system))
			p = place{message: n.id}
		default:
			return invalid("One of its messages has the role %q, which Parley does not know.", chat.Clip(string(n.role), 40))
		}
		places[n.id], order = p, append(order, children[n.id]...)
	}
	if len(order) < len(nodes) {
		return invalid("Its messages answer each other in a circle.")
	}
	in.LeafID = places[leaf].end()
	if err := in.addAnswers(links); err != nil || len(in.Messages) == 0 {
		return err
	}

	if in.CreatedAt == 0 {
		in.CreatedAt = in.Messages[0].CreatedAt
	}
	if first := in.Messages[0]; id == "" || len(id) > 200 {
		id = fmt.Sprintf("%x", sha256.Sum256(fmt.Append(nil, id, first.ID, first.CreatedAt, first.Text())))
	}
	in.Origin = product + ":" + id
	return nil
}

// byParent counts a node whose parent is missing as a root.
func byParent(nodes []node) (map[string][]*node, error) {
	known, children := make(map[string]bool, len(nodes)), map[string][]*node{}
	for _, n := range nodes {
		if n.id == "" || known[n.id] {
			return nil, invalid("One of its messages has no id, or the same as another.")
		}
		known[n.id] = true
	}
	for i := range nodes {
		n := &nodes[i]
		if !known[n.parent] {
			n.parent = ""
		}
		children[n.parent] = append(children[n.parent], n)
	}
	return children, nil
}

// end has a message end here, and gives its id.
func (p place) end() string {
	if p.answer == nil {
		return p.message
	}
	p.answer.ends = true
	return p.answer.id
}

func (in *incoming) addAnswers(links []*link) error {
	pieces, bytes := 0, 0
	for _, last := range links {
		if last.goesOn && !last.ends {
			continue
		}
		var nodes []*node
		for l := last; l != nil; l = l.before {
			nodes, pieces = append(nodes, l.node), pieces+len(l.pieces)
			for _, p := range l.pieces {
				bytes += len(p.Text) + len(p.result)
			}
		}
		if pieces > maxPieces || bytes > maxPieceBytes {
			return tooLarge("Its answers have too many versions.")
		}
		slices.Reverse(nodes)
		in.Messages = append(in.Messages, answer(nodes, last.parent, in.usualModel))
	}
	return nil
}

func question(n *node, parent, system string) chat.Message {
	m := chat.Message{ID: n.id, ParentID: parent, Role: chat.User, CreatedAt: n.at}
	if system != "" {
		m.Parts = append(m.Parts, chat.Part{Type: chat.SystemPart, Text: system})
	}
	for _, p := range n.pieces {
		m.Parts = append(m.Parts, p.Part)
	}
	return m
}

// inOrder gives nodes that have no id their number, and links each to the one before.
func inOrder(nodes []node) {
	for i := range nodes {
		if nodes[i].id = cmp.Or(nodes[i].id, fmt.Sprint("#", i)); i > 0 {
			nodes[i].parent = nodes[i-1].id
		}
	}
}

// instructed puts a conversation's system prompt before each of its roots.
func instructed(nodes []node, prompt string) []node {
	root := node{id: "#instructions", role: instructions, pieces: []piece{said(chat.SystemPart, prompt)}}
	known := map[string]bool{}
	for _, n := range nodes {
		known[n.id] = true
	}
	for i := range nodes {
		if !known[nodes[i].parent] {
			nodes[i].parent = root.id
		}
	}
	return append(nodes, root)
}
