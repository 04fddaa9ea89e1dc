// Package hugepage allocates the tables that a search reads at random. On huge
// pages, fewer of those reads wait for an address to be translated.
package hugepage

import "unsafe"

// size is that of a huge page on the common processors.
const size = 2 << 20

// Make returns a slice of n zeros that starts a huge page, if the system grants them.
// T must hold no pointers.
func Make[T any](n int) []T {
	var element T
	length := (n*int(unsafe.Sizeof(element)) + size - 1) &^ (size - 1)
	memory := make([]byte, length+size)
	memory = memory[-uintptr(unsafe.Pointer(&memory[0]))%size:][:length]
	advise(memory)
	return unsafe.Slice((*T)(unsafe.Pointer(&memory[0])), n)
}
