package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"runtime/debug"
)

// A Tx has the reads and writes of a [Store], inside one transaction. It serves
// one goroutine, until the function that was given it returns.
type Tx struct {
	queries
	afterCommit []func()
}

// AfterCommit has [Store.Transact] call f before it returns, if it has committed.
func (tx *Tx) AfterCommit(f func()) { tx.afterCommit = append(tx.afterCommit, f) }

// Transact calls use once. It commits what use wrote if that returns nil and no
// statement failed, and otherwise nothing; [ErrConflict] and [ErrNotFound] are
// not failures of a statement. Reads see the Tx's own writes but lock nothing, so
// it is a game's revision that keeps out a rival.
//
// With SQLite every other write waits for use, which may run on another
// goroutine. It must be quick, and write only through its Tx.
func (s *Store) Transact(ctx context.Context, use func(*Tx) error) error {
	var panicked any
	var tx Tx
	err := s.write.submit(ctx, &write{transaction: func(t *transaction) (err error) {
		defer func() {
			if cause := recover(); cause != nil {
				panicked, err = fmt.Sprintf("%v\n%s", cause, debug.Stack()), errors.New("panicked")
			}
		}()
		tx.queries = queries{t, t, s.now}
		return use(&tx)
	}})
	if panicked != nil {
		panic(panicked) // in the caller, now that the other writes are safe
	}
	if err != nil {
		return err
	}
	for _, f := range tx.afterCommit {
		f()
	}
	return nil
}

// A transaction runs statements under its own deadline, not their callers'.
type transaction struct {
	ctx  context.Context
	tx   *sql.Tx
	pool *pool
	// failed stops further statements: after a failure SQLite may have rolled
	// back, and would commit each by itself.
	failed error
	// unprepared are queries that the pool has yet to prepare, which takes a free connection.
	unprepared []string
}

// transact commits if use returns nil. It needs a turn.
func (p *pool) transact(ctx context.Context, use func(*transaction) error) error {
	tx, err := p.BeginTx(ctx, nil)
	if err != nil {
		return err
	}
	t := &transaction{ctx: ctx, tx: tx, pool: p}
	defer func() {
		for _, query := range t.unprepared {
			_, _ = p.prepare(ctx, query) // only to be quicker next time
		}
	}()
	if err := t.attempt(use); err != nil {
		_ = tx.Rollback() // fails if the database has rolled back by itself
		return err
	}
	return p.markDoubt(tx.Commit())
}

func (t *transaction) attempt(use func(*transaction) error) error {
	if err := use(t); err != nil {
		return err
	}
	return t.failed
}

// nested undoes what use wrote if it fails, and keeps the rest of the transaction.
// If that is lost too, t stays failed.
func (t *transaction) nested(use func(*transaction) error) error {
	_, err := t.exec(t.ctx, `SAVEPOINT nested`)
	if err != nil {
		return err
	}
	if err = t.attempt(use); err != nil {
		t.failed = nil
		if _, lost := t.exec(t.ctx, `ROLLBACK TO nested`); lost != nil {
			t.failed = fmt.Errorf("a write in the same commit failed: %s", err.Error())
		}
	}
	_, _ = t.exec(t.ctx, `RELEASE nested`) // a failure stays in t
	return err
}

func (t *transaction) query(_ context.Context, query string, use func(context.Context, *sql.Stmt) error) (err error) {
	if t.failed != nil {
		return t.failed
	}
	var statement *sql.Stmt
	if kept, ok := t.pool.statements.Load(query); ok {
		statement = t.tx.StmtContext(t.ctx, kept.(*sql.Stmt))
	} else {
		t.unprepared = append(t.unprepared, query)
		statement, err = t.tx.PrepareContext(t.ctx, query)
	}
	if err == nil {
		err = use(t.ctx, statement)
	}
	if !errors.Is(err, sql.ErrNoRows) {
		t.failed = err
	}
	return err
}

func (t *transaction) row(ctx context.Context, query string, args []any, into ...any) error {
	return t.query(ctx, query, scanRow(args, into))
}

func (t *transaction) rows(ctx context.Context, query string, args []any, read func(*sql.Rows) error) error {
	return t.query(ctx, query, scanRows(args, read))
}

func (t *transaction) exec(ctx context.Context, query string, args ...any) (changed int64, err error) {
	w := write{args: args}
	err = t.query(ctx, query, w.apply)
	return w.changed, err
}
