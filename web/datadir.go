package web

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime"
)

// dataDir returns the configured directory, or the usual one for the system.
func (c Config) dataDir() (string, error) {
	if c.DataDir != "" {
		return c.DataDir, nil
	}
	if xdg := os.Getenv("XDG_DATA_HOME"); filepath.IsAbs(xdg) {
		return filepath.Join(xdg, "uttt"), nil
	}
	base, below := os.UserHomeDir, ".local/share/uttt"
	if runtime.GOOS == "windows" || runtime.GOOS == "darwin" {
		base, below = os.UserConfigDir, "uttt"
	}
	dir, err := base()
	if err != nil {
		return "", fmt.Errorf("choose a place for the games with --data: %w", err)
	}
	return filepath.Join(dir, below), nil
}
