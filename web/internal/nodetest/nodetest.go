// Package nodetest gives the tests of use cases the real machinery of a node. All that it
// starts ends with the test. A package that asks for PostgreSQL needs [pgtest.Main].
package nodetest

import (
	"log/slog"
	"testing"
	"time"

	"example.com/uttt/web/internal/live"
	"example.com/uttt/web/internal/pgtest"
	"example.com/uttt/web/internal/store"
)

// SQLite opens the database in a directory.
func SQLite(t testing.TB, dir string) *store.Store {
	t.Helper()
	db, err := store.Open(t.Context(), dir)
	return closing(t, db, err)
}

// Postgres opens the database at a URL.
func Postgres(t testing.TB, url string) *store.Store {
	t.Helper()
	db, err := store.OpenPostgres(t.Context(), url)
	return closing(t, db, err)
}

func closing(t testing.TB, db *store.Store, err error) *store.Store {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		if err := db.Close(); err != nil {
			t.Error(err)
		}
	})
	return db
}

// EachDatabase runs a test on an empty database of each kind.
func EachDatabase(t *testing.T, test func(*testing.T, *store.Store)) {
	t.Run("SQLite", func(t *testing.T) { test(t, SQLite(t, t.TempDir())) })
	t.Run("PostgreSQL", func(t *testing.T) { test(t, Postgres(t, pgtest.Database(t))) })
}

// Log writes to the test's output.
func Log(t testing.TB) *slog.Logger { return slog.New(slog.NewTextHandler(t.Output(), nil)) }

// Hub starts the hub of a node.
func Hub(t testing.TB, db *store.Store) *live.Hub {
	hub, stop := live.Start(db, Log(t))
	t.Cleanup(stop)
	return hub
}

// Eventually waits for what another goroutine or node will bring about.
func Eventually(t testing.TB, what string, holds func() bool) {
	t.Helper()
	for deadline := time.Now().Add(time.Minute); !holds(); time.Sleep(5 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatal("never happened:", what)
		}
	}
}
