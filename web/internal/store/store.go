// Package store keeps games in SQLite or PostgreSQL, with the same SQL for both.
package store

import (
	"context"
	"crypto/rand"
	"database/sql"
	"errors"
	"time"

	"github.com/gofrs/flock"
	"github.com/jackc/pgx/v5"
	"golang.org/x/sync/singleflight"
)

// A Store is safe for concurrent use. A write that has returned nil is on disk,
// and one that has failed changed nothing unless its error is [ErrUncertain].
type Store struct {
	queries
	// Now gives every time that is stored. Replace it only before the first write.
	Now func() time.Time

	// SQLite has one writer at a time, and queueing for a single connection is
	// fairer than polling its lock. With PostgreSQL the two are the same pool.
	read, write *pool
	// postgres is nil with SQLite.
	postgres *pgx.ConnConfig
	// claim is the lock of [Claim], or nil.
	claim *flock.Flock
	pings singleflight.Group
}

// queries are the methods that a Store and a [Tx] share.
type queries struct {
	reader, writer executor
	now            func() time.Time
}

// An executor is a pool or a transaction.
type executor interface {
	// row scans the first row of a query, or returns [sql.ErrNoRows].
	row(ctx context.Context, query string, args []any, into ...any) error
	// rows calls read for every row of a query.
	rows(ctx context.Context, query string, args []any, read func(*sql.Rows) error) error
	// exec returns how many rows a statement changed.
	exec(ctx context.Context, query string, args ...any) (changed int64, err error)
}

func newStore(read, write *pool) *Store {
	s := &Store{Now: time.Now, read: read, write: write}
	s.queries = queries{read, write, func() time.Time { return s.Now() }}
	return s
}

// Close waits for running queries and closes the database.
func (s *Store) Close() error {
	err := errors.Join(s.read.Close(), s.write.Close())
	if s.claim != nil {
		err = errors.Join(err, s.claim.Close())
	}
	return err
}

// Ping reports whether a move could be saved now. Only a real write shows a full
// disk or a read-only session, so it makes one, shared by those who ask meanwhile.
func (s *Store) Ping(ctx context.Context) error {
	_, err, _ := s.pings.Do("", func() (any, error) {
		return nil, s.SetSecret(context.WithoutCancel(ctx), "ping", rand.Text())
	})
	return err
}
