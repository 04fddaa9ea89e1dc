package store

import (
	"context"
	"database/sql"
	"fmt"
	"sync"
	"time"
)

// patience bounds the wait for a connection, and then the statement itself.
const patience = 5 * time.Second

// A pool runs short statements, each prepared once, in the order they arrive.
type pool struct {
	*sql.DB
	// turns holds a token for each connection in use. Left to itself, sql.DB
	// serves its waiters in random order, which lengthens the worst wait.
	turns      chan struct{}
	statements sync.Map // from a query to its *sql.Stmt
	// joiners, unless nil, hands waiting writes to whoever has the turn, so that
	// they share one commit.
	joiners chan *write
	// check returns the reason, if any, that nothing written now would last.
	check func() error
	// rolledBack reports whether a write's error proves that it changed nothing.
	rolledBack func(error) bool
}

func newPool(db *sql.DB, connections int, rolledBack func(error) bool) *pool {
	db.SetMaxOpenConns(connections)
	db.SetMaxIdleConns(connections)
	return &pool{DB: db, turns: make(chan struct{}, connections), check: func() error { return nil }, rolledBack: rolledBack}
}

// await takes a turn, or else hands w to joiners. Only this wait ends with ctx:
// cancelling a statement would cost its connection, and leave a write in doubt.
func (p *pool) await(ctx context.Context, joiners chan<- *write, w *write) (joined bool, err error) {
	select {
	case p.turns <- struct{}{}:
		return false, nil
	case joiners <- w:
		return true, nil
	case <-ctx.Done():
		return false, ctx.Err()
	case <-time.After(patience):
		return false, fmt.Errorf("no connection to the database came free in %v", patience)
	}
}

func (p *pool) endTurn() { <-p.turns }

func (p *pool) query(ctx context.Context, query string, use func(context.Context, *sql.Stmt) error) error {
	if _, err := p.await(ctx, nil, nil); err != nil {
		return err
	}
	defer p.endTurn()
	return p.run(query, use)
}

// run needs a turn.
func (p *pool) run(query string, use func(context.Context, *sql.Stmt) error) error {
	ctx, cancel := context.WithTimeout(context.Background(), patience)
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

func (p *pool) row(ctx context.Context, query string, args []any, into ...any) error {
	return p.query(ctx, query, scanRow(args, into))
}

func (p *pool) rows(ctx context.Context, query string, args []any, read func(*sql.Rows) error) error {
	return p.query(ctx, query, scanRows(args, read))
}

func scanRow(args, into []any) func(context.Context, *sql.Stmt) error {
	return func(ctx context.Context, statement *sql.Stmt) error {
		return statement.QueryRowContext(ctx, args...).Scan(into...)
	}
}

func scanRows(args []any, read func(*sql.Rows) error) func(context.Context, *sql.Stmt) error {
	return func(ctx context.Context, statement *sql.Stmt) error {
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
	}
}
