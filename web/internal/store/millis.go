package store

import (
	"database/sql"
	"database/sql/driver"
	"time"
)

// millis ties a time to a column of Unix milliseconds, in which 0 is the zero time. It
// serves both to scan a row and to write one.
type millis struct{ *time.Time }

func (m millis) Value() (driver.Value, error) { return toMillis(*m.Time), nil }

func (m millis) Scan(column any) error {
	var n sql.NullInt64
	err := n.Scan(column)
	*m.Time = fromMillis(n.Int64)
	return err
}

// MarshalJSON gives null for what has never happened.
func (m millis) MarshalJSON() ([]byte, error) {
	if m.IsZero() {
		return []byte("null"), nil
	}
	return m.Time.MarshalJSON()
}
