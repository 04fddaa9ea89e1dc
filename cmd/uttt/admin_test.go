package main

import (
	"net/url"
	"os"
	"testing"
)

func TestAdminWorksBesideARunningServer(t *testing.T) {
	s := newServer(t)
	response, err := s.browser.PostForm("http://"+s.addr+"/signup", url.Values{"username": {"Ann"}, "password": {"correct horse"}})
	check(t, err)
	check(t, response.Body.Close())
	contains(t, command(t, "admin", "moderator", "ann", "--data", s.dir), "Ann is a moderator")
	contains(t, command(t, "admin", "demote", "ann", "--data", s.dir), "Ann is not a moderator")
	contains(t, command(t, "--data", s.dir, "admin", "reset-password", "Ann"), "The new password is: ")
}

func TestMistakesInAdministering(t *testing.T) {
	empty := t.TempDir()
	contains(t, command(t, "admin", "moderator"), "error: admin takes moderator, demote or reset-password")
	contains(t, command(t, "admin", "moderator", "Ann", "--data", empty), "error: there is no database at")
	if made, _ := os.ReadDir(empty); len(made) > 0 {
		t.Errorf("it made %v", made)
	}
	contains(t, command(t, "--signup", "no"), "it must be open or closed")
	contains(t, command(t, "--site-name", "two\nlines"), "--site-name must be one line")
}
