package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"strings"
)

// The ways to run a statement. A failure starts with the statement, which says what was being done.

func failed(statement string, err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("%.40s: %w", strings.Join(strings.Fields(statement), " "), err)
}

// findOne scans the first row of a query, or returns missing, which may be nil.
func (q queries) findOne(ctx context.Context, missing error, query string, args []any, into ...any) error {
	err := q.reader.row(ctx, query, args, into...)
	if errors.Is(err, sql.ErrNoRows) {
		return missing
	}
	return failed(query, err)
}

// findValue returns the result of a query for one value, or zero if it finds no row.
func findValue[T any](ctx context.Context, q queries, query string, args ...any) (value T, err error) {
	err = q.findOne(ctx, nil, query, args, &value)
	return value, err
}

// findAll scans every row of a query into the fields of a T.
func findAll[T any](ctx context.Context, q queries, fields func(*T) []any, query string, args ...any) (found []T, err error) {
	err = q.reader.rows(ctx, query, args, func(rows *sql.Rows) error {
		found = append(found, *new(T))
		return rows.Scan(fields(&found[len(found)-1])...)
	})
	if err != nil {
		return nil, failed(query, err)
	}
	return found, nil
}

// only is the fields of a row with one column.
func only[T any](value *T) []any { return []any{value} }

func (q queries) findTexts(ctx context.Context, query string, args ...any) ([]string, error) {
	return findAll(ctx, q, only[string], query, args...)
}

// alter runs a statement that may change any number of rows.
func (q queries) alter(ctx context.Context, statement string, args ...any) error {
	return q.alterOne(ctx, nil, statement, args...)
}

// alterOne runs a statement, and returns missing if it changed nothing.
func (q queries) alterOne(ctx context.Context, missing error, statement string, args ...any) error {
	changed, err := q.writer.exec(ctx, statement, args...)
	if err == nil && changed == 0 {
		return missing
	}
	return failed(statement, err)
}

// alterEach runs statements that take the same arguments, until one fails.
func (q queries) alterEach(ctx context.Context, statements []string, args ...any) error {
	for _, statement := range statements {
		if err := q.alter(ctx, statement, args...); err != nil {
			return err
		}
	}
	return nil
}
