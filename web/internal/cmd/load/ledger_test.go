package main

import (
	"strings"
	"testing"
	"time"

	"example.com/uttt/engine"
	"example.com/uttt/engine/game"
	"example.com/uttt/web/internal/explorer"
	"example.com/uttt/web/internal/standing"
	"example.com/uttt/web/internal/store"
)

// twoRatedGames returns a database that is in order.
func twoRatedGames(t *testing.T) database {
	ctx, d := t.Context(), database{dir: t.TempDir()}
	db, err := d.openStore(ctx)
	if err != nil {
		t.Fatal(err)
	}
	defer db.Close()
	for _, id := range []string{"a", "b"} {
		g := store.Game{ID: id, Game: game.New(randomOpening(2), [2]game.Seat{{Player: "u-ann", Account: true}, {Player: "u-bob", Account: true}})}
		g.Terms, g.Ending = game.Terms{Source: game.FromLobby, Rated: true, Clock: game.Clock{Initial: time.Minute}}, engine.FirstWins
		if err := db.Transact(ctx, func(tx *store.Tx) (err error) {
			if _, err = tx.Insert(ctx, g); err == nil {
				_, err = standing.New(db, nil).Finish(ctx, tx, &g)
			}
			if err == nil {
				_, err = explorer.New(db).Count(ctx, tx, &g)
			}
			return err
		}); err != nil {
			t.Fatal(err)
		}
	}
	return d
}

func TestLedgerAuditCatchesEachFault(t *testing.T) {
	for damage, fault := range map[string]string{
		`SELECT 1`: "",
		`DELETE FROM rating_steps WHERE game = 'b' AND player = 'u-bob'`: "1 seats of finished games",
		`UPDATE games SET result = 0 WHERE id = 'b'`:                     "2 steps without",
		`UPDATE rating_steps SET value = 1500 + change WHERE game = 'b'`: "2 steps that do not start",
		`UPDATE ratings SET value = value + 9 WHERE player = 'u-ann'`:    "1 ratings that are not",
		`UPDATE opening_moves SET first_wins = 2 * first_wins`:           "2 games that the explorer",
		`DELETE FROM games WHERE id = 'a'`:                               "the database has 1",
	} {
		d := twoRatedGames(t)
		db, err := d.open()
		if err == nil {
			_, err = db.Exec(damage)
			db.Close()
		}
		if err != nil {
			t.Fatal(err)
		}
		if err := auditLedger(t.Context(), d, 2); (err == nil) != (fault == "") || err != nil && !strings.Contains(err.Error(), fault) {
			t.Errorf("after %s: got %v, want %q", damage, err, fault)
		}
	}
}
