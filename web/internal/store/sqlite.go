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

	"github.com/pressly/goose/v3"
	"modernc.org/sqlite"
	sqlite3 "modernc.org/sqlite/lib"
)

const (
	fileName      = "uttt.db"
	sqliteReaders = 4
)

// Open opens the SQLite database in dir, creating and migrating it as needed.
func Open(ctx context.Context, dir string) (*Store, error) {
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return nil, fmt.Errorf("create the data directory: %w", err)
	}
	path := filepath.Join(dir, fileName)
	if err := createPrivate(path); err != nil && !errors.Is(err, fs.ErrExist) {
		return nil, fmt.Errorf("create the database: %w", err)
	}
	// The lock is a transaction on a file of its own, which works on every system.
	lock, err := openSQLite(path+"-lock", "busy_timeout(60000)", "journal_mode(OFF)")
	if err != nil {
		return nil, err
	}
	defer lock.Close()

	// busy_timeout is shorter than our patience, so that a lock held by
	// another program fails a write for certain.
	pragmas := []string{"busy_timeout(4000)", "journal_mode(WAL)", "synchronous(FULL)", "foreign_keys(ON)", "journal_size_limit(67108864)"}
	writer, err := openSQLite(path, pragmas...)
	if err != nil {
		return nil, err
	}
	readers, err := openSQLite(path, pragmas...)
	if err != nil {
		return nil, errors.Join(err, writer.Close())
	}
	s := &Store{read: newPool(readers, sqliteReaders, sqliteRolledBack), write: newPool(writer, 1, sqliteRolledBack)}
	s.write.joiners = make(chan *write)
	if err := migrate(ctx, goose.DialectSQLite3, writer, lock, `SELECT 1`); err != nil {
		return nil, errors.Join(fmt.Errorf("open %s: %w", path, err), s.Close())
	}
	return s, nil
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
