//go:build unix

package extract

import "syscall"

// yield gives this process a low priority, but not one that starves it. On Linux each
// thread has its own, and only a process group names them all.
func yield() {
	if syscall.Setpgid(0, 0) == nil {
		_ = syscall.Setpriority(syscall.PRIO_PGRP, 0, 10)
	}
}
