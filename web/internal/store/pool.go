package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"sync"
	"time"
)

// ErrUncertain marks a failed write that may have been committed all the same,
// as when the connection broke before the database's reply.
var ErrUncertain = errors.New("the write may or may not have been committed")

// patience bounds the wait for a connection, and then the statement itself.
const patience = 5 * time.Second

// A pool runs short statements, each prepared once, in the order they arrive.
type pool struct {
	*sql.DB
	// turns holds a token for each connection in use. Left to itself, sql.DB
	// serves its waiters in random order, which lengthens the worst wait.
	turns      chan struct{}
	statements sync.Map // from a query to its *sql.Stmt
	// rolledBack reports whether a write's error proves that it changed nothing.
	rolledBack func(error) bool
}

func newPool(db *sql.DB, connections int, rolledBack func(error) bool) *pool {
	db.SetMaxOpenConns(connections)
	db.SetMaxIdleConns(connections)
	return &pool{DB: db, turns: make(chan struct{}, connections), rolledBack: rolledBack}
}

// run waits its turn and then calls use. ctx can end only the wait: cancelling a
// statement would cost its connection, and leave a write's outcome unknown.
func (p *pool) run(ctx context.Context, query string, use func(context.Context, *sql.Stmt) error) error {
	select {
	case p.turns <- struct{}{}:
		defer func() { <-p.turns }()
	case <-ctx.Done():
		return ctx.Err()
	case <-time.After(patience):
		return fmt.Errorf("no connection to the database came free in %v", patience)
	}
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), patience)
	defer cancel()
	statement, err := p.prepare(ctx, query)
	if err != nil {
		return err
	}
	return use(ctx, statement)
}

func (p *pool) prepare(ctx context.Context, query string) (*sql.Stmt, error) {
	if kept, ok := p.statements.Load(query); ok {
		return kept.(*sql.Stmt), nil
	}
	statement, err := p.PrepareContext(ctx, query)
	if err != nil {
		return nil, err
	}
	if kept, lost := p.statements.LoadOrStore(query, statement); lost {
		return kept.(*sql.Stmt), statement.Close()
	}
	return statement, nil
}

// exec runs a write and returns how many rows it changed.
func (p *pool) exec(ctx context.Context, query string, args ...any) (changed int64, err error) {
	err = p.run(ctx, query, func(ctx context.Context, statement *sql.Stmt) error {
		result, err := statement.ExecContext(ctx, args...)
		if err == nil {
			changed, err = result.RowsAffected()
		}
		if err != nil && !p.rolledBack(err) {
			return fmt.Errorf("%w: %w", ErrUncertain, err)
		}
		return err
	})
	return changed, err
}

// row scans the first row of a query, or returns [sql.ErrNoRows].
func (p *pool) row(ctx context.Context, query string, args []any, into ...any) error {
	return p.run(ctx, query, func(ctx context.Context, statement *sql.Stmt) error {
		return statement.QueryRowContext(ctx, args...).Scan(into...)
	})
}

// rows calls read for every row of a query.
func (p *pool) rows(ctx context.Context, query string, args []any, read func(*sql.Rows) error) error {
	return p.run(ctx, query, func(ctx context.Context, statement *sql.Stmt) error {
		rows, err := statement.QueryContext(ctx, args...)
		if err != nil {
			return err
		}
		defer rows.Close()
		for rows.Next() {
			if err := read(rows); err != nil {
				return err
			}
		}
		return rows.Err()
	})
}
