version: "2"
sql:
  - engine: postgresql
    schema: internal/store/migrations/*.both.sql
    queries: internal/store/queries
    gen:
      go:
        package: db
        out: internal/store/db
        sql_package: database/sql
        query_parameter_limit: 3
        overrides:
          - {column: conversations.status, go_type: github.com/parley-chat/parley/internal/chat.Status}
          - {column: messages.status, go_type: github.com/parley-chat/parley/internal/chat.MessageStatus}
          - {column: messages.role, go_type: github.com/parley-chat/parley/internal/chat.Role}
          - {column: pauses.kind, go_type: github.com/parley-chat/parley/internal/chat.PauseKind}
          - {column: tool_calls.status, go_type: github.com/parley-chat/parley/internal/chat.CallStatus}
