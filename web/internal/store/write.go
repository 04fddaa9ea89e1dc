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

// A write is one statement, or else a transaction.
type write struct {
	query       string
	args        []any
	transaction func(*transaction) error
	// changed and err are set before done is closed.
	changed int64
	err     error
	done    chan struct{}
}

func (p *pool) exec(ctx context.Context, query string, args ...any) (changed int64, err error) {
	w := &write{query: query, args: args}
	if err := p.submit(ctx, w); err != nil {
		return 0, err
	}
	return w.changed, nil
}

// submit commits a write. With SQLite, the writes that gathered during one sync
// of the disk share the next.
func (p *pool) submit(ctx context.Context, w *write) error {
	w.done = make(chan struct{})
	joined, err := p.await(ctx, p.joiners, w)
	if err != nil {
		return err
	}
	if !joined {
		p.commit(p.gather(w))
		p.endTurn()
	}
	<-w.done
	return w.err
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
	if lost := p.check(); lost != nil {
		err = lost
	} else if len(batch) > 1 {
		err = p.commitTogether(batch)
	}
	for _, w := range batch {
		if errors.Is(err, errSeparate) {
			w.err = p.commitAlone(w)
		} else if w.err == nil {
			w.err = err
		}
		close(w.done)
	}
}

func (p *pool) commitAlone(w *write) error {
	if w.transaction == nil {
		return p.run(w.query, func(ctx context.Context, statement *sql.Stmt) error {
			return p.markDoubt(w.apply(ctx, statement))
		})
	}
	ctx, cancel := context.WithTimeout(context.Background(), patience)
	defer cancel()
	return p.transact(ctx, w.transaction)
}

// commitTogether has no deadline of its own: SQLite's busy timeout bounds it.
// Lone statements go first, since they can be run again and a transaction cannot.
func (p *pool) commitTogether(batch []*write) error {
	return p.transact(context.Background(), func(t *transaction) error {
		for _, w := range batch {
			if w.transaction == nil && t.query(t.ctx, w.query, w.apply) != nil {
				return errSeparate
			}
		}
		for _, w := range batch {
			if w.transaction != nil {
				w.err = t.nested(w.transaction)
			}
		}
		return nil
	})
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
