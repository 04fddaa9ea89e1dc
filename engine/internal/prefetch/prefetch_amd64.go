//go:build !purego

package prefetch

import "unsafe"

// Line fetches the cache line at p.
//
//go:noescape
func Line(p unsafe.Pointer)

// Blocks fetches the first half of nine elements of an array, which take 512 bytes each.
//
//go:noescape
func Blocks(array unsafe.Pointer, indices *[9]uint16)
