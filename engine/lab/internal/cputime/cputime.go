// Package cputime measures the processor time of a process, which other work on
// the machine hardly changes. Outside Linux it falls back on the clock.
package cputime

import (
	"fmt"
	"slices"
	"time"
)

// Summary describes the costs of some moves.
func Summary(costs []time.Duration) string {
	if len(costs) == 0 {
		return "no moves"
	}
	costs = slices.Sorted(slices.Values(costs))
	var total time.Duration
	for _, cost := range costs {
		total += cost
	}
	ms := func(d time.Duration) float64 { return d.Seconds() * 1000 }
	return fmt.Sprintf("%s a move: median %.2f ms, mean %.2f ms, most %.2f ms",
		measure, ms(costs[len(costs)/2]), ms(total)/float64(len(costs)), ms(costs[len(costs)-1]))
}
