package store

import (
	"context"
	"strings"

	"example.com/uttt/engine/game"
)

// Statements on all of a player's games. Each change raises the revision, so that a
// move that races with it is tried again.

// forEachSeat writes a statement for both seats, from one that speaks of own_ and other_ columns.
func forEachSeat(statement string) []string {
	return []string{
		strings.NewReplacer("own_", "first_", "other_", "second_").Replace(statement),
		strings.NewReplacer("own_", "second_", "other_", "first_").Replace(statement),
	}
}

// seated tests that the player is not empty, which lets the planner use the partial indexes.
const seated = ` WHERE own_player = $1 AND own_player <> ''`

const takesName = `$3 <> '' AND (source <> 'room' OR listed)`

var (
	// A game between the two keeps both, and so its result, on the list of the one who stays.
	keepMutualGames = forEachSeat(`UPDATE games SET other_left = FALSE, revision = revision + 1` + seated + ` AND other_player = $2 AND NOT own_left`)
	// In one statement, since a guest may hold both seats. Those have no names, and
	// in a private room a name is the host's to choose.
	moveSeats = `UPDATE games SET revision = revision + 1,
		first_name = CASE WHEN first_player = $1 AND second_player <> $1 AND ` + takesName + ` THEN $3 ELSE first_name END,
		second_name = CASE WHEN second_player = $1 AND first_player <> $1 AND ` + takesName + ` THEN $3 ELSE second_name END,
		first_player = CASE first_player WHEN $1 THEN $2 ELSE first_player END,
		second_player = CASE second_player WHEN $1 THEN $2 ELSE second_player END
		WHERE ` + withSeat + ` AND $2 NOT IN (first_player, second_player)`

	renameSeats    = forEachSeat(`UPDATE games SET own_name = $2, revision = revision + 1` + seated + ` AND own_name = (SELECT username FROM accounts WHERE player = $1)`)
	deleteOwnGames = forEachSeat(`DELETE FROM games` + seated + ` AND (other_player IN ('', $1) OR other_left AND NOT listed AND event = '')`)
	vacateSeats    = forEachSeat(`UPDATE games SET own_player = $2, own_name = '', own_left = TRUE, revision = revision + 1` + seated)

	selectListed     = strings.Join(forEachSeat(`SELECT id FROM games`+seated+` AND NOT own_left`), ` UNION `)
	selectMet        = `SELECT EXISTS (` + strings.Join(forEachSeat(`SELECT 1 FROM games`+seated+` AND other_player NOT IN ('', $1)`), ` UNION ALL `) + `)`
	selectUnfinished = strings.Join(forEachSeat(`SELECT id FROM games`+seated+` AND result = 0`), ` UNION `)
)

func (tx *Tx) mergeSeats(ctx context.Context, guest string, to game.Seat) error {
	if err := tx.alterEach(ctx, keepMutualGames, guest, to.Player); err != nil {
		return err
	}
	return tx.alter(ctx, moveSeats, guest, to.Player, to.Name)
}

// ListedGameIDs returns the IDs of all the games on a player's list.
func (q queries) ListedGameIDs(ctx context.Context, player string) ([]string, error) {
	return q.findTexts(ctx, selectListed, player)
}

// HasMetOthers reports whether a player has any game against another.
func (q queries) HasMetOthers(ctx context.Context, player string) (bool, error) {
	return findValue[bool](ctx, q, selectMet, player)
}

// UnfinishedGameIDs returns the IDs of a player's games that have no result.
func (q queries) UnfinishedGameIDs(ctx context.Context, player string) ([]string, error) {
	return q.findTexts(ctx, selectUnfinished, player)
}
