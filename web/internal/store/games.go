package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"time"

	"example.com/uttt/engine"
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

	// stored is what the database holds for this revision.
	stored indexed
}

// indexed are the columns that are in an index. A save leaves them out if it can,
// since SQLite rewrites an index whenever one of its columns is assigned.
type indexed struct {
	players [2]string
	variant string
	level   engine.Level
	result  engine.Outcome
}

func (g *Game) indexed() indexed {
	return indexed{[2]string{g.Seats[0].Player, g.Seats[1].Player}, g.History.Variant().ID, g.Level(), g.Outcome()}
}

const (
	plainColumns = `revision, setup, moves, played, turn, first_name, second_name, first_left, second_left,
		ending, offer, offer_by, answered, version, rematch, updated_at`
	plainValues = `$2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13, $14, $15, $16, $17`
	plainCount  = 17 // with the ID

	columns   = plainColumns + `, first_player, second_player, variant, level, result`
	allValues = plainValues + `, $18, $19, $20, $21, $22`
)

// values are the ID and then columns.
func (g *Game) values() []any {
	first, second := g.Seats[0], g.Seats[1]
	return []any{
		g.ID, g.Revision, g.History.Setup(), g.History.String(), g.Cursor, int(g.Position().Turn()),
		first.Name, second.Name, g.Left[0], g.Left[1],
		int(g.Ending), string(g.Offer.Kind), int(g.Offer.By), g.Answered, g.Version, g.Rematch, g.Updated.UnixMilli(),
		first.Player, second.Player, g.History.Variant().ID, int(g.Level()), int(g.Outcome()),
	}
}

// A record is a game as it is read, before its moves are replayed.
type record struct {
	Game
	setup, moves string
	turn         engine.Side
	updated      int64
}

// fields receive the ID and then columns.
func (r *record) fields() []any {
	return []any{
		&r.ID, &r.Revision, &r.setup, &r.moves, &r.Cursor, &r.turn,
		&r.Seats[0].Name, &r.Seats[1].Name, &r.Left[0], &r.Left[1],
		&r.Ending, &r.Offer.Kind, &r.Offer.By, &r.Answered, &r.Version, &r.Rematch, &r.updated,
		&r.stored.players[0], &r.stored.players[1], &r.stored.variant, &r.stored.level, &r.stored.result,
	}
}

func (r *record) replay() (Game, error) {
	g := r.Game
	g.Updated = time.UnixMilli(r.updated)
	for side, player := range g.stored.players {
		if g.Seats[side].Player = player; player == "" {
			g.Seats[side].Level = g.stored.level
		}
	}
	v, err := variant.Lookup(g.stored.variant)
	if err != nil {
		return Game{}, err
	}
	if g.History, err = game.Replay(v, r.setup, r.moves); err != nil {
		return Game{}, err
	}
	if g.Cursor < 0 || g.Cursor > g.History.Len() {
		return Game{}, fmt.Errorf("%d moves are marked as played, out of %d", g.Cursor, g.History.Len())
	}
	return g, nil
}

// Load returns the game with an ID, or [ErrNotFound].
func (s *Store) Load(ctx context.Context, id string) (g Game, err error) {
	var r record
	if err = s.read.row(ctx, `SELECT id, `+columns+` FROM games WHERE id = $1`, []any{id}, r.fields()...); err == nil {
		g, err = r.replay()
	}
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
	g.Updated, g.stored = time.Now(), g.indexed()
	return g, s.changeOne(ctx, "add a game",
		`INSERT INTO games (id, `+columns+`) VALUES ($1, `+allValues+`) ON CONFLICT DO NOTHING`, g.values()...)
}

// Save replaces the revision that g was loaded at and returns the new one. If
// that revision is gone, it returns [ErrConflict].
func (s *Store) Save(ctx context.Context, g Game) (Game, error) {
	const unchanged = `) WHERE id = $1 AND revision + 1 = $2`
	g.Revision++
	g.Updated = time.Now()
	if g.stored == g.indexed() {
		return g, s.changeOne(ctx, "save a game", `UPDATE games SET (`+plainColumns+`) = (`+plainValues+unchanged, g.values()[:plainCount]...)
	}
	g.stored = g.indexed()
	return g, s.changeOne(ctx, "save a game", `UPDATE games SET (`+columns+`) = (`+allValues+unchanged, g.values()...)
}

// Delete removes the revision that g was loaded at, or returns [ErrConflict].
func (s *Store) Delete(ctx context.Context, g Game) error {
	return s.changeOne(ctx, "delete a game", `DELETE FROM games WHERE id = $1 AND revision = $2`, g.ID, g.Revision)
}

func (s *Store) changeOne(ctx context.Context, what, query string, args ...any) error {
	changed, err := s.write.exec(ctx, query, args...)
	switch {
	case err != nil:
		return fmt.Errorf("%s: %w", what, err)
	case changed == 0:
		return ErrConflict
	}
	return nil
}
