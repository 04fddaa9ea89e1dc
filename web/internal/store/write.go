package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"runtime"
)

// ErrUncertain marks a failed write that may have been committed all the same,
// as when the connection broke before the database's reply.
var ErrUncertain = errors.New("the write may or may not have been committed")

// largestBatch bounds how many writes share a commit, and so how long the first waits.
const largestBatch = 64

type write struct {
	query string
	args  []any
	// changed and err are set before done is closed.
	changed int64
	err     error
	done    chan struct{}
}

// exec commits a statement and returns how many rows it changed. With SQLite, the
// writes that gathered during one sync of the disk share the next.
func (p *pool) exec(ctx context.Context, query string, args ...any) (changed int64, err error) {
	w := &write{query: query, args: args, done: make(chan struct{})}
	joined, err := p.await(ctx, p.joiners, w)
	if err != nil {
		return 0, err
	}
	if !joined {
		p.commit(p.gather(w))
		p.endTurn()
	}
	<-w.done
	if w.err != nil {
		return 0, w.err
	}
	return w.changed, nil
}

func (p *pool) gather(first *write) []*write {
	batch := []*write{first}
	if p.joiners == nil {
		return batch
	}
	runtime.Gosched() // when the CPU is what is short, the others are not here yet
	for len(batch) < largestBatch {
		select {
		case w := <-p.joiners:
			batch = append(batch, w)
		default:
			return batch
		}
	}
	return batch
}

// errSeparate says that a batch was rolled back because of one of its writes.
var errSeparate = errors.New("the writes must be tried separately")

func (p *pool) commit(batch []*write) {
	err := errSeparate
	if len(batch) > 1 {
		err = p.commitTogether(batch)
	}
	for _, w := range batch {
		if w.err = err; errors.Is(err, errSeparate) {
			w.err = p.run(w.query, func(ctx context.Context, statement *sql.Stmt) error {
				return p.markDoubt(w.apply(ctx, statement))
			})
		}
		close(w.done)
	}
}

// commitTogether has no deadline of its own: SQLite's busy timeout bounds it.
func (p *pool) commitTogether(batch []*write) (err error) {
	ctx := context.Background()
	statements := make([]*sql.Stmt, len(batch))
	for i, w := range batch { // now, since the transaction takes the only connection
		if statements[i], err = p.prepare(ctx, w.query); err != nil {
			return errSeparate
		}
	}
	tx, err := p.BeginTx(ctx, nil)
	if err != nil {
		return err
	}
	for i, w := range batch {
		if w.apply(ctx, tx.StmtContext(ctx, statements[i])) != nil {
			_ = tx.Rollback() // fails if SQLite has rolled back by itself
			return errSeparate
		}
	}
	return p.markDoubt(tx.Commit())
}

func (w *write) apply(ctx context.Context, statement *sql.Stmt) error {
	result, err := statement.ExecContext(ctx, w.args...)
	if err == nil {
		w.changed, err = result.RowsAffected()
	}
	return err
}

func (p *pool) markDoubt(err error) error {
	if err != nil && !p.rolledBack(err) {
		return fmt.Errorf("%w: %w", ErrUncertain, err)
	}
	return err
}
