package pgtest

import (
	"os"
	"syscall"
)

const nobody = 65534

// handOver returns how to run PostgreSQL, which refuses to run as root, and gives
// dir to that user. The server ends with this process, even after a panic.
func handOver(dir string) (*syscall.SysProcAttr, error) {
	attributes := &syscall.SysProcAttr{Pdeathsig: syscall.SIGQUIT}
	if os.Geteuid() != 0 {
		return attributes, nil
	}
	attributes.Credential = &syscall.Credential{Uid: nobody, Gid: nobody}
	return attributes, os.Chown(dir, nobody, nobody)
}
