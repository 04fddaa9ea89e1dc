package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"strings"

	"github.com/jackc/pgx/v5"
	"github.com/pressly/goose/v3"
)

// Copy copies every table of the SQLite database in dir to a PostgreSQL database
// that has no games, all or nothing, and returns the number of games. It brings
// both to the current format first.
func Copy(ctx context.Context, dir, url string) (games int64, err error) {
	from, err := OpenExisting(ctx, dir)
	if err != nil {
		return 0, err
	}
	defer from.Close()
	to, err := OpenPostgres(ctx, url)
	if err != nil {
		return 0, err
	}
	defer to.Close()

	source, err := from.read.BeginTx(ctx, &sql.TxOptions{ReadOnly: true})
	if err != nil {
		return 0, err
	}
	defer func() { _ = source.Rollback() }() // it has only read
	conn, err := pgx.ConnectConfig(ctx, to.postgres)
	if err != nil {
		return 0, err
	}
	defer conn.Close(ctx)
	err = pgx.BeginFunc(ctx, conn, func(target pgx.Tx) error {
		games, err = copyTables(ctx, source, target)
		return err
	})
	return games, err
}

func copyTables(ctx context.Context, source *sql.Tx, target pgx.Tx) (games int64, err error) {
	names, err := tables(ctx, source)
	if err != nil {
		return 0, err
	}
	all := strings.Join(names, ", ")
	if _, err := target.Exec(ctx, `LOCK TABLE `+all); err != nil {
		return 0, err
	}
	var used bool
	if err := target.QueryRow(ctx, `SELECT EXISTS (SELECT FROM games)`).Scan(&used); err != nil {
		return 0, err
	}
	if used {
		return 0, errors.New("the PostgreSQL database already has games, so nothing was copied: copy to an empty one")
	}
	// A node that was started on trial has left a cookie key of its own.
	if _, err := target.Exec(ctx, `TRUNCATE `+all); err != nil {
		return 0, err
	}
	for _, name := range names {
		if err := copyTable(ctx, source, target, name); err != nil {
			return 0, fmt.Errorf("copy the table %s: %w", name, err)
		}
	}
	if _, err := target.Exec(ctx, `ANALYZE `+all); err != nil {
		return 0, err
	}
	err = target.QueryRow(ctx, `SELECT count(*) FROM games`).Scan(&games)
	return games, err
}

// tables lists our tables in the order they were made, which puts each after
// those it refers to.
func tables(ctx context.Context, sqlite *sql.Tx) ([]string, error) {
	var names string
	err := sqlite.QueryRowContext(ctx, `SELECT group_concat(name, ' ' ORDER BY rowid) FROM sqlite_schema
		WHERE type = 'table' AND name NOT LIKE 'sqlite%' AND name <> $1`, goose.DefaultTablename).Scan(&names)
	return strings.Fields(names), err
}

func copyTable(ctx context.Context, source *sql.Tx, target pgx.Tx, name string) error {
	rows, err := source.QueryContext(ctx, `SELECT * FROM `+name)
	if err != nil {
		return err
	}
	defer rows.Close()
	types, err := rows.ColumnTypes()
	if err != nil {
		return err
	}
	names, values, into := make([]string, len(types)), make([]any, len(types)), make([]any, len(types))
	for i, column := range types {
		names[i], into[i] = column.Name(), &values[i]
		if column.DatabaseTypeName() == "BOOLEAN" { // SQLite gives 0 or 1
			values[i] = new(sql.NullBool)
			into[i] = values[i]
		}
	}
	_, err = target.CopyFrom(ctx, pgx.Identifier{name}, names, pgx.CopyFromFunc(func() ([]any, error) {
		if !rows.Next() {
			return nil, rows.Err()
		}
		return values, rows.Scan(into...)
	}))
	return err
}
