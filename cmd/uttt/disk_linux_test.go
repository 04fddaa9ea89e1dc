package main

import (
	"net/http"
	"strings"
	"testing"

	"golang.org/x/sys/unix"
)

func TestFailedWriteChangesNothing(t *testing.T) {
	s := newServer(t)
	game := s.create("opponent=friend&move=5-5")
	pid := s.process.Process.Pid
	var usual unix.Rlimit
	check(t, unix.Prlimit(pid, unix.RLIMIT_FSIZE, nil, &usual))
	check(t, unix.Prlimit(pid, unix.RLIMIT_FSIZE, &unix.Rlimit{Cur: 0, Max: usual.Max}, nil))

	page := s.want(http.StatusServiceUnavailable, game+"/move", "move=5-1&version=1")
	contains(t, page, "nothing was changed")
	contains(t, page, `data-ply="1"`)
	s.want(http.StatusServiceUnavailable, "/readyz", "")

	check(t, unix.Prlimit(pid, unix.RLIMIT_FSIZE, &usual, nil))
	s.want(http.StatusOK, "/readyz", "")
	s.want(http.StatusOK, game+"/move", "move=5-2&version=1")
	s.kill()
	if contains(t, s.log.String(), "save a game"); strings.Contains(s.log.String(), game[len("/g/"):]) {
		t.Errorf("the log has the game's link: %s", &s.log)
	}
	s.start()
	contains(t, s.want(http.StatusOK, game+"/record", ""), "1. 5-5 5-2")
}
