//go:build !amd64 || purego

package prefetch

import "unsafe"

// Line fetches the cache line at p.
func Line(unsafe.Pointer) {}

// Blocks fetches the first half of nine elements of an array, which take 512 bytes each.
func Blocks(unsafe.Pointer, *[9]uint16) {}
