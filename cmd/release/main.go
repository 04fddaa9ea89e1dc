// Command release builds what people download: an archive for each system, Debian
// packages, and their checksums. Run it in the root of a checkout.
package main

import (
	"context"
	"crypto/sha256"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"

	"golang.org/x/sync/errgroup"
)

func main() {
	out := flag.String("out", "dist", "write to `DIR`, which must not exist")
	flag.Parse()
	if err := release(context.Background(), *out); err != nil {
		fmt.Fprintln(os.Stderr, "release:", err)
		os.Exit(1)
	}
}

func release(ctx context.Context, out string) (err error) {
	if err := os.Mkdir(out, 0o755); err != nil {
		return fmt.Errorf("%w: remove it, or name another with -out", err)
	}
	defer func() {
		if err != nil {
			_ = os.RemoveAll(out) // half a release must not pass for one
		}
	}()
	builds, ctx := errgroup.WithContext(ctx)
	builds.SetLimit(runtime.GOMAXPROCS(0))
	for _, system := range systems {
		for _, arch := range []string{"amd64", "arm64"} {
			builds.Go(func() error { return target{system, arch}.release(ctx, out) })
		}
	}
	if err := builds.Wait(); err != nil {
		return err
	}
	sums, err := checksums(out)
	if err != nil {
		return err
	}
	fmt.Print(sums)
	return os.WriteFile(filepath.Join(out, "SHA256SUMS"), []byte(sums), 0o644)
}

// checksums lists a directory as sha256sum does.
func checksums(dir string) (string, error) {
	files, err := os.ReadDir(dir)
	if err != nil {
		return "", err
	}
	var sums strings.Builder
	for _, file := range files {
		data, err := os.ReadFile(filepath.Join(dir, file.Name()))
		if err != nil {
			return "", err
		}
		fmt.Fprintf(&sums, "%x  %s\n", sha256.Sum256(data), file.Name())
	}
	return sums.String(), nil
}

// goTool runs the go command with more in its environment, and returns what it prints.
func goTool(ctx context.Context, env []string, args ...string) (string, error) {
	cmd := exec.CommandContext(ctx, "go", args...)
	cmd.Env, cmd.Stderr = append(os.Environ(), env...), os.Stderr
	output, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("go %s: %w", strings.Join(args, " "), err)
	}
	return strings.TrimSpace(string(output)), nil
}
