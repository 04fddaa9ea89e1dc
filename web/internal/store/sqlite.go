package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/gofrs/flock"
	"github.com/pressly/goose/v3"
	"modernc.org/sqlite"
	sqlite3 "modernc.org/sqlite/lib"
)

const (
	fileName      = "uttt.db"
	sqliteReaders = 4
)

// Claim is [Open] for a server, which must be the only one on dir: two would not
// hear of each other's moves. The system ends the claim when the process dies.
func Claim(ctx context.Context, dir string) (*Store, error) {
	claim, err := lockFile(dir, "server.lock")
	if err != nil {
		return nil, err
	}
	if free, err := claim.TryLock(); err != nil {
		return nil, fmt.Errorf("lock the data directory: %w", err)
	} else if !free {
		return nil, fmt.Errorf("another uttt server is using %s: stop it, or give this one a directory of its own with --data", dir)
	}
	s, err := Open(ctx, dir)
	if err != nil {
		return nil, errors.Join(err, claim.Close())
	}
	s.claim = claim
	return s, nil
}

func lockFile(dir, name string) (*flock.Flock, error) {
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return nil, fmt.Errorf("create the data directory: %w", err)
	}
	return flock.New(filepath.Join(dir, name)), nil
}

// Open opens the SQLite database in dir, creating and migrating it as needed.
// A server may be using it.
func Open(ctx context.Context, dir string) (*Store, error) {
	opening, err := lockFile(dir, fileName+"-lock")
	if err != nil {
		return nil, err
	}
	if _, err := opening.TryLockContext(ctx, 10*time.Millisecond); err != nil {
		return nil, fmt.Errorf("lock the data directory: %w", err)
	}
	defer opening.Close()
	path, err := filepath.Abs(filepath.Join(dir, fileName))
	if err != nil {
		return nil, err
	}
	if err := createPrivate(path); err != nil && !errors.Is(err, fs.ErrExist) {
		return nil, fmt.Errorf("create the database: %w", err)
	}
	pragmas := []string{
		"busy_timeout(4000)", // shorter than our patience, so that another program's lock fails a write for certain
		"journal_mode(WAL)", "journal_size_limit(67108864)", "foreign_keys(ON)",
		"synchronous(FULL)", "fullfsync(ON)", // on macOS a plain sync stops at the drive's cache
	}
	writer, err := openSQLite(path, pragmas...)
	if err != nil {
		return nil, err
	}
	readers, err := openSQLite(path, pragmas...)
	if err != nil {
		return nil, errors.Join(err, writer.Close())
	}
	s := newStore(newPool(readers, sqliteReaders, sqliteRolledBack), newPool(writer, 1, sqliteRolledBack))
	s.write.joiners, s.write.check = make(chan *write), stillAt(path)
	if err := migrate(ctx, goose.DialectSQLite3, writer); err != nil {
		return nil, errors.Join(fmt.Errorf("open %s: %w", path, err), s.Close())
	}
	return s, nil
}

// OpenExisting is [Open] for a command, which must not take a mistyped directory for a new site.
func OpenExisting(ctx context.Context, dir string) (*Store, error) {
	existing, err := openExisting(ctx, filepath.Join(dir, fileName))
	if err != nil {
		return nil, err
	}
	if err := existing.Close(); err != nil {
		return nil, err
	}
	return Open(ctx, dir)
}

// stillAt returns a check that a path names the file that it names now. SQLite would
// go on writing to a deleted one, and all of that would be lost at the next start.
func stillAt(path string) func() error {
	opened, _ := os.Stat(path) // if that fails, so does the check
	return func() error {
		if now, err := os.Stat(path); err != nil || !os.SameFile(opened, now) {
			return fmt.Errorf("%s has been deleted, moved or replaced: put it back, or restart the server", path)
		}
		return nil
	}
}

// createPrivate makes an empty file that only its owner can read, since a
// database holds the cookie key.
func createPrivate(path string) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if err != nil {
		return err
	}
	return file.Close()
}

func openSQLite(path string, pragmas ...string) (*sql.DB, error) {
	path, err := filepath.Abs(path)
	if err != nil {
		return nil, err
	}
	dsn := url.URL{
		Scheme:   "file",
		Path:     "/" + strings.TrimPrefix(filepath.ToSlash(path), "/"),
		RawQuery: url.Values{"_txlock": {"immediate"}, "_pragma": pragmas}.Encode(),
	}
	return sql.Open("sqlite", dsn.String())
}

// sqliteRolledBack is false for most failures of the disk: after a failed sync,
// say, the commit may be in the log and count at the next start.
func sqliteRolledBack(err error) bool {
	failure, ok := errors.AsType[*sqlite.Error](err)
	if !ok {
		return false
	}
	return failure.Code()&0xff != sqlite3.SQLITE_IOERR || failure.Code() == sqlite3.SQLITE_IOERR_WRITE
}
