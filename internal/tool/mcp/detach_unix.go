//go:build unix

package mcp

import (
	"os/exec"
	"syscall"
)

// detach keeps Ctrl-C in the terminal from killing a tool in the middle of a
// call. The command ends when its input does.
func detach(cmd *exec.Cmd) { cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true} }
