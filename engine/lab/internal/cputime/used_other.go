//go:build !linux

package cputime

import "time"

const measure = "elapsed time"

var start = time.Now()

// Used returns the time by the clock, whatever the process.
func Used(int) time.Duration { return time.Since(start) }
