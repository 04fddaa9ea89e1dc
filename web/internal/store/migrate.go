package store

import (
	"context"
	"database/sql"
	"embed"
	"fmt"
	"io/fs"

	"github.com/pressly/goose/v3"
)

// A released migration never changes. Each must suit both databases. testdata
// has a fixture of every released format.
//
//go:embed migrations/*.sql
var migrations embed.FS

// migrate brings db to the current format. Meanwhile it keeps a transaction open
// on lock, in which lockQuery has run: that must make any other migration wait.
func migrate(ctx context.Context, dialect goose.Dialect, db, lock *sql.DB, lockQuery string) error {
	held, err := lock.BeginTx(ctx, nil)
	if err != nil {
		return err
	}
	defer func() { _ = held.Rollback() }() // if that fails, the connection closes and so unlocks
	if _, err := held.ExecContext(ctx, lockQuery); err != nil {
		return err
	}
	provider, err := checkFormat(ctx, dialect, db)
	if err != nil {
		return err
	}
	_, err = provider.Up(ctx)
	return err
}

// checkFormat refuses a database that a later release has migrated.
func checkFormat(ctx context.Context, dialect goose.Dialect, db *sql.DB) (*goose.Provider, error) {
	files, err := fs.Sub(migrations, "migrations")
	if err != nil {
		return nil, err
	}
	provider, err := goose.NewProvider(dialect, db, files)
	if err != nil {
		return nil, err
	}
	found, known, err := provider.GetVersions(ctx)
	if err == nil && found > known {
		err = fmt.Errorf("the database is in format %d, and this uttt knows formats up to %d: run a newer uttt, or restore an older backup", found, known)
	}
	return provider, err
}
