package api

import (
	"context"

	"github.com/parley-chat/parley/internal/memory"
)

func (s *Server) memoryRoutes() {
	reply(s, operation("GET /api/memories", "listMemories", "List what agents remember of me"),
		func(ctx context.Context, who caller, _ *nothing) (List[memory.Memory], error) {
			return list(s.Memories.List(ctx, who.Actor))
		})
	reply(s, operation("POST /api/memories", "createMemory", "Add a memory"),
		func(ctx context.Context, who caller, in *withBody[memory.MemoryInput]) (memory.Memory, error) {
			return s.Memories.Save(ctx, who.Actor, "", in.Body)
		})
	reply(s, operation("PUT /api/memories/{id}", "saveMemory", "Change a memory"),
		func(ctx context.Context, who caller, in *byIDWith[memory.MemoryInput]) (memory.Memory, error) {
			return s.Memories.Save(ctx, who.Actor, in.ID, in.Body)
		})
	act(s, operation("DELETE /api/memories/{id}", "deleteMemory", "Delete a memory"),
		func(ctx context.Context, who caller, in *byID) error { return s.Memories.Delete(ctx, who.Actor, in.ID) })
	act(s, operation("DELETE /api/memories", "deleteAllMemories", "Delete all my memories"),
		func(ctx context.Context, who caller, _ *nothing) error { return s.Memories.Delete(ctx, who.Actor, "") })
}
