//go:build !purego

package nnet

// Vectorised reports whether the net runs on vector instructions. Every arm64
// processor has NEON.
func Vectorised() bool { return true }

// Replace sets dst to sum - removed + added.
//
//go:noescape
func Replace(dst, sum, removed, added *Row)

//go:noescape
func forward(h *head, sum, removed, added, required *Row) (value, doubt int32)
