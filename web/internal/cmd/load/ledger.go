package main

import (
	"context"
	"errors"
	"fmt"
)

// ledgerFaults each count what must not be in a database whose rated games were all
// public, played out and never cancelled.
var ledgerFaults = map[string]string{
	"seats of finished games without exactly one step that has their score": `SELECT count(*) FROM (
			SELECT id, first_player AS player, CASE result WHEN 1 THEN 1 WHEN 2 THEN 0 ELSE 0.5 END AS score FROM games WHERE rated AND result IN (1, 2, 3) UNION ALL
			SELECT id, second_player, CASE result WHEN 1 THEN 0 WHEN 2 THEN 1 ELSE 0.5 END FROM games WHERE rated AND result IN (1, 2, 3)) AS seats
		WHERE 1 <> (SELECT count(*) FROM rating_steps s WHERE s.game <> '' AND s.game = seats.id AND s.player = seats.player AND s.score = seats.score)`,
	"steps without a finished rated game": `SELECT count(*) FROM rating_steps
		WHERE NOT EXISTS (SELECT 1 FROM games WHERE id = game AND rated AND result IN (1, 2, 3) AND player IN (first_player, second_player))`,
	"steps that do not start where the last ended": `SELECT count(*) FROM (
			SELECT value - change - lag(value, 1, CAST(1500 AS DOUBLE PRECISION)) OVER (PARTITION BY player, variant, speed ORDER BY step) AS gap FROM rating_steps) AS gaps
		WHERE abs(gap) > 1e-6`,
	"ratings that are not the sum of their steps": `SELECT count(*) FROM ratings FULL JOIN (
			SELECT player, variant, speed, count(*) AS made, sum(change) AS moved FROM rating_steps GROUP BY 1, 2, 3) AS sums USING (player, variant, speed)
		WHERE coalesce(steps <> made OR wins + draws + losses <> made OR abs(1500 + moved - value) > 1e-6, TRUE)`,
	"games that the explorer does not count once": `SELECT abs((SELECT count(*) FROM games WHERE rated AND result IN (1, 2, 3)) -
		coalesce((SELECT max(games) FROM (SELECT sum(first_wins + draws + second_wins) AS games FROM opening_moves GROUP BY position) AS positions), 0))`,
}

// auditLedger checks that so many rated games have finished, and that each moved both
// ratings, and the explorer, exactly once.
func auditLedger(ctx context.Context, d database, finished int) error {
	db, err := d.open()
	if err != nil {
		return err
	}
	defer db.Close()
	var faults []error
	var count int
	for what, query := range ledgerFaults {
		if err := db.QueryRowContext(ctx, query).Scan(&count); err != nil {
			return fmt.Errorf("count %s: %w", what, err)
		} else if count != 0 {
			faults = append(faults, fmt.Errorf("%d %s", count, what))
		}
	}
	if err = db.QueryRowContext(ctx, `SELECT count(*) FROM games WHERE rated AND result IN (1, 2, 3)`).Scan(&count); err == nil && count != finished {
		err = fmt.Errorf("the players finished %d rated games, and the database has %d", finished, count)
	}
	return errors.Join(append(faults, err)...)
}
