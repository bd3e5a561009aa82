//go:build unix

package extract

import "syscall"

// yield gives this process the lowest priority. On Linux each thread has its
// own, and only a process group names them all. Failing at it does no harm.
func yield() {
	if syscall.Setpgid(0, 0) == nil {
		_ = syscall.Setpriority(syscall.PRIO_PGRP, 0, 10)
	}
}
