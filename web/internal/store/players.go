package store

import (
	"context"
	"crypto/rand"
	"database/sql"
	"fmt"
	"strings"
	"time"

	"example.com/uttt/engine/game"
	"example.com/uttt/web/internal/name"
)

// What is done to all that a player has.

func (tx *Tx) alterHoldings(ctx context.Context, statements func(holding) []string, args ...any) error {
	for _, h := range holdings {
		if err := tx.alterEach(ctx, statements(h), args...); err != nil {
			return err
		}
	}
	return nil
}

func (tx *Tx) eraseHoldings(ctx context.Context, player string) error {
	return tx.alterHoldings(ctx, func(h holding) []string { return h.erase }, player)
}

// Merge gives all that a guest has to the holder of a seat.
func (tx *Tx) Merge(ctx context.Context, guest string, to game.Seat) error {
	if err := tx.mergeSeats(ctx, guest, to); err != nil {
		return err
	}
	if err := tx.alterHoldings(ctx, func(h holding) []string { return h.merge }, guest, to.Player); err != nil {
		return err
	}
	if err := tx.eraseHoldings(ctx, guest); err != nil {
		return err
	}
	return tx.mergeSeats(ctx, guest, to) // again, for a game that another node has just paired
}

// Rename changes an account's name wherever it stands, or returns [ErrNameTaken]. A name
// with the mark of a bot makes it one.
func (tx *Tx) Rename(ctx context.Context, player, username string) error {
	if err := tx.alterEach(ctx, renameSeats, player, username); err != nil {
		return err
	}
	err := tx.alterOne(ctx, ErrNameTaken, `UPDATE accounts SET username = $2, folded = $3, skeleton = $4, bot = $5 WHERE player = $1
		AND NOT EXISTS (SELECT 1 FROM accounts WHERE player <> $1 AND (folded = $3 OR skeleton = $4))`,
		player, username, name.Fold(username), name.Skeleton(username), name.IsBot(username))
	if err != nil {
		return err
	}
	return tx.alterHoldings(ctx, func(h holding) []string { return h.rename }, player, username)
}

// Erase removes a player. Opponents keep their games, against an ID that is nobody's.
func (tx *Tx) Erase(ctx context.Context, player string) error {
	nobody := rand.Text()
	if err := tx.eraseHoldings(ctx, player); err != nil {
		return err
	}
	if err := tx.alterEach(ctx, deleteOwnGames, player); err != nil {
		return err
	}
	if err := tx.alterEach(ctx, vacateSeats, player, nobody); err != nil {
		return err
	}
	return tx.alterHoldings(ctx, func(h holding) []string { return h.disown }, player, nobody)
}

// Export returns a player's rows by table, apart from games. A row's values are by column.
func (q queries) Export(ctx context.Context, player string) (map[string][]map[string]any, error) {
	tables := map[string][]map[string]any{}
	for _, h := range holdings {
		if h.export == "" {
			continue
		}
		tables[h.table] = []map[string]any{}
		err := q.reader.rows(ctx, h.export, []any{player}, func(rows *sql.Rows) error {
			row, err := exportRow(rows)
			tables[h.table] = append(tables[h.table], row)
			return err
		})
		if err != nil {
			return nil, fmt.Errorf("export %s: %w", h.table, err)
		}
	}
	return tables, nil
}

// exportRow gives times as times, and SQLite's booleans as booleans.
func exportRow(rows *sql.Rows) (map[string]any, error) {
	columns, err := rows.ColumnTypes()
	if err != nil {
		return nil, err
	}
	row, into := map[string]any{}, make([]any, len(columns))
	for i, column := range columns {
		switch {
		case strings.HasSuffix(column.Name(), "_at"):
			into[i] = millis{new(time.Time)}
		case column.DatabaseTypeName() == "BOOLEAN":
			into[i] = new(bool)
		default:
			into[i] = new(any)
		}
		row[column.Name()] = into[i]
	}
	return row, rows.Scan(into...)
}
