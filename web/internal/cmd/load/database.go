package main

import (
	"context"
	"database/sql"
	"net/url"
	"os"
	"path/filepath"

	_ "github.com/jackc/pgx/v5/stdlib" // registers the driver
	_ "modernc.org/sqlite"             // registers the driver

	"example.com/uttt/web/internal/store"
)

// A database is a SQLite directory or a PostgreSQL URL.
type database struct{ dir, url string }

func (b *bench) newDatabase() (d database, err error) {
	if b.postgres {
		d.url, err = b.cluster.NewDatabase()
	} else {
		d.dir, err = os.MkdirTemp(b.data, "")
	}
	return d, err
}

func (d database) flags() []string { return []string{"--data", d.dir, "--database-url", d.url} }

// openStore opens the database beside the nodes.
func (d database) openStore(ctx context.Context) (*store.Store, error) {
	if d.url != "" {
		return store.OpenPostgres(ctx, d.url)
	}
	return store.Open(ctx, d.dir)
}

// open connects as the server's writers do, and so with the same durability.
func (d database) open() (*sql.DB, error) {
	driver, source, connections := "pgx", d.url, 16
	if d.url == "" {
		settings := url.Values{"_pragma": {"busy_timeout(4000)", "journal_mode(WAL)", "synchronous(FULL)"}}
		driver, source, connections = "sqlite", filepath.Join(d.dir, "uttt.db")+"?"+settings.Encode(), 1
	}
	db, err := sql.Open(driver, source)
	if err != nil {
		return nil, err
	}
	db.SetMaxOpenConns(connections)
	db.SetMaxIdleConns(connections)
	return db, nil
}
