package store

import "github.com/parley-chat/parley/internal/store/db"

// Conn lets a test see the SQL that a query sends.
func (s *Store) Conn() db.DBTX { return s.conn }
