// Package atomicfile writes files that an interruption cannot leave half done.
package atomicfile

import "os"

// Write creates or replaces the named file in one step.
func Write(name string, data []byte) error {
	partial := name + ".partial"
	if err := os.WriteFile(partial, data, 0o644); err != nil {
		return err
	}
	return os.Rename(partial, name)
}
