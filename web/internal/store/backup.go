package store

import (
	"context"
	"crypto/rand"
	"database/sql"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/pressly/goose/v3"
)

// Backup writes the SQLite database in dir, as it stands at one moment, to a new
// file. A server may be using the database.
func Backup(ctx context.Context, dir, file string) error {
	return snapshot(ctx, filepath.Join(dir, fileName), file)
}

// Restore makes a backup the database of dir, which must not have one.
func Restore(ctx context.Context, dir, file string) error {
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return fmt.Errorf("create the data directory: %w", err)
	}
	path := filepath.Join(dir, fileName)
	// SQLite would apply a log that was left behind to the restored file.
	for _, old := range []string{path, path + "-wal"} {
		if _, err := os.Lstat(old); err == nil {
			return fmt.Errorf("%s exists: stop the server and move the directory away, or restore to another with --data", old)
		}
	}
	return snapshot(ctx, file, path)
}

// snapshot copies a database of ours to a new file, which appears only once it
// is whole, checked and on disk.
func snapshot(ctx context.Context, from, to string) error {
	if _, err := os.Lstat(to); err == nil {
		return fmt.Errorf("%s exists, and is left alone: choose another name", to)
	}
	source, err := openExisting(ctx, from)
	if err != nil {
		return err
	}
	defer source.Close()

	// Absolute, so that SQLite cannot take it for a URI.
	draft, err := filepath.Abs(to + ".part-" + rand.Text()[:8])
	if err != nil {
		return err
	}
	if err := createPrivate(draft); err != nil {
		return err
	}
	defer os.Remove(draft)
	if _, err := source.ExecContext(ctx, `VACUUM INTO $1`, draft); err != nil {
		return fmt.Errorf("copy %s: %w", from, err)
	}
	if err := verify(ctx, draft); err != nil {
		return fmt.Errorf("check the copy of %s: %w", from, err)
	}
	if err := syncPath(draft, os.O_RDWR); err != nil {
		return err
	}
	if err := os.Rename(draft, to); err != nil {
		return err
	}
	_ = syncPath(filepath.Dir(to), os.O_RDONLY) // not every system can sync a directory
	return nil
}

// openExisting opens a database of ours, without creating or migrating it.
func openExisting(ctx context.Context, path string) (*sql.DB, error) {
	if _, err := os.Stat(path); errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("there is no database at %s", path)
	}
	db, err := openSQLite(path, "busy_timeout(4000)")
	if err != nil {
		return nil, err
	}
	var one int
	err = db.QueryRowContext(ctx, `SELECT 1 FROM games, secrets, `+goose.DefaultTablename+` LIMIT 1`).Scan(&one)
	if err != nil && !errors.Is(err, sql.ErrNoRows) {
		return nil, errors.Join(fmt.Errorf("%s cannot be read as a database of uttt: %w", path, err), db.Close())
	}
	return db, nil
}

func verify(ctx context.Context, path string) error {
	db, err := openSQLite(path)
	if err != nil {
		return err
	}
	defer db.Close()
	var verdict string
	if err := db.QueryRowContext(ctx, `PRAGMA quick_check(1)`).Scan(&verdict); err != nil {
		return err
	}
	if verdict != "ok" {
		return errors.New(verdict)
	}
	return nil
}

func syncPath(path string, flag int) error {
	file, err := os.OpenFile(path, flag, 0)
	if err != nil {
		return err
	}
	return errors.Join(file.Sync(), file.Close())
}
