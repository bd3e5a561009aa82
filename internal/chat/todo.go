package chat

import (
	"fmt"
	"slices"
	"strings"
)

// TodoStatus says how far a to-do has come.
type TodoStatus string

// The states of a to-do.
const (
	TodoPending    TodoStatus = "pending"
	TodoInProgress TodoStatus = "in_progress"
	TodoCompleted  TodoStatus = "completed"
	TodoSkipped    TodoStatus = "skipped"
)

// Todo is one step of an agent's work in a conversation.
type Todo struct {
	Text   string     `json:"text"`
	Status TodoStatus `json:"status" enum:"pending,in_progress,completed,skipped"`
}

// Todos gives the to-dos as the last call among parts left them.
func Todos(parts []Part) []Todo {
	for _, p := range slices.Backward(parts) {
		if p.Call != nil && p.Call.Todos != nil {
			return p.Call.Todos
		}
	}
	return nil
}

// ListTodos words to-dos for a model.
func ListTodos(todos []Todo) string {
	lines := make([]string, len(todos))
	for i, t := range todos {
		lines[i] = fmt.Sprintf("%d. [%s] %s", i+1, t.Status, t.Text)
	}
	return strings.Join(lines, "\n")
}
