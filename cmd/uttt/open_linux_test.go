package main

import (
	"io"
	"net"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"testing"
)

// fakeBrowser takes the place of the desktop's, and returns what waits for the address that it is given.
func fakeBrowser(t *testing.T) (opened func() string) {
	dir := t.TempDir()
	pipe := filepath.Join(dir, "opened")
	check(t, syscall.Mkfifo(pipe, 0o600))
	check(t, os.WriteFile(filepath.Join(dir, "xdg-open"), []byte("#!/bin/sh\nprintf %s \"$1\" >'"+pipe+"'\n"), 0o700))
	t.Setenv("PATH", dir)
	return func() string {
		file, err := os.Open(pipe)
		check(t, err)
		defer file.Close()
		address, err := io.ReadAll(file)
		check(t, err)
		return string(address)
	}
}

func TestOpenShowsTheSiteAndSharesTheNetworksAddress(t *testing.T) {
	opened := fakeBrowser(t)
	s := newServer(t, "--addr", ":0", "--open")
	if address := opened(); address != "http://"+s.addr {
		t.Fatalf("the browser was given %q, and the server is at %s", address, s.addr)
	}
	page := s.want(200, s.create("opponent=link"), "")
	invitation := regexp.MustCompile(`value="http://([^/"]+)/g/`).FindStringSubmatch(page)
	if invitation == nil {
		t.Fatal("no invitation in", page)
	}
	if !hasNetwork(t) {
		contains(t, page, "works only on this computer")
	} else if invitation[1] == s.addr || strings.Contains(page, "works only on this computer") {
		t.Errorf("the invitation is to %s, which only this computer can open", invitation[1])
	}
}

func TestWithoutOpenLinksKeepTheAddressThatWasAskedFor(t *testing.T) {
	s := newServer(t, "--addr", ":0") // as in a container, whose own address nobody can reach
	contains(t, s.want(200, s.create("opponent=link"), ""), `value="http://`+s.addr+"/g/")
}

func hasNetwork(t *testing.T) bool {
	interfaces, err := net.Interfaces()
	check(t, err)
	for _, each := range interfaces {
		addresses, err := each.Addrs()
		check(t, err)
		for _, address := range addresses {
			if ip := address.(*net.IPNet).IP; ip.To4() != nil && ip.IsGlobalUnicast() && each.Flags&net.FlagRunning != 0 {
				return true
			}
		}
	}
	return false
}
