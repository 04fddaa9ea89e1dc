package hugepage

import "golang.org/x/sys/unix"

// size is that of a huge page on the common processors.
const size = 2 << 20

func advise(memory []byte) {
	if len(memory) >= size {
		_ = unix.Madvise(memory, unix.MADV_HUGEPAGE) // Small pages are only slower.
	}
}
