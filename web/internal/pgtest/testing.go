package pgtest

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"sync"
	"testing"
)

var (
	started *Cluster
	shared  = sync.OnceValues(func() (c *Cluster, err error) {
		started, err = New()
		return started, err
	})
)

// Main is the TestMain of a package that calls [Shared] or [Database].
func Main(m *testing.M) {
	m.Run()
	if started != nil {
		if err := started.Close(); err != nil {
			fmt.Fprintln(os.Stderr, "pgtest:", err)
		}
	}
}

// Shared returns the package's cluster, which its first call starts. Without
// PostgreSQL it skips the test, or fails it if CI is set.
func Shared(t testing.TB) *Cluster {
	t.Helper()
	c, err := shared()
	require(t, err)
	return c
}

func require(t testing.TB, err error) {
	t.Helper()
	if (errors.Is(err, errMissing) || errors.Is(err, exec.ErrNotFound)) && os.Getenv("CI") == "" {
		t.Skip(err)
	} else if err != nil {
		t.Fatal(err)
	}
}

// Database returns the URL of an empty database in the [Shared] cluster.
func Database(t testing.TB) string {
	t.Helper()
	url, err := Shared(t).NewDatabase()
	if err != nil {
		t.Fatal(err)
	}
	return url
}
