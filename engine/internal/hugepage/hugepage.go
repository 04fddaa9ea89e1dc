// Package hugepage allocates the tables that a search reads at random. On huge
// pages, fewer of those reads wait for an address to be translated.
package hugepage

import "unsafe"

// Make returns a slice of n zeros, on huge pages if the system grants them.
func Make[T any](n int) []T {
	s := make([]T, n)
	advise(unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(s))), uintptr(n)*unsafe.Sizeof(s[0])))
	return s
}
