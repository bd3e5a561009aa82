package conversation

import (
	"hash/maphash"
	"sync"
)

// locks makes work on one key take turns. Keys share a fixed number of locks.
type locks [256]sync.Mutex

var lockSeed = maphash.MakeSeed()

func (l *locks) lock(key string) (unlock func()) {
	mu := &l[maphash.String(lockSeed, key)%uint64(len(l))]
	mu.Lock()
	return mu.Unlock
}
