package store

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"

	"example.com/uttt/engine/game"
	"example.com/uttt/engine/variant"
	"example.com/uttt/web/internal/pgtest"
)

func TestMain(m *testing.M) { pgtest.Main(m) }

// must returns a value, and stops the test if it comes with an error.
func must[T any](value T, err error) func(*testing.T) T {
	return func(t *testing.T) T {
		t.Helper()
		check(t, err)
		return value
	}
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func wantError(t *testing.T, err error, words string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), words) {
		t.Errorf("got %v, want an error with %q", err, words)
	}
}

// An opener opens the same database at every call, until the test ends.
type opener func() (*Store, error)

func closing(t *testing.T, open opener) opener {
	return func() (*Store, error) {
		s, err := open()
		if err == nil {
			t.Cleanup(func() { s.Close() })
		}
		return s, err
	}
}

func inDir(t *testing.T, dir string) opener {
	return closing(t, func() (*Store, error) { return Open(t.Context(), dir) })
}

func atURL(t *testing.T, url string) opener {
	return closing(t, func() (*Store, error) { return OpenPostgres(t.Context(), url) })
}

// withEachDatabase runs a test on an empty database of each kind.
func withEachDatabase(t *testing.T, test func(*testing.T, opener)) {
	t.Run("SQLite", func(t *testing.T) { test(t, inDir(t, t.TempDir()+"/a b?#%é")) })
	t.Run("PostgreSQL", func(t *testing.T) { test(t, atURL(t, pgtest.Database(t))) })
}

func withEachStore(t *testing.T, test func(*testing.T, *Store)) {
	withEachDatabase(t, func(t *testing.T, open opener) { test(t, must(open())(t)) })
}

var ann, bob = game.Seat{Player: "ann"}, game.Seat{Player: "bob"}

func newGame(t *testing.T, id, variantID, moves string, first, second game.Seat) Game {
	h := must(game.Replay(must(variant.Lookup(variantID))(t), "", moves))(t)
	return Game{ID: id, Game: game.New(h, [2]game.Seat{first, second})}
}

// describe shows all that every format keeps of a game, but its time.
func describe(g Game) string {
	return fmt.Sprintf("%s %s %q %q cursor %d %+v ending %v %+v version %d answered %v revision %d left %v rematch %q",
		g.ID, g.History.Variant().ID, g.History.Setup(), g.History, g.Cursor, g.Seats, g.Ending, g.Offer,
		g.Version, g.Answered, g.Revision, g.Left, g.Rematch)
}

func wantStored(t *testing.T, s *Store, want Game) {
	t.Helper()
	if got := must(s.Load(t.Context(), want.ID))(t); describe(got) != describe(want) {
		t.Errorf("loaded %s\n  want %s", describe(got), describe(want))
	}
}

func TestNodesStartingTogetherAgree(t *testing.T) {
	withEachDatabase(t, func(t *testing.T, open opener) {
		keys, errs := make([][]byte, 6), make([]error, 6)
		var nodes sync.WaitGroup
		for i := range keys {
			nodes.Go(func() {
				var s *Store
				if s, errs[i] = open(); errs[i] == nil {
					keys[i], errs[i] = s.CookieKey(t.Context())
				}
			})
		}
		nodes.Wait()
		check(t, errors.Join(errs...))
		for _, key := range keys {
			if len(key) != 64 || !bytes.Equal(key, keys[0]) {
				t.Errorf("keys %x and %x", key, keys[0])
			}
		}
	})
}

func TestNewerDatabaseIsRefused(t *testing.T) {
	withEachDatabase(t, func(t *testing.T, open opener) {
		s := must(open())(t)
		must(s.write.exec(t.Context(), `INSERT INTO goose_db_version (version_id, is_applied) VALUES (999, true)`))(t)
		_, err := open()
		wantError(t, err, "is in format 999")
	})
}

func TestPing(t *testing.T) {
	withEachStore(t, func(t *testing.T, s *Store) {
		check(t, s.Ping(t.Context()))
		check(t, s.Close())
		wantError(t, s.Ping(t.Context()), "closed")
	})
}

func TestCommitsAreSynced(t *testing.T) {
	s := must(inDir(t, t.TempDir())())(t)
	for pragma, want := range map[string]int{"synchronous": 2, "fullfsync": 1} {
		var got int
		if check(t, s.write.row(t.Context(), `PRAGMA `+pragma, nil, &got)); got != want {
			t.Errorf("%s is %d, not %d", pragma, got, want)
		}
	}
}

func TestOneServerClaimsADirectory(t *testing.T) {
	ctx, dir := t.Context(), t.TempDir()
	first := must(Claim(ctx, dir))(t)
	fill(t, first)
	_, err := Claim(ctx, dir)
	wantError(t, err, "another uttt server is using "+dir)
	check(t, Backup(ctx, dir, filepath.Join(t.TempDir(), "backup")))
	must(Copy(ctx, dir, pgtest.Database(t)))(t)

	check(t, first.Close())
	check(t, must(Claim(ctx, dir))(t).Close())
}

func TestMigrationWaitsForTheReleasedLock(t *testing.T) {
	url := pgtest.Database(t)
	old := must(pgx.Connect(t.Context(), url))(t)
	defer old.Close(t.Context())
	must(old.Exec(t.Context(), `BEGIN; SELECT pg_advisory_xact_lock(1970566260)`))(t)
	ctx, cancel := context.WithTimeout(t.Context(), 500*time.Millisecond)
	defer cancel()
	if _, err := OpenPostgres(ctx, url); err == nil {
		t.Fatal("migrated while another node held the lock")
	}
	must(old.Exec(t.Context(), `ROLLBACK`))(t)
	must(atURL(t, url)())(t)
}

func TestFullDiskChangesNothing(t *testing.T) {
	s := must(inDir(t, t.TempDir())())(t)
	before := must(s.Insert(t.Context(), newGame(t, "g", "classic", "5", ann, bob)))(t)
	must(s.write.exec(t.Context(), `PRAGMA max_page_count = 1`))(t)
	grown := before
	grown.Rematch = strings.Repeat("long", 10_000)
	_, err := s.Save(t.Context(), grown)
	if wantError(t, err, "full"); errors.Is(err, ErrUncertain) {
		t.Errorf("a certain failure is reported as %v", err)
	}
	wantStored(t, s, before)

	must(s.write.exec(t.Context(), `PRAGMA max_page_count = 1000`))(t)
	wantStored(t, s, must(s.Save(t.Context(), grown))(t))
}

func TestOnlyABrokenSessionIsUncertain(t *testing.T) {
	s := must(atURL(t, pgtest.Database(t))())(t)
	if _, err := s.write.exec(t.Context(), `INSERT INTO secrets VALUES ('refused', NULL)`); err == nil || errors.Is(err, ErrUncertain) {
		t.Errorf("a refused write got %v", err)
	}
	if _, err := s.write.exec(t.Context(), `SELECT pg_terminate_backend(pg_backend_pid()), pg_sleep(1)`); !errors.Is(err, ErrUncertain) {
		t.Errorf("a write whose session ended got %v", err)
	}
	must(s.Insert(t.Context(), newGame(t, "g", "classic", "", ann, bob)))(t)
}

func TestErrorsHideThePassword(t *testing.T) {
	nowhere := "?host=" + t.TempDir()
	for _, url := range []string{
		"postgres://ann:s3cret@/db" + nowhere,
		"postgres:///db" + nowhere + "&password=s3cret",
		"postgres:///db" + nowhere + "&password=s3cret&sslmode=wrong",
		"postgres://ann:s3cret%zz@/db" + nowhere,
	} {
		if _, err := OpenPostgres(t.Context(), url); err == nil || strings.Contains(err.Error(), "s3cret") {
			t.Errorf("%s: got %v", url, err)
		}
	}
}

func TestWritesThatShareACommitKeepTheirOwnResults(t *testing.T) {
	s := must(inDir(t, t.TempDir())())(t)
	for _, spoiler := range []any{"fine", nil} {
		must(s.write.exec(t.Context(), `DELETE FROM secrets`))(t)
		var batch []*write
		for _, args := range [][]any{{"a", "first"}, {"b", spoiler}, {"a", "second"}, {"c", "third"}} {
			batch = append(batch, &write{query: `INSERT INTO secrets VALUES ($1, $2) ON CONFLICT DO NOTHING`, args: args, done: make(chan struct{})})
		}
		s.write.commit(batch)
		var got, kept string
		for _, w := range batch {
			got += fmt.Sprint(w.changed, w.err == nil, ";")
		}
		check(t, s.read.row(t.Context(), `SELECT group_concat(value, ' ' ORDER BY name) FROM secrets`, nil, &kept))
		want := map[any]string{"fine": "1 true;1 true;0 true;1 true;first fine third", nil: "1 true;0 false;0 true;1 true;first third"}[spoiler]
		if got+kept != want {
			t.Errorf("got %q, want %q", got+kept, want)
		}
	}
}

func TestFailedCommitFailsEveryWriteInIt(t *testing.T) {
	s := must(inDir(t, t.TempDir())())(t)
	batch := []*write{
		{query: `INSERT INTO secrets VALUES ('a', 'b')`, done: make(chan struct{})},
		{query: `INSERT INTO child VALUES ('no such game')`, done: make(chan struct{})},
	}
	must(s.write.exec(t.Context(), `CREATE TABLE child (game TEXT REFERENCES games (id) DEFERRABLE INITIALLY DEFERRED)`))(t)
	s.write.commit(batch)
	wantError(t, batch[0].err, "FOREIGN KEY")
	if changed := must(s.write.exec(t.Context(), batch[0].query))(t); changed != 1 {
		t.Errorf("the next write changed %d rows", changed)
	}
	var value string
	check(t, s.read.row(t.Context(), `SELECT value FROM secrets`, nil, &value))
}
