package store

import (
	"bytes"
	"context"
	"database/sql"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"testing"
	"time"

	"example.com/uttt/engine"
	"example.com/uttt/engine/game"
	"example.com/uttt/web/internal/pgtest"
)

var writeFixture = flag.Bool("fixture", false, "write the fixture of the current format")

// fill puts something in every table of the first release, and on the ladder.
func fill(t *testing.T, s *Store) {
	must(s.CookieKey(t.Context()))(t)
	for _, g := range samples(t) {
		must(s.Insert(t.Context(), g))(t)
	}
	g, lines := sampleReview(t)
	check(t, s.SaveReview(t.Context(), g.ID, g.History, lines))
	check(t, s.AddPuzzleResult(t.Context(), "ann", sampleResult))
	check(t, s.AddLadderWin(t.Context(), "ann", 3))
}

// fillAll also gives every other table of SQLite a row. All its texts are the ID of a sample
// game and all its whole numbers are 1, so that each row has those that it refers to.
func fillAll(t *testing.T, s *Store) {
	fill(t, s)
	tx := must(s.read.BeginTx(t.Context(), &sql.TxOptions{ReadOnly: true}))(t)
	names := must(tables(t.Context(), tx))(t)
	check(t, tx.Rollback())
	rows := counts(t, s, s)
	for _, table := range names {
		if rows[table] > 0 {
			continue
		}
		values := must(s.findTexts(t.Context(), `SELECT CASE type WHEN 'TEXT' THEN '''misere''' WHEN 'DOUBLE PRECISION' THEN '0.5' ELSE '1' END
			FROM pragma_table_info($1) ORDER BY cid`, table))(t)
		must(s.write.exec(t.Context(), `INSERT INTO `+table+` VALUES (`+strings.Join(values, ", ")+`)`))(t)
	}
}

func wantSamples(t *testing.T, s *Store) {
	t.Helper()
	for _, g := range samples(t) {
		wantStored(t, s, g)
	}
	g, lines := sampleReview(t)
	wantReview(t, s, g, lines)
	wantResults(t, s, "ann", sampleResult)
}

// counts returns the rows that s has in each table of a SQLite store.
func counts(t *testing.T, sqlite, s *Store) map[string]int {
	tx := must(sqlite.read.BeginTx(t.Context(), &sql.TxOptions{ReadOnly: true}))(t)
	rows := map[string]int{}
	for _, table := range must(tables(t.Context(), tx))(t) {
		var n int
		check(t, s.read.row(t.Context(), `SELECT count(*) FROM `+table, nil, &n))
		rows[table] = n
	}
	check(t, tx.Rollback())
	return rows
}

func wantSame(t *testing.T, from, to *Store) {
	t.Helper()
	wantSamples(t, to)
	if !bytes.Equal(must(from.CookieKey(t.Context()))(t), must(to.CookieKey(t.Context()))(t)) {
		t.Error("the cookie key changed, so every player has lost their seat")
	}
	for table, rows := range counts(t, from, from) {
		if got := counts(t, from, to)[table]; rows == 0 || got != rows {
			t.Errorf("%s has %d rows of %d, and fillAll must give it some", table, got, rows)
		}
	}
}

func TestBackupOfABusyDatabaseRestores(t *testing.T) {
	dir, file, restored := t.TempDir(), filepath.Join(t.TempDir(), "it's ?#.db"), filepath.Join(t.TempDir(), "new")
	s := must(inDir(t, dir)())(t)
	fillAll(t, s)
	busy := must(s.Insert(t.Context(), newGame(t, "busy", "classic", "", ann, bob)))(t)
	ctx, stop := context.WithCancel(t.Context())
	var writer sync.WaitGroup
	writer.Go(func() {
		for err := error(nil); ctx.Err() == nil; {
			if busy, err = s.Save(t.Context(), busy); err != nil {
				t.Error("a save during the backup:", err)
				return
			}
		}
	})
	err := Backup(t.Context(), dir, file)
	stop()
	writer.Wait()
	check(t, err)

	check(t, Restore(t.Context(), restored, file))
	wantSame(t, s, must(inDir(t, restored)())(t))
	for _, path := range []string{file, filepath.Join(dir, fileName), filepath.Join(restored, fileName)} {
		if mode := must(os.Stat(path))(t).Mode(); mode&0o077 != 0 && runtime.GOOS != "windows" {
			t.Errorf("%s has mode %v", path, mode)
		}
	}
}

func TestBackupAndRestoreDestroyNothing(t *testing.T) {
	ctx, dir, files, empty := t.Context(), t.TempDir(), t.TempDir(), t.TempDir()
	s := must(inDir(t, dir)())(t)
	fill(t, s)
	good, bad := filepath.Join(files, "good"), filepath.Join(files, "bad")
	check(t, Backup(ctx, dir, good))
	whole := must(os.ReadFile(good))(t)

	wantError(t, Backup(ctx, dir, good), "exists")
	wantError(t, Backup(ctx, empty, bad), "no database")
	wantError(t, Restore(ctx, dir, good), "exists")
	wantError(t, Restore(ctx, empty, bad), "no database")
	for _, content := range [][]byte{nil, []byte("1. 5-5 5-3"), whole[:len(whole)/2]} {
		check(t, os.WriteFile(bad, content, 0o600))
		wantError(t, Restore(ctx, empty, bad), "cannot be read as a database")
	}
	if left := must(os.ReadDir(empty))(t); len(left) > 0 {
		t.Errorf("left behind: %v", left)
	}
	wantSamples(t, s)
}

func TestCopyToPostgres(t *testing.T) {
	dir, url := t.TempDir(), pgtest.Database(t)
	_, err := Copy(t.Context(), dir, url)
	wantError(t, err, "no database")

	from, to := must(inDir(t, dir)())(t), must(atURL(t, url)())(t)
	fillAll(t, from)
	must(to.CookieKey(t.Context()))(t)
	if games := must(Copy(t.Context(), dir, url))(t); int(games) != len(samples(t)) {
		t.Errorf("copied %d games", games)
	}
	_, err = Copy(t.Context(), dir, url)
	wantError(t, err, "already has games")
	wantSame(t, from, to)
}

func TestFailedCopyLeavesNothing(t *testing.T) {
	dir, url := t.TempDir(), pgtest.Database(t)
	from := must(inDir(t, dir)())(t)
	fill(t, from)
	must(from.write.exec(t.Context(), `INSERT INTO secrets VALUES ('not text', x'00ff' || '')`))(t)
	_, err := Copy(t.Context(), dir, url)
	wantError(t, err, "copy the table secrets")
	if rows := counts(t, from, must(atURL(t, url)())(t)); rows["games"] > 0 {
		t.Errorf("left %v", rows)
	}
}

func TestExpiryEmptiesEveryTableOfGames(t *testing.T) {
	sqlite := must(inDir(t, t.TempDir())())(t)
	withEachStore(t, func(t *testing.T, s *Store) {
		fill(t, s)
		must(s.Expire(t.Context(), time.Now().Add(time.Hour)))(t)
		for table, rows := range counts(t, sqlite, s) {
			if (rows > 0) != (table == "secrets") {
				t.Errorf("%s has %d rows", table, rows)
			}
		}
	})
}

// withTerms uses every column that format 3 added.
func withTerms(t *testing.T) Game {
	g := newGame(t, "terms", "ultimate", "5-5", game.Seat{Player: "cy"}, game.Seat{Level: 9})
	g.Terms.Source, g.Assisted, g.LastActs = game.FromMenu, true, [2]string{"first", "second"}
	g.Ending, g.EndedBy, g.UndoneEnding = engine.SecondWins, game.Resignation, engine.FirstWins
	return g
}

// A released fixture never changes: every later release must open it.
func TestFixturesOpen(t *testing.T) {
	current := fmt.Sprintf("testdata/format-%d.db", len(must(migrations.ReadDir("migrations"))(t)))
	if *writeFixture {
		dir := t.TempDir()
		s := must(inDir(t, dir)())(t)
		fill(t, s)
		must(s.Insert(t.Context(), withTerms(t)))(t)
		check(t, Backup(t.Context(), dir, current))
	}
	if _, err := os.Stat(current); err != nil {
		t.Errorf("%v: write it with go test -run Fixtures -fixture", err)
	}
	for _, fixture := range must(filepath.Glob("testdata/format-*.db"))(t) {
		dir := t.TempDir()
		check(t, Restore(t.Context(), dir, fixture))
		s := must(inDir(t, dir)())(t)
		wantSamples(t, s)
		if games := must(s.ListMatching(t.Context(), "ann", Filter{}, 0, 20))(t); len(games) != len(samples(t)) {
			t.Errorf("%s lists %d games", fixture, len(games))
		}
		if filepath.Base(fixture) != "format-2.db" {
			wantWins(t, s, "ann", 3)
			wantStored(t, s, withTerms(t))
			if got := describeTerms(must(s.Load(t.Context(), "terms"))(t)); got != describeTerms(withTerms(t)) {
				t.Errorf("%s has the terms %s", fixture, got)
			}
		}
	}
}
