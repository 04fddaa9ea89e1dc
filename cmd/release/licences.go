package main

import (
	"context"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// licenceFile matches LICENSE, LICENSE-3RD-PARTY.md, SQLITE-LICENSE, NOTICE and the like.
var licenceFile = regexp.MustCompile(`^([A-Z]+-)?(LICEN[CS]E|COPYING|NOTICE|PATENTS)`)

// A dependency is a package that is compiled in, in a module whose files are under root.
type dependency struct{ module, root, dir string }

// licences returns the text of our licence, and of those of all that a build contains.
func licences(ctx context.Context, env []string) (string, error) {
	const format = "{{if .Standard}}Go\t{{.Root}}\t{{.Root}}{{else if not .Module.Main}}{{.Module.Path}} {{.Module.Version}}\t{{.Module.Dir}}\t{{.Dir}}{{end}}"
	listing, err := goTool(ctx, env, append([]string{"list", "-deps", "-f", format}, programs...)...)
	if err != nil {
		return "", err
	}
	var dependencies []dependency
	for line := range strings.SplitSeq(listing, "\n") {
		fields := strings.Split(line, "\t")
		dependencies = append(dependencies, dependency{fields[0], fields[1], fields[2]})
	}
	files, err := licenceFiles(dependencies)
	if err != nil {
		return "", err
	}
	files["htmx"] = "static/vendor/htmx.LICENSE"
	files["Data within the modules below"] = extras + "archive/data.txt"
	titles := append([]string{"uttt"}, slices.Sorted(maps.Keys(files))...)
	files["uttt"] = "LICENSE"

	var all strings.Builder
	for _, title := range titles {
		text, err := os.ReadFile(files[title])
		if err != nil {
			return "", err
		}
		fmt.Fprintf(&all, "==== %s ====\n\n%s\n\n", title, strings.TrimSpace(string(text)))
	}
	return all.String(), nil
}

// licenceFiles finds, by title, the licences in each package's directory and in those
// above it within its module. A package with none cannot ship.
func licenceFiles(dependencies []dependency) (map[string]string, error) {
	files := map[string]string{}
	for _, d := range dependencies {
		licensed := false
		for dir := d.dir; strings.HasPrefix(dir, d.root); dir = filepath.Dir(dir) {
			entries, err := os.ReadDir(dir)
			if err != nil {
				return nil, err
			}
			for _, entry := range entries {
				if file := filepath.Join(dir, entry.Name()); !entry.IsDir() && licenceFile.MatchString(entry.Name()) {
					files[d.module+": "+filepath.ToSlash(file[len(d.root)+1:])], licensed = file, true
				}
			}
		}
		if !licensed {
			return nil, fmt.Errorf("%s has no licence that covers %s", d.module, d.dir)
		}
	}
	return files, nil
}
