package store

import (
	"cmp"
	"context"
	"database/sql/driver"
	"errors"
	"fmt"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/pressly/goose/v3"
	"github.com/pressly/goose/v3/lock"
)

const (
	postgresConnections = 16
	// migrationLock is "uttt" in ASCII. Every release uses it, so that old and new
	// nodes wait for each other.
	migrationLock = 1970566260
)

// OpenPostgres opens the PostgreSQL database at a URL, migrating it as needed.
// No error shows the password.
func OpenPostgres(ctx context.Context, url string) (*Store, error) {
	config, err := pgx.ParseConfig(url)
	if err != nil {
		// Not err itself: it quotes the URL, and cannot find the password in a malformed one.
		return nil, errors.New("the database URL is unreadable, or names a setting or file that is: " +
			"write it as postgres://user:password@host:5432/database, with signs in the password escaped (%40 for @)")
	}
	config.ConnectTimeout = cmp.Or(config.ConnectTimeout, patience)
	config.RuntimeParams["application_name"] = cmp.Or(config.RuntimeParams["application_name"], "uttt")
	locker, err := lock.NewPostgresSessionLocker(lock.WithLockID(migrationLock), lock.WithLockTimeout(1, 3600))
	if err != nil {
		return nil, err
	}
	db := openRetiring(config)
	shared := newPool(db, postgresConnections, postgresRolledBack)
	s := newStore(shared, shared)
	s.postgres = config
	if err := migrate(ctx, goose.DialectPostgres, db, goose.WithSessionLocker(locker)); err != nil {
		return nil, errors.Join(fmt.Errorf("open PostgreSQL: %w", err), s.Close())
	}
	return s, nil
}

// postgresRolledBack is true if the statement was refused or never sent. A fatal
// error ends the session, which can happen just after a commit.
func postgresRolledBack(err error) bool {
	if _, unsent := errors.AsType[*pgconn.ConnectError](err); unsent || errors.Is(err, driver.ErrBadConn) {
		return true
	}
	refusal, ok := errors.AsType[*pgconn.PgError](err)
	return ok && refusal.SeverityUnlocalized == "ERROR"
}

// Shared reports whether other nodes may use the database. Only then do
// [Store.Broadcast] and [Store.Listen] work.
func (s *Store) Shared() bool { return s.postgres != nil }

// MaxMessage is the longest message, in bytes, that [Store.Broadcast] takes.
const MaxMessage = 7999

// Broadcast sends a message to every node that is listening now, this one included.
func (s *Store) Broadcast(ctx context.Context, message string) error {
	_, err := s.write.exec(ctx, `SELECT pg_notify('uttt', $1)`, message)
	return err
}

// Listen calls ready once it listens, and then heard for each message in the
// order they were sent. It returns when ctx ends or the connection fails, and
// takes the given length of silence for a failure.
func (s *Store) Listen(ctx context.Context, silence time.Duration, ready func(), heard func(message string)) error {
	conn, err := pgx.ConnectConfig(ctx, s.postgres)
	if err != nil {
		return err
	}
	defer conn.Close(ctx)
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	watchdog := time.AfterFunc(silence, func() { cancel(fmt.Errorf("nothing was heard for %v", silence)) })
	defer watchdog.Stop()

	if _, err := conn.Exec(ctx, `LISTEN uttt`); err != nil {
		return err
	}
	ready()
	for {
		notification, err := conn.WaitForNotification(ctx)
		if err != nil {
			return cmp.Or(context.Cause(ctx), err)
		}
		watchdog.Reset(silence)
		heard(notification.Payload)
	}
}
