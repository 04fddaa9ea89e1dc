package store

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"example.com/uttt/engine"
)

// An Opening is the first moves of a finished game, from its variant's start.
type Opening struct {
	Variant, Moves string
	Result         engine.Outcome
}

// A Branch is a move from a position. The store takes both as opaque.
type Branch struct {
	Position int64
	Move     string
}

// A Tally counts the results of games.
type Tally struct{ FirstWins, Draws, SecondWins int }

// Games counts all of them.
func (t Tally) Games() int { return t.FirstWins + t.Draws + t.SecondWins }

// Plus returns the tally with n more of a result.
func (t Tally) Plus(result engine.Outcome, n int) Tally {
	switch result {
	case engine.FirstWins:
		t.FirstWins += n
	case engine.SecondWins:
		t.SecondWins += n
	case engine.Draw:
		t.Draws += n
	}
	return t
}

// CountOpening adds a game's result to each of its branches, unless it has been already.
func (tx *Tx) CountOpening(ctx context.Context, game string, o Opening, branches []Branch) error {
	added, err := tx.writer.exec(ctx, `INSERT INTO counted_openings (id, game, variant, moves, result)
		VALUES ($1, $1, $2, $3, $4) ON CONFLICT DO NOTHING`, game, o.Variant, o.Moves, int(o.Result))
	if err == nil && added > 0 {
		err = tx.addToBranches(ctx, branches, Tally{}.Plus(o.Result, 1))
	}
	if err != nil {
		return fmt.Errorf("count an opening: %w", err)
	}
	return nil
}

// addToBranches adds a tally to each branch once, in one statement. Everyone locks
// branches in the same order, so that no two transactions wait for each other.
func (tx *Tx) addToBranches(ctx context.Context, branches []Branch, t Tally) error {
	var rows []string
	args := []any{t.FirstWins, t.Draws, t.SecondWins}
	for _, b := range slices.Compact(slices.SortedFunc(slices.Values(branches), func(a, b Branch) int {
		return cmp.Or(cmp.Compare(a.Position, b.Position), cmp.Compare(a.Move, b.Move))
	})) {
		args = append(args, b.Position, b.Move)
		rows = append(rows, fmt.Sprintf("($1, $2, $3, $%d, $%d)", len(args)-1, len(args)))
	}
	return tx.alter(ctx, `INSERT INTO opening_moves AS old (first_wins, draws, second_wins, position, move) VALUES `+strings.Join(rows, ", ")+`
		ON CONFLICT (position, move) DO UPDATE SET first_wins = old.first_wins + $1, draws = old.draws + $2, second_wins = old.second_wins + $3`, args...)
}

// A DeletedOpening is still counted, though its game is gone.
type DeletedOpening struct {
	Opening
	id string
}

// DeletedOpenings returns up to most of them.
func (q queries) DeletedOpenings(ctx context.Context, most int) ([]DeletedOpening, error) {
	return findAll(ctx, q, func(d *DeletedOpening) []any { return []any{&d.id, &d.Variant, &d.Moves, &d.Result} },
		`SELECT id, variant, moves, result FROM counted_openings WHERE game IS NULL LIMIT $1`, most)
}

// UncountOpening reverses [Tx.CountOpening], unless that has been done already.
func (tx *Tx) UncountOpening(ctx context.Context, d DeletedOpening, branches []Branch) error {
	removed, err := tx.writer.exec(ctx, `DELETE FROM counted_openings WHERE id = $1`, d.id)
	if err != nil || removed == 0 {
		return err
	}
	if err := tx.addToBranches(ctx, branches, Tally{}.Plus(d.Result, -1)); err != nil {
		return err
	}
	for _, b := range branches {
		const query = `DELETE FROM opening_moves WHERE position = $1 AND move = $2 AND first_wins + draws + second_wins = 0`
		if err := tx.alter(ctx, query, b.Position, b.Move); err != nil {
			return err
		}
	}
	return nil
}

// BranchesFrom returns the tally of each move that has been counted from a position.
func (q queries) BranchesFrom(ctx context.Context, position int64) (map[string]Tally, error) {
	type row struct {
		move string
		Tally
	}
	rows, err := findAll(ctx, q, func(r *row) []any { return []any{&r.move, &r.FirstWins, &r.Draws, &r.SecondWins} },
		`SELECT move, first_wins, draws, second_wins FROM opening_moves WHERE position = $1`, position)
	if err != nil {
		return nil, err
	}
	tallies := map[string]Tally{}
	for _, r := range rows {
		tallies[r.move] = r.Tally
	}
	return tallies, nil
}

// An OwnOpening is that of a game on a player's list, with all of its moves.
type OwnOpening struct {
	Opening
	// Played is how many of the moves stand. Held marks the player's seats.
	Played int
	Held   [2]bool
}

// OwnOpenings returns up to most of a player's games of a variant that have a result
// and were not set up, the latest first.
func (q queries) OwnOpenings(ctx context.Context, player, variant string, most int) ([]OwnOpening, error) {
	const query = `SELECT variant, moves, result, played, first_player = $1, second_player = $1 FROM games
		WHERE ` + onList + `
			AND variant = $2 AND setup = '' AND result IN (1, 2, 3) ORDER BY updated_at DESC LIMIT $3`
	return findAll(ctx, q, func(o *OwnOpening) []any {
		return []any{&o.Variant, &o.Moves, &o.Result, &o.Played, &o.Held[0], &o.Held[1]}
	}, query, player, variant, most)
}
