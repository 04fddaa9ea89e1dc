// Package store keeps games in a SQL database.
package store

import (
	"context"
	"crypto/rand"
	"database/sql"
	"embed"
	"encoding/hex"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"strings"

	"github.com/pressly/goose/v3"
	_ "modernc.org/sqlite" // registers the driver
)

//go:embed migrations/*.sql
var migrations embed.FS

// A Store is safe for concurrent use. A write that has returned is on disk.
type Store struct {
	// SQLite has one writer at a time, and queueing for a single connection is
	// fairer than polling its lock.
	read, write *sql.DB
}

// Open opens the SQLite database in dir, creating and migrating it as needed.
func Open(ctx context.Context, dir string) (*Store, error) {
	dir, err := filepath.Abs(dir)
	if err != nil {
		return nil, err
	}
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return nil, fmt.Errorf("create the data directory: %w", err)
	}
	path := filepath.Join(dir, "uttt.db")
	s := &Store{}
	if s.write, err = openSQLite(path, 1); err != nil {
		return nil, err
	}
	if s.read, err = openSQLite(path, 4); err != nil {
		return nil, errors.Join(err, s.write.Close())
	}
	if err := s.migrate(ctx); err != nil {
		return nil, errors.Join(fmt.Errorf("open %s: %w", path, err), s.Close())
	}
	return s, nil
}

func openSQLite(path string, connections int) (*sql.DB, error) {
	dsn := url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(path), "/"), RawQuery: url.Values{
		"_txlock": {"immediate"},
		"_pragma": {"busy_timeout(5000)", "journal_mode(WAL)", "synchronous(FULL)", "foreign_keys(ON)"},
	}.Encode()}
	db, err := sql.Open("sqlite", dsn.String())
	if err != nil {
		return nil, err
	}
	db.SetMaxOpenConns(connections)
	db.SetMaxIdleConns(connections)
	return db, nil
}

func (s *Store) migrate(ctx context.Context) error {
	files, err := fs.Sub(migrations, "migrations")
	if err != nil {
		return err
	}
	provider, err := goose.NewProvider(goose.DialectSQLite3, s.write, files)
	if err != nil {
		return err
	}
	_, err = provider.Up(ctx)
	return err
}

// Close waits for running queries and closes the database.
func (s *Store) Close() error { return errors.Join(s.read.Close(), s.write.Close()) }

// CookieKey returns 64 random bytes, the same ones for the life of the database.
func (s *Store) CookieKey(ctx context.Context) ([]byte, error) {
	fresh := make([]byte, 64)
	rand.Read(fresh)
	_, err := s.write.ExecContext(ctx,
		`INSERT INTO secrets (name, value) VALUES ('cookie', $1) ON CONFLICT DO NOTHING`, hex.EncodeToString(fresh))
	if err != nil {
		return nil, fmt.Errorf("store the cookie key: %w", err)
	}
	var kept string
	if err := s.read.QueryRowContext(ctx, `SELECT value FROM secrets WHERE name = 'cookie'`).Scan(&kept); err != nil {
		return nil, fmt.Errorf("read the cookie key: %w", err)
	}
	return hex.DecodeString(kept)
}
