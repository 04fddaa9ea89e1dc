package main

import (
	"context"
	"debug/buildinfo"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"
)

const (
	// extras holds the files that ship beside the programs.
	extras = "cmd/release/"
	nfpm   = "github.com/goreleaser/nfpm/v2/cmd/nfpm@v2.48.0"
)

// programs are the packages that ship.
var programs = []string{"./cmd/uttt", "./cmd/uttt-lab"}

// A system is an operating system, and what its users expect of a download.
type system struct {
	goos, name string
	// archive, program and script end the names of files.
	archive, program, script string
}

var systems = []system{
	{goos: "linux", name: "linux", archive: ".tar.gz", script: ".sh"},
	{goos: "darwin", name: "macos", archive: ".zip", script: ".command"},
	{goos: "windows", name: "windows", archive: ".zip", program: ".exe", script: ".cmd"},
}

type target struct {
	system
	arch string
}

func (t target) String() string { return "uttt-" + t.name + "-" + t.arch }

func (t target) env() []string {
	return []string{"CGO_ENABLED=0", "GOOS=" + t.goos, "GOARCH=" + t.arch, "GOAMD64=v1", "GOARM64=v8.0"}
}

// release writes the target's archive to out, and for Linux its Debian package too.
func (t target) release(ctx context.Context, out string) error {
	built, err := os.MkdirTemp("", "uttt-release")
	if err != nil {
		return err
	}
	defer os.RemoveAll(built)
	if _, err := goTool(ctx, t.env(), append([]string{"build", "-trimpath", "-buildvcs=true", "-ldflags=-s -w", "-o", built}, programs...)...); err != nil {
		return err
	}
	version, committed, err := stampOf(filepath.Join(built, "uttt"+t.program))
	if err != nil {
		return err
	}
	notices, err := licences(ctx, t.env())
	if err != nil {
		return err
	}
	if err := os.WriteFile(filepath.Join(built, "LICENCES.txt"), []byte(notices), 0o644); err != nil {
		return err
	}
	files, err := t.contents(built, committed)
	if err != nil {
		return err
	}
	if err := writeArchive(filepath.Join(out, t.String()+t.archive), files); err != nil || t.goos != "linux" {
		return err
	}
	settings := []string{"ARCH=" + t.arch, "VERSION=" + version, "BUILT=" + built, fmt.Sprint("SOURCE_DATE_EPOCH=", committed.Unix())}
	_, err = goTool(ctx, settings, "run", nfpm, "package", "--config", extras+"deb/nfpm.yaml", "--target", filepath.Join(out, t.String()+".deb"))
	return err
}

// stampOf returns the version that a program reports, and the time of its commit.
func stampOf(program string) (version string, committed time.Time, err error) {
	info, err := buildinfo.ReadFile(program)
	if err != nil {
		return "", time.Time{}, err
	}
	for _, setting := range info.Settings {
		if setting.Key == "vcs.time" {
			committed, err = time.Parse(time.RFC3339, setting.Value)
			return info.Main.Version, committed, err
		}
	}
	return "", time.Time{}, errors.New("the build names no commit: run this in a git clone")
}
