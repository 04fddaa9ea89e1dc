//go:build !purego

package nnet

import "golang.org/x/sys/cpu"

// useAVX2 is read by the assembly, which jumps to its plain twin without it.
var useAVX2 = cpu.X86.HasAVX2

// Vectorised reports whether the net runs on vector instructions.
func Vectorised() bool { return useAVX2 }

// Replace sets dst to sum - removed + added.
//
//go:noescape
func Replace(dst, sum, removed, added *Row)

//go:noescape
func forward(h *head, sum, removed, added, required *Row) (value, doubt int32)
