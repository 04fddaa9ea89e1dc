package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"time"

	"example.com/uttt/engine/game"
	"example.com/uttt/web/internal/refusal"
)

var (
	// ErrNotFound reports an ID that no game has.
	ErrNotFound = refusal.NoGame
	// ErrConflict reports a write that lost to another one.
	ErrConflict = errors.New("the game was changed meanwhile")
)

// A Game is a game with what the store knows about it.
type Game struct {
	game.Game
	ID string
	// Revision rises with every save, unlike Version, which players see.
	Revision int
	// Left marks the seats whose holders do not have the game on their list, as once they delete it.
	Left [2]bool
	// Rematch is the ID of the game that follows this one, if any.
	Rematch string
	// Previous is the ID of the game that this is the rematch of, if any.
	Previous string
	// Ratings are those of the seats' holders.
	Ratings [2]SeatRating
	// Assisted is set once Undo, Hint or a set-up start has been used, and in
	// games from before that was recorded.
	Assisted bool
	// LastActs are fingerprints of each seat's last post, by which a repeat is known.
	LastActs [2]string
	// Created is set by Insert, and Updated by every write.
	Created, Updated time.Time

	// stored is what the database holds for this revision.
	stored settled
}

// A SeatRating is a player's rating as a game began. The zero SeatRating is none.
type SeatRating struct {
	Value       int
	Provisional bool
	// Change is what the result did to it.
	Change int
}

var (
	selectGames = `SELECT ` + allColumns.names() + ` FROM games `
	loadGame    = selectGames + `WHERE id = $1`
	insertGame  = `INSERT INTO games (` + allColumns.names() + `) VALUES (` + allColumns.parameters(1) + `) ON CONFLICT DO NOTHING`
	updatePlain = plainColumns.update()
	updateTimed = timedColumns.update()
	updateAll   = allColumns.update()
)

// Load returns the game with an ID, or [ErrNotFound].
func (q queries) Load(ctx context.Context, id string) (g Game, err error) {
	var r record
	if err = q.reader.row(ctx, loadGame, []any{id}, allColumns.pointers(&r)...); err == nil {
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
func (q queries) Insert(ctx context.Context, g Game) (Game, error) {
	g.Created = q.now()
	g.Updated = g.Created
	r := newRecord(g)
	return r.Game, q.alterOne(ctx, ErrConflict, insertGame, allColumns.values(r)...)
}

// Save replaces the revision that g was loaded at and returns the new one. If
// that revision is gone, it returns [ErrConflict].
func (q queries) Save(ctx context.Context, g Game) (Game, error) {
	g.Revision++
	g.Updated = q.now()
	r := newRecord(g)
	query, changed := updatePlain, plainColumns
	if r.stored != g.stored {
		query, changed = updateAll, allColumns
	} else if g.Terms.Clock.Timed() {
		query, changed = updateTimed, timedColumns
	}
	if err := q.alterOne(ctx, ErrConflict, query, changed.values(r)...); err != nil {
		return r.Game, fmt.Errorf("save a game: %w", err)
	}
	return r.Game, nil
}

// Delete removes the revision that g was loaded at, or returns [ErrConflict].
func (q queries) Delete(ctx context.Context, g Game) error {
	return q.alterOne(ctx, ErrConflict, `DELETE FROM games WHERE id = $1 AND revision = $2`, g.ID, g.Revision)
}

// selectAll returns the games that a query on selectGames finds.
func (q queries) selectAll(ctx context.Context, query string, args ...any) ([]Game, error) {
	records, err := findAll(ctx, q, allColumns.pointers, query, args...)
	games := make([]Game, len(records))
	for i := range records {
		if games[i], err = records[i].replay(); err != nil {
			return nil, fmt.Errorf("list games: %w", err)
		}
	}
	return games, err
}
