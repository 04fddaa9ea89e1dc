package main

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"
	"testing/fstest"
	"time"
)

// contents returns the target's archive as one folder. It is held in memory, so that
// its modes, owners and times owe nothing to the machine that builds it.
func (t target) contents(built string, committed time.Time) (fs.FS, error) {
	launcher := "launcher.sh"
	if t.goos == "windows" {
		launcher = "launcher.cmd"
	}
	files := fstest.MapFS{}
	for _, file := range []struct {
		name, from string
		mode       fs.FileMode
	}{
		{"uttt" + t.program, filepath.Join(built, "uttt"+t.program), 0o755},
		{"for-programmers/uttt-lab" + t.program, filepath.Join(built, "uttt-lab"+t.program), 0o755},
		{"Start for a class" + t.script, extras + "archive/" + launcher, 0o755},
		{"README.txt", extras + "archive/README.txt", 0o644},
		{"LICENCES.txt", filepath.Join(built, "LICENCES.txt"), 0o644},
	} {
		data, err := os.ReadFile(file.from)
		if err != nil {
			return nil, err
		}
		if path.Ext(file.name) == ".cmd" {
			data = bytes.ReplaceAll(data, []byte("\n"), []byte("\r\n"))
		}
		name := path.Join(t.String(), file.name)
		files[name] = &fstest.MapFile{Data: data, Mode: file.mode, ModTime: committed}
		files[path.Dir(name)] = &fstest.MapFile{Mode: fs.ModeDir | 0o755, ModTime: committed}
	}
	return files, nil
}

// writeArchive writes a .zip or a .tar.gz, as its name says.
func writeArchive(name string, files fs.FS) error {
	out, err := os.Create(name)
	if err != nil {
		return err
	}
	if strings.HasSuffix(name, ".zip") {
		archive := zip.NewWriter(out)
		return errors.Join(archive.AddFS(files), archive.Close(), out.Close())
	}
	compressed := gzip.NewWriter(out)
	archive := tar.NewWriter(compressed)
	return errors.Join(archive.AddFS(files), archive.Close(), compressed.Close(), out.Close())
}
