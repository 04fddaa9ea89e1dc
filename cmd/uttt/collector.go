package main

import (
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

// paceCollector lets garbage grow with the work of collecting it. Go's own rule goes by
// the whole heap, much of which may be the engine's tables: they take no work to mark,
// and yet as much again would be garbage. It runs again after each collection, when
// what is left to scan is not garbage itself.
func paceCollector(current int) {
	samples := []metrics.Sample{{Name: "/gc/scan/total:bytes"}, {Name: "/gc/heap/live:bytes"}, {Name: "/gc/scan/stack:bytes"}}
	metrics.Read(samples)
	percent := gcPercent(samples[0].Value.Uint64(), samples[1].Value.Uint64()+samples[2].Value.Uint64())
	if percent != current {
		debug.SetGCPercent(percent)
	}
	runtime.AddCleanup(new(*byte), paceCollector, percent)
}

// gcPercent allows garbage of three quarters of the memory to scan, or 16 MB if that
// is more. It goes in steps of five, since each change pauses the program.
func gcPercent(scanned, live uint64) int {
	garbage := max(scanned*3/4, 16<<20)
	return min(max(int(20*garbage/max(live, 1))*5, 10), 200)
}
