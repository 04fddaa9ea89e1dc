package store

import (
	"context"
	"fmt"
	"time"

	"example.com/uttt/engine/game"
	"example.com/uttt/web/internal/rating"
)

// A Category is the games that share a rating: one variant at one speed.
type Category struct {
	Variant string
	Speed   game.Speed
}

// A Standing is a player's rating and rated results in a category.
type Standing struct {
	Player string
	Category
	// Rating is as their last game left it, at Played. See [Standing.At].
	Rating              rating.Rating
	Played              time.Time
	Wins, Draws, Losses int
	// Steps counts the changes to the rating.
	Steps int
}

// Games counts the results.
func (s Standing) Games() int { return s.Wins + s.Draws + s.Losses }

// At returns the rating with the doubt that has grown since the last game.
func (s Standing) At(now time.Time) rating.Rating { return s.Rating.Idle(now.Sub(s.Played)) }

const standingColumns = `ratings.player, variant, speed, value, deviation, volatility, played_at, wins, draws, losses, steps`

func (s *Standing) fields() []any {
	return []any{
		&s.Player, &s.Variant, &s.Speed, &s.Rating.Value, &s.Rating.Deviation, &s.Rating.Volatility,
		millis{&s.Played}, &s.Wins, &s.Draws, &s.Losses, &s.Steps,
	}
}

// RatingOf returns a player's rating as of now: a newcomer's if they have none.
func (q queries) RatingOf(ctx context.Context, player, variant string, speed game.Speed) (rating.Rating, error) {
	const query = `SELECT ` + standingColumns + ` FROM ratings WHERE player = $1 AND variant = $2 AND speed = $3`
	standings, err := findAll(ctx, q, (*Standing).fields, query, player, variant, string(speed))
	if len(standings) == 0 {
		return rating.Initial(), err
	}
	return standings[0].At(q.now()), nil
}

// StandingsOf returns the categories in which a player has results, the most played first.
func (q queries) StandingsOf(ctx context.Context, player string) ([]Standing, error) {
	return findAll(ctx, q, (*Standing).fields, `SELECT `+standingColumns+` FROM ratings
		WHERE player = $1 AND wins + draws + losses > 0 ORDER BY wins + draws + losses DESC, played_at DESC`, player)
}

// LockStandings returns two players' standings, made if need be, which nobody else can
// change until the transaction ends. Everyone locks them in the order of the players'
// IDs, so that no two transactions wait for each other.
func (tx *Tx) LockStandings(ctx context.Context, players [2]string, c Category) (locked [2]Standing, err error) {
	const query = `INSERT INTO ratings (player, variant, speed, value, deviation, volatility, played_at, wins, draws, losses, steps, settled_until, by_bot)
		VALUES ($1, $2, $3, $4, $5, $6, 0, 0, 0, 0, 0, 0, EXISTS (SELECT 1 FROM accounts WHERE player = $1 AND bot))
		ON CONFLICT (player, variant, speed) DO UPDATE SET steps = ratings.steps RETURNING ` + standingColumns
	order, initial := [2]int{0, 1}, rating.Initial()
	if players[1] < players[0] {
		order = [2]int{1, 0}
	}
	for _, i := range order {
		args := []any{players[i], c.Variant, string(c.Speed), initial.Value, initial.Deviation, initial.Volatility}
		if err := tx.writer.row(ctx, query, args, locked[i].fields()...); err != nil {
			return locked, fmt.Errorf("lock a rating: %w", err)
		}
	}
	return locked, nil
}

// A Step is one change to a rating: by a game, or else by a refund.
type Step struct {
	// Number counts a standing's steps from 1.
	Number int
	// Game is empty for a refund.
	Game, Opponent string
	// Score is the game's: 1, 0.5 or 0.
	Score float64
	// Value is the rating after Change.
	Change, Value float64
	Made          time.Time
}

const stepColumns = `step, game, opponent_player, score, change, value, made_at`

func (s *Step) fields() []any {
	return []any{&s.Number, &s.Game, &s.Opponent, &s.Score, &s.Change, &s.Value, millis{&s.Made}}
}

// SaveStanding replaces a locked standing, and records the step that led to it. It sets
// the step's Number, Value and Made. A second step for one game and player is an error.
func (tx *Tx) SaveStanding(ctx context.Context, s Standing, step Step) error {
	var settledUntil int64
	if !s.Rating.Provisional() {
		settledUntil = s.Played.Add(s.Rating.SettledFor()).UnixMilli()
	}
	err := tx.alter(ctx, `UPDATE ratings
		SET (steps, value, deviation, volatility, played_at, settled_until, wins, draws, losses) = ($4, $5, $6, $7, $8, $9, $10, $11, $12)
		WHERE player = $1 AND variant = $2 AND speed = $3`,
		s.Player, s.Variant, string(s.Speed), s.Steps+1, s.Rating.Value, s.Rating.Deviation, s.Rating.Volatility,
		toMillis(s.Played), settledUntil, s.Wins, s.Draws, s.Losses)
	if err != nil {
		return err
	}
	return tx.alter(ctx, `INSERT INTO rating_steps (player, variant, speed, `+stepColumns+`, counts)
			VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11)`,
		s.Player, s.Variant, string(s.Speed), s.Steps+1, step.Game, step.Opponent, step.Score, step.Change, s.Rating.Value,
		tx.now().UnixMilli(), step.Game != "")
}

// SampleSteps returns up to most steps of a standing, evenly spread from its first to
// its last. It reads no others, so a long career costs no more than a short one.
func (q queries) SampleSteps(ctx context.Context, s Standing, most int) ([]Step, error) {
	const query = `WITH RECURSIVE samples (i) AS (SELECT 0 UNION ALL SELECT i + 1 FROM samples WHERE i < $5)
		SELECT ` + stepColumns + ` FROM rating_steps
		WHERE player = $1 AND variant = $2 AND speed = $3 AND step IN (SELECT 1 + i * $4 / $5 FROM samples) ORDER BY step`
	return findAll(ctx, q, (*Step).fields, query, s.Player, s.Variant, string(s.Speed), s.Steps-1, max(1, min(most, s.Steps)-1))
}

// A Rivalry is the games that still count between a player and one opponent in a category.
type Rivalry struct {
	Opponent string
	Category
	Games int
}

// Rivalries returns all of a player's.
func (q queries) Rivalries(ctx context.Context, player string) ([]Rivalry, error) {
	return findAll(ctx, q, func(r *Rivalry) []any { return []any{&r.Opponent, &r.Variant, &r.Speed, &r.Games} },
		`SELECT opponent_player, variant, speed, count(*) FROM rating_steps WHERE player = $1 AND counts GROUP BY 1, 2, 3`, player)
}

// DiscountSteps marks a locked standing's games against an opponent as no longer
// counting, and returns the steps of those that did.
func (tx *Tx) DiscountSteps(ctx context.Context, s Standing, opponent string) ([]Step, error) {
	return findAll(ctx, tx.queries, (*Step).fields, `UPDATE rating_steps SET counts = FALSE
		WHERE opponent_player = $1 AND player = $2 AND variant = $3 AND speed = $4 AND counts RETURNING `+stepColumns,
		opponent, s.Player, s.Variant, string(s.Speed))
}
