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

// migrate brings db to the current format, and refuses a later one.
func migrate(ctx context.Context, dialect goose.Dialect, db *sql.DB, options ...goose.ProviderOption) error {
	files, err := fs.Sub(migrations, "migrations")
	if err != nil {
		return err
	}
	provider, err := goose.NewProvider(dialect, db, files, options...)
	if err != nil {
		return err
	}
	found, known, err := provider.GetVersions(ctx)
	if err != nil {
		return err
	}
	if found > known {
		return fmt.Errorf("the database is in format %d, and this uttt knows formats up to %d: run a newer uttt, or restore an older backup", found, known)
	}
	_, err = provider.Up(ctx)
	return err
}
