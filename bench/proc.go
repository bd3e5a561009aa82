package main

import (
	"fmt"
	"os"
	"strings"
	"time"
)

const tick = 10 * time.Millisecond // Linux reports CPU time in units of USER_HZ, which is 100

// usage is what a process has used since it started.
type usage struct {
	cpu             time.Duration
	memory, highest float64 // resident MiB
}

func (s *server) usage() (usage, error) {
	dir := fmt.Sprintf("/proc/%d/", s.cmd.Process.Pid)
	stat, err := os.ReadFile(dir + "stat")
	if err != nil {
		return usage{}, err
	}
	status, err := os.ReadFile(dir + "status")
	if err != nil {
		return usage{}, err
	}
	mebibytes := func(key string) float64 {
		_, rest, _ := strings.Cut(string(status), "\n"+key+":")
		return number(rest) / 1024
	}
	// The command name may hold spaces; utime and stime are the 12th and 13th fields after it.
	fields := strings.Fields(string(stat)[strings.LastIndexByte(string(stat), ')')+1:])
	return usage{time.Duration(number(fields[11])+number(fields[12])) * tick, mebibytes("VmRSS"), mebibytes("VmHWM")}, nil
}

func loadAverage() float64 {
	text, _ := os.ReadFile("/proc/loadavg")
	return number(string(text))
}

// number reads the number that text starts with, or else gives 0.
func number(text string) (n float64) {
	_, _ = fmt.Sscan(text, &n)
	return n
}
