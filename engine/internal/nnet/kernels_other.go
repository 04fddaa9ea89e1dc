//go:build !(amd64 || arm64) || purego

package nnet

// Vectorised reports whether the net runs on vector instructions.
func Vectorised() bool { return false }

// Replace sets dst to sum - removed + added.
func Replace(dst, sum, removed, added *Row) { replacePlain(dst, sum, removed, added) }

func forward(h *head, sum, removed, added, required *Row) (value, doubt int32) {
	return forwardPlain(h, sum, removed, added, required)
}
