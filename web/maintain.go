package web

import (
	"context"
	"errors"
	"fmt"

	"example.com/uttt/web/internal/store"
)

// Backup copies the SQLite database to a new file, while a server uses it or not.
func Backup(ctx context.Context, config Config, file string) error {
	dir, err := config.sqliteDir("pg_dump")
	if err != nil {
		return err
	}
	if err := store.Backup(ctx, dir, file); err != nil {
		return err
	}
	fmt.Fprintf(config.Output, "Backed up %s to %s\n", dir, file)
	return nil
}

// Restore makes a backup the database of a data directory that has none.
func Restore(ctx context.Context, config Config, file string) error {
	dir, err := config.sqliteDir("pg_restore")
	if err != nil {
		return err
	}
	if err := store.Restore(ctx, dir, file); err != nil {
		return err
	}
	fmt.Fprintf(config.Output, "Restored %s to %s\n", file, dir)
	return nil
}

func (c Config) sqliteDir(postgresTool string) (string, error) {
	if c.DatabaseURL != "" {
		return "", fmt.Errorf("this command is for SQLite, but --database-url is set: use %s for PostgreSQL", postgresTool)
	}
	return c.dataDir()
}

// Copy copies the SQLite database to a PostgreSQL database that has no games.
func Copy(ctx context.Context, config Config) error {
	if config.DatabaseURL == "" {
		return errors.New("name the PostgreSQL database to copy to with --database-url")
	}
	if err := config.validate(); err != nil {
		return err
	}
	dir, err := config.dataDir()
	if err != nil {
		return err
	}
	games, err := store.Copy(ctx, dir, config.DatabaseURL)
	if err != nil {
		return err
	}
	fmt.Fprintf(config.Output, "Copied %s to PostgreSQL. Games: %d\n", dir, games)
	return nil
}
