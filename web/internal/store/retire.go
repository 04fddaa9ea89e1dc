package store

import (
	"context"
	"database/sql"
	"database/sql/driver"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/stdlib"
)

const (
	// longestLife lets every node follow a change of server or of settings.
	longestLife = time.Minute
	// Behind a pooler, another node may be waiting for a connection that this one holds.
	// So an idle one, and any beyond steadyConnections, is given up well within patience.
	shortLife         = 3 * time.Second
	steadyConnections = 4
	// readOnlyLife is short, since a session stays read-only after its cause has gone.
	readOnlyLife = time.Second
)

// openRetiring returns connections to PostgreSQL that are not kept for good.
func openRetiring(config *pgx.ConnConfig) (db *sql.DB) {
	stamp := func(_ context.Context, conn *pgx.Conn) error {
		conn.PgConn().CustomData()["opened"] = time.Now()
		return nil
	}
	beforeReuse := func(_ context.Context, conn *pgx.Conn) error {
		session := conn.PgConn()
		age := time.Since(session.CustomData()["opened"].(time.Time))
		readOnly := session.ParameterStatus("default_transaction_read_only") == "on" || session.ParameterStatus("in_hot_standby") == "on"
		if readOnly && age > readOnlyLife || age > shortLife && db.Stats().OpenConnections > steadyConnections {
			return driver.ErrBadConn // on which database/sql takes another
		}
		return nil
	}
	db = stdlib.OpenDB(*config, stdlib.OptionAfterConnect(stamp), stdlib.OptionResetSession(beforeReuse))
	db.SetConnMaxLifetime(longestLife)
	db.SetConnMaxIdleTime(shortLife)
	return db
}
