// Package task keeps a project's tasks: records that outlast the chat that made them.
package task

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/parley-chat/parley/internal/access"
	"github.com/parley-chat/parley/internal/chat"
	"github.com/parley-chat/parley/internal/fault"
	"github.com/parley-chat/parley/internal/store"
	"github.com/parley-chat/parley/internal/store/db"
)

const pageSize = 100

var priorities = []string{"urgent", "high", "medium", "low"}

// Task is something that someone is to do.
type Task struct {
	ID             string `json:"id"`
	Title          string `json:"title"`
	Description    string `json:"description"`
	Priority       string `json:"priority" enum:"low,medium,high,urgent"`
	Due            string `json:"due" doc:"YYYY-MM-DD, or empty."`
	AssigneeID     string `json:"assigneeId"`
	AssigneeName   string `json:"assigneeName"`
	Status         string `json:"status" enum:"open,in_progress,done,cancelled"`
	ConversationID string `json:"conversationId,omitempty" doc:"The chat in which an agent made it."`
	CreatedAt      int64  `json:"createdAt"`
}

// TaskChange sets the fields that it has. A new task needs a title.
type TaskChange struct {
	Title       *string `json:"title,omitempty" maxLength:"300"`
	Description *string `json:"description,omitempty" maxLength:"10000"`
	Priority    *string `json:"priority,omitempty" enum:"low,medium,high,urgent"`
	Due         *string `json:"due,omitempty" doc:"YYYY-MM-DD, or empty."`
	AssigneeID  *string `json:"assigneeId,omitempty" doc:"A member of the project, or empty."`
	Status      *string `json:"status,omitempty" enum:"open,in_progress,done,cancelled"`
}

// Filter narrows a list.
type Filter struct {
	Status string `query:"status" enum:"active,open,in_progress,done,cancelled" doc:"active is open or in progress."`
	Mine   bool   `query:"mine" doc:"Only those assigned to me."`
	Cursor string `query:"cursor"`
}

// Person is someone whom a task can be given to.
type Person struct {
	ID    string `json:"id"`
	Name  string `json:"name"`
	Email string `json:"-"`
}

// Service keeps the tasks of an actor's project.
type Service struct{ store *store.Store }

// New makes the service.
func New(s *store.Store) *Service { return &Service{s} }

func people(ctx context.Context, q *db.Queries, projectID string) (list []Person, err error) {
	rows, err := q.ProjectMembers(ctx, projectID)
	for _, row := range rows {
		list = append(list, Person(row))
	}
	return list, err
}

// People lists the members of the actor's project.
func (s *Service) People(ctx context.Context, actor access.Actor) ([]Person, error) {
	return people(ctx, s.store.Queries, actor.ProjectID)
}

func view(row db.Task, members []Person) Task {
	t := Task{row.ID, row.Title, row.Description, row.Priority, row.Due, row.AssigneeID, "", row.Status, row.ConversationID, row.CreatedAt}
	if i := slices.IndexFunc(members, func(p Person) bool { return p.ID == row.AssigneeID }); i >= 0 {
		t.AssigneeName = members[i].Name
	}
	return t
}

// List gives a page of tasks, by due date and then priority.
func (s *Service) List(ctx context.Context, actor access.Actor, f Filter) (list []Task, next string, err error) {
	page := db.TasksParams{ProjectID: actor.ProjectID, Place: f.Cursor, Status: f.Status, Page: pageSize + 1}
	if f.Mine {
		page.AssigneeID = actor.UserID
	}
	rows, err := s.store.Tasks(ctx, page)
	if err != nil {
		return nil, "", err
	}
	if len(rows) > pageSize {
		rows, next = rows[:pageSize], rows[pageSize-1].Place
	}
	members, err := s.People(ctx, actor)
	for _, row := range rows {
		list = append(list, view(row, members))
	}
	return list, next, err
}

// Save changes the task id, or adds one if id is empty.
func (s *Service) Save(ctx context.Context, actor access.Actor, id string, change TaskChange) (Task, error) {
	return s.save(ctx, actor, id, "", change)
}

func (s *Service) save(ctx context.Context, actor access.Actor, id, conversationID string, change TaskChange) (t Task, err error) {
	err = s.store.Write(ctx, func(tx *store.Tx) (err error) {
		row := db.Task{
			ID: chat.NewID(), ProjectID: actor.ProjectID, Priority: "medium", Status: "open", ConversationID: conversationID,
			CreatedAt: time.Now().UnixMilli(),
		}
		if id != "" {
			if row, err = find(ctx, tx, actor, id); err != nil {
				return err
			}
		}
		for field, value := range map[*string]*string{
			&row.Title: change.Title, &row.Description: change.Description, &row.Priority: change.Priority, &row.Due: change.Due,
			&row.AssigneeID: change.AssigneeID, &row.Status: change.Status,
		} {
			*field = strings.TrimSpace(*cmp.Or(value, field))
		}
		members, err := people(ctx, tx.Queries, row.ProjectID)
		if err != nil {
			return err
		}
		_, badDate := time.Parse(time.DateOnly, row.Due)
		switch t = view(row, members); {
		case row.Title == "":
			return fault.Invalid("title", "Give the task a title.")
		case row.Due != "" && badDate != nil:
			return fault.Invalid("due", "%q is not a date. Write it as YYYY-MM-DD.", chat.Clip(row.Due, 40))
		case change.AssigneeID != nil && row.AssigneeID != "" && t.AssigneeName == "":
			return fault.Invalid("assigneeId", "A task can be given only to a member of its project.")
		}
		// Letters and digits alone, which sort the same in every collation.
		row.Place = strings.ReplaceAll(fmt.Sprint(cmp.Or(row.Due, "99999999"), slices.Index(priorities, row.Priority), row.ID), "-", "")
		return tx.SaveTask(ctx, db.SaveTaskParams(row))
	})
	return t, err
}

// Delete removes a task.
func (s *Service) Delete(ctx context.Context, actor access.Actor, id string) error {
	return s.store.Write(ctx, func(tx *store.Tx) error {
		if _, err := find(ctx, tx, actor, id); err != nil {
			return err
		}
		return tx.DeleteTask(ctx, id)
	})
}

// find reads a task to change it, which any member of its project may.
func find(ctx context.Context, tx *store.Tx, actor access.Actor, id string) (db.Task, error) {
	if err := tx.Lock(ctx, id); err != nil {
		return db.Task{}, err
	}
	row, err := tx.Task(ctx, id)
	return row, cmp.Or(store.OrNotFound(err, "task"), actor.Use(access.Resource{Kind: "task", ProjectID: row.ProjectID}))
}
