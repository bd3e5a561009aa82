package api

import (
	"context"

	"github.com/parley-chat/parley/internal/task"
)

func (s *Server) taskRoutes() {
	reply(s, operation("GET /api/tasks", "listTasks", "List my project's tasks, by due date and then priority"),
		func(ctx context.Context, who caller, in *task.Filter) (List[task.Task], error) {
			return page(s.Tasks.List(ctx, who.Actor, *in))
		})
	reply(s, operation("POST /api/tasks", "createTask", "Add a task"),
		func(ctx context.Context, who caller, in *withBody[task.TaskChange]) (task.Task, error) {
			return s.Tasks.Save(ctx, who.Actor, "", in.Body)
		})
	reply(s, operation("PATCH /api/tasks/{id}", "updateTask", "Change a task"),
		func(ctx context.Context, who caller, in *byIDWith[task.TaskChange]) (task.Task, error) {
			return s.Tasks.Save(ctx, who.Actor, in.ID, in.Body)
		})
	act(s, operation("DELETE /api/tasks/{id}", "deleteTask", "Delete a task"),
		func(ctx context.Context, who caller, in *byID) error { return s.Tasks.Delete(ctx, who.Actor, in.ID) })
	reply(s, operation("GET /api/people", "listPeople", "List the members of my project"),
		func(ctx context.Context, who caller, _ *nothing) (List[task.Person], error) {
			return list(s.Tasks.People(ctx, who.Actor))
		})
}
