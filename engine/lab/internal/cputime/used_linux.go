package cputime

import (
	"os"
	"time"

	"golang.org/x/sys/unix"
)

const measure = "CPU"

// Used returns the time that all threads of a process have run, or 0 if it is gone.
func Used(pid int) time.Duration {
	// This is the clock that clock_getcpuclockid(3) returns.
	clock := int32(^pid<<3 | 2)
	if pid == os.Getpid() {
		clock = unix.CLOCK_PROCESS_CPUTIME_ID
	}
	var t unix.Timespec
	if unix.ClockGettime(clock, &t) != nil {
		return 0
	}
	return time.Duration(t.Nano())
}
