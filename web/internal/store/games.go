package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"time"

	"example.com/uttt/engine/game"
	"example.com/uttt/engine/variant"
)

var (
	// ErrNotFound reports an ID that no game has.
	ErrNotFound = errors.New("there is no such game: it may have been deleted")
	// ErrConflict reports a write that lost to another one.
	ErrConflict = errors.New("the game was changed meanwhile")
)

// A Game is a game with what the store knows about it.
type Game struct {
	game.Game
	ID string
	// Revision rises with every save, unlike Version, which players see.
	Revision int
	// Left marks the seats whose holders have deleted the game from their list.
	Left [2]bool
	// Rematch is the ID of the game that follows this one, if any.
	Rematch string
	Updated time.Time
}

const (
	columns = `variant, setup, moves, played, first_player, second_player, first_name, second_name,
		first_left, second_left, level, ending, offer, offer_by, answered, version, revision, rematch, updated_at`
	placeholders = `$2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13, $14, $15, $16, $17, $18, $19, $20, $21, $22`
)

// values are the ID, then columns, then the result and the turn.
func (g *Game) values() []any {
	first, second := g.Seats[0], g.Seats[1]
	return []any{
		g.ID, g.History.Variant().ID, g.History.Setup(), g.History.String(), g.Cursor,
		first.Player, second.Player, first.Name, second.Name, g.Left[0], g.Left[1],
		int(g.Level()), int(g.Ending), string(g.Offer.Kind), int(g.Offer.By), g.Answered,
		g.Version, g.Revision, g.Rematch, g.Updated.UnixMilli(),
		int(g.Outcome()), int(g.Position().Turn()),
	}
}

// scanGame reads a row of the ID and columns.
func scanGame(scan func(...any) error) (Game, error) {
	var (
		g                       Game
		variantID, setup, moves string
		computer                game.Seat
		updated                 int64
	)
	first, second := &g.Seats[0], &g.Seats[1]
	err := scan(&g.ID, &variantID, &setup, &moves, &g.Cursor,
		&first.Player, &second.Player, &first.Name, &second.Name, &g.Left[0], &g.Left[1],
		&computer.Level, &g.Ending, &g.Offer.Kind, &g.Offer.By, &g.Answered,
		&g.Version, &g.Revision, &g.Rematch, &updated)
	if err != nil {
		return Game{}, err
	}
	g.Updated = time.UnixMilli(updated)
	for side, seat := range g.Seats {
		if seat.Open() {
			g.Seats[side] = computer
		}
	}
	v, err := variant.Lookup(variantID)
	if err != nil {
		return Game{}, err
	}
	if g.History, err = game.Replay(v, setup, moves); err != nil {
		return Game{}, err
	}
	if g.Cursor < 0 || g.Cursor > g.History.Len() {
		return Game{}, fmt.Errorf("%d moves are marked as played, out of %d", g.Cursor, g.History.Len())
	}
	return g, nil
}

// Load returns the game with an ID, or [ErrNotFound].
func (s *Store) Load(ctx context.Context, id string) (Game, error) {
	g, err := scanGame(s.read.QueryRowContext(ctx, `SELECT id, `+columns+` FROM games WHERE id = $1`, id).Scan)
	switch {
	case errors.Is(err, sql.ErrNoRows):
		return Game{}, ErrNotFound
	case err != nil:
		return Game{}, fmt.Errorf("load a game: %w", err)
	}
	return g, nil
}

// Insert adds a game, or returns [ErrConflict] if its ID is taken.
func (s *Store) Insert(ctx context.Context, g Game) (Game, error) {
	g.Updated = time.Now()
	return g, s.changeOne(ctx, "add a game",
		`INSERT INTO games (id, `+columns+`, result, turn) VALUES ($1, `+placeholders+`) ON CONFLICT DO NOTHING`, g.values()...)
}

// Save replaces the revision that g was loaded at and returns the new one. If
// that revision is gone, it returns [ErrConflict].
func (s *Store) Save(ctx context.Context, g Game) (Game, error) {
	g.Revision++
	g.Updated = time.Now()
	return g, s.changeOne(ctx, "save a game",
		`UPDATE games SET (`+columns+`, result, turn) = (`+placeholders+`) WHERE id = $1 AND revision = $23`,
		append(g.values(), g.Revision-1)...)
}

// Delete removes the revision that g was loaded at, or returns [ErrConflict].
func (s *Store) Delete(ctx context.Context, g Game) error {
	return s.changeOne(ctx, "delete a game", `DELETE FROM games WHERE id = $1 AND revision = $2`, g.ID, g.Revision)
}

func (s *Store) changeOne(ctx context.Context, what, query string, args ...any) error {
	result, err := s.write.ExecContext(ctx, query, args...)
	if err != nil {
		return fmt.Errorf("%s: %w", what, err)
	}
	changed, err := result.RowsAffected()
	if err == nil && changed == 0 {
		return ErrConflict
	}
	return err
}
