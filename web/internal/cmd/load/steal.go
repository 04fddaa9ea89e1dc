package main

import (
	"runtime"
	"time"

	"github.com/prometheus/procfs"
)

// watchSteal returns a function that gives the share of a virtual machine's CPU
// that its host kept from it since the last call. That is 0 except on Linux.
func watchSteal() func() float64 {
	seconds := func() float64 {
		fs, err := procfs.NewDefaultFS()
		if err != nil {
			return 0
		}
		stat, _ := fs.Stat() // zero on an error
		return stat.CPUTotal.Steal
	}
	before, since := seconds(), time.Now()
	return func() float64 {
		now := seconds()
		share := (now - before) / time.Since(since).Seconds() / float64(runtime.NumCPU())
		before, since = now, time.Now()
		return share
	}
}
