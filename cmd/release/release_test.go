package main

import (
	"archive/zip"
	"bytes"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"time"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// folder makes a directory of files that each hold their own name.
func folder(t *testing.T, names ...string) string {
	files, dir := fstest.MapFS{}, t.TempDir()
	for _, name := range names {
		files[name] = &fstest.MapFile{Data: []byte(name)}
	}
	check(t, os.CopyFS(dir, files))
	return dir
}

func TestLicencesAreThoseOfThePackagesCompiledIn(t *testing.T) {
	root := folder(t, "LICENSE", "SQLITE-LICENSE", "license.go", "used/NOTICE.txt", "used/deep/a.go", "unused/COPYING")
	files, err := licenceFiles([]dependency{{"m", root, filepath.Join(root, "used", "deep")}})
	check(t, err)
	if got, want := fmt.Sprint(slices.Sorted(maps.Keys(files))), "[m: LICENSE m: SQLITE-LICENSE m: used/NOTICE.txt]"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestAPackageWithoutALicenceCannotShip(t *testing.T) {
	root := filepath.Join(folder(t, "LICENSE", "module/a.go"), "module")
	if _, err := licenceFiles([]dependency{{"bare v1", root, root}}); err == nil || !strings.Contains(err.Error(), "bare v1 has no licence") {
		t.Errorf("got %v", err)
	}
}

func TestAZipHoldsOneFolderWhoseProgramsRun(t *testing.T) {
	t.Chdir("../..")
	for _, c := range []struct {
		system         system
		launcher, ends string
	}{{systems[1], "Start for a class.command", "\"\n"}, {systems[2], "Start for a class.cmd", "pause\r\n"}} {
		target := target{c.system, "arm64"}
		files, err := target.contents(folder(t, "uttt"+target.program, "uttt-lab"+target.program, "LICENCES.txt"), time.Unix(1e9, 0))
		check(t, err)
		name := filepath.Join(t.TempDir(), "a.zip")
		check(t, writeArchive(name, files))
		archive, err := zip.OpenReader(name)
		check(t, err)
		defer archive.Close()
		var runnable []string
		for _, file := range archive.File {
			within, ok := strings.CutPrefix(file.Name, target.String()+"/")
			if !ok || file.Mode()&0o200 == 0 {
				t.Errorf("%s is outside the folder, or cannot be deleted: %v", file.Name, file.Mode())
			}
			if file.Mode() == 0o755 {
				runnable = append(runnable, within)
			}
		}
		if want := []string{c.launcher, "for-programmers/uttt-lab" + target.program, "uttt" + target.program}; !slices.Equal(runnable, want) {
			t.Errorf("%q can be run, want %q", runnable, want)
		}
		script, err := fs.ReadFile(archive, target.String()+"/"+c.launcher)
		check(t, err)
		if !bytes.HasSuffix(script, []byte(c.ends)) {
			t.Errorf("%s does not end in %q: %q", c.launcher, c.ends, script)
		}
	}
}

func TestAFailedReleaseLeavesNothingAndAnEarlierOneAlone(t *testing.T) {
	t.Chdir(t.TempDir()) // where there is nothing to build
	if err := release(t.Context(), "dist"); err == nil {
		t.Fatal("no error")
	}
	if _, err := os.Stat("dist"); err == nil {
		t.Error("dist was left behind")
	}
	earlier := folder(t, "SHA256SUMS")
	if err := release(t.Context(), earlier); err == nil || !strings.Contains(err.Error(), "remove it") {
		t.Errorf("got %v", err)
	}
	_, err := os.Stat(filepath.Join(earlier, "SHA256SUMS"))
	check(t, err)
}
