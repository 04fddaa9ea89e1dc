//go:build !linux

package pgtest

import "syscall"

// handOver leaves PostgreSQL to run as the current user.
func handOver(string) (*syscall.SysProcAttr, error) { return nil, nil }
