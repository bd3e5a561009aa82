package api

import (
	"context"

	"github.com/parley-chat/parley/internal/chat"
	"github.com/parley-chat/parley/internal/conversation"
)

type searchInput struct {
	Q string `query:"q" required:"true" maxLength:"500" doc:"Words, or their starts."`
}

// organizeRoutes are for keeping many conversations in order: search, folders and the trash.
func (s *Server) organizeRoutes() {
	reply(s, operation("GET /api/search", "search", "Find titles and messages: the first 50 hits, up to 3 in a conversation"),
		func(ctx context.Context, who caller, in *searchInput) (List[conversation.Hit], error) {
			return list(s.Conversations.Search(ctx, who.Actor, in.Q))
		})

	reply(s, operation("GET /api/folders", "listFolders", "List my folders"),
		func(ctx context.Context, who caller, _ *nothing) (List[conversation.Folder], error) {
			return list(s.Conversations.Folders(ctx, who.Actor))
		})
	reply(s, operation("POST /api/folders", "createFolder", "Make a folder, or give the one that has this name"),
		func(ctx context.Context, who caller, in *withBody[Name]) (conversation.Folder, error) {
			return s.Conversations.SaveFolder(ctx, who.Actor, "", in.Body.Name)
		})
	reply(s, operation("PATCH /api/folders/{id}", "renameFolder", "Rename a folder"),
		func(ctx context.Context, who caller, in *byIDWith[Name]) (conversation.Folder, error) {
			return s.Conversations.SaveFolder(ctx, who.Actor, in.ID, in.Body.Name)
		})
	act(s, operation("DELETE /api/folders/{id}", "deleteFolder", "Delete a folder; its conversations return to the list"),
		func(ctx context.Context, who caller, in *byID) error {
			return s.Conversations.DeleteFolder(ctx, who.Actor, in.ID)
		})

	act(s, operation("DELETE /api/conversations/{id}", "deleteConversation", "Move a conversation to the trash, for 30 days"),
		func(ctx context.Context, who caller, in *Opened) error {
			return s.Conversations.Delete(ctx, who.Actor, in.id())
		})
	act(s, operation("DELETE /api/conversations", "deleteAllConversations", "Move all my conversations to the trash"),
		func(ctx context.Context, who caller, _ *nothing) error {
			return s.Conversations.DeleteAll(ctx, who.Actor)
		})
	reply(s, operation("POST /api/conversations/{id}/restore", "restoreConversation", "Take a conversation out of the trash"),
		func(ctx context.Context, who caller, in *Opened) (chat.Conversation, error) {
			return s.Conversations.Restore(ctx, who.Actor, in.id())
		})
	act(s, operation("DELETE /api/trash/{id}", "discardConversation", "Delete a conversation in the trash for good"),
		func(ctx context.Context, who caller, in *Opened) error {
			return s.Conversations.Discard(ctx, who.Actor, in.id())
		})
	act(s, operation("DELETE /api/trash", "emptyTrash", "Delete all that is in my trash for good"),
		func(ctx context.Context, who caller, _ *nothing) error {
			return s.Conversations.EmptyTrash(ctx, who.Actor)
		})
}
