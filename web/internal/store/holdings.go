package store

import (
	"fmt"
	"slices"
)

// A holding is a table with a player's column, and what becomes of a player's rows.
// Every such table is in [holdings], which a test checks.
type holding struct {
	table string
	// merge gives what the guest $1 has to the player $2.
	merge []string
	// rename writes the name $2 wherever the player $1's is copied.
	rename []string
	// export selects what the player $1 may take away: no secret, and nobody else's ID.
	export string
	// erase removes the player $1. It also clears away what a merge has left of a guest.
	erase []string
	// disown gives what others need of the player $1 to $2, who is nobody.
	disown []string
}

// own describes a table whose rows belong to the player in the column "player" alone.
// No guest has any, unless [holding.mergedBy] says how they merge.
func own(table, exported string) holding {
	h := holding{table: table, erase: []string{`DELETE FROM ` + table + ` WHERE player = $1`}}
	if exported != "" {
		h.export = `SELECT ` + exported + ` FROM ` + table + ` WHERE player = $1`
	}
	return h
}

// mergedBy is [moveUnlessClash], after any statements that take the best of rows that clash.
func (h holding) mergedBy(key string, first ...string) holding {
	h.merge = slices.Concat(first, []string{moveUnlessClash(h.table, key)})
	return h
}

// moveUnlessClash moves each of a guest's rows unless the other player has one with the same key.
func moveUnlessClash(table, key string) string {
	return fmt.Sprintf(`UPDATE %s SET player = $2 WHERE player = $1 AND (%s) NOT IN (SELECT %[2]s FROM %[1]s WHERE player = $2)`, table, key)
}

// holdings are in the order of erasure. Games are apart, in seats.go.
var holdings = []holding{
	// First, so that a merge waits here for a node that is pairing the guest.
	{
		table: "seeks",
		merge: []string{`UPDATE seeks SET player = $2, name = '' WHERE player = $1 AND invited_player <> $2`},
		export: `SELECT username AS challenged, variant, clock, rated, ending, game, seeks.created_at
			FROM seeks LEFT JOIN accounts ON accounts.player = invited_player WHERE seeks.player = $1`,
		erase:  []string{`DELETE FROM seeks WHERE player = $1`, `DELETE FROM seeks WHERE invited_player = $1 AND ending = ''`},
		disown: []string{`UPDATE seeks SET invited_player = $2 WHERE invited_player = $1`},
	},
	{
		table: "relations",
		merge: []string{
			`UPDATE relations SET player = $2 WHERE player = $1 AND other_player <> $2
				AND other_player NOT IN (SELECT other_player FROM relations WHERE player = $2)`,
			`UPDATE relations SET other_player = $2 WHERE other_player = $1 AND player <> $2
				AND player NOT IN (SELECT player FROM relations WHERE other_player = $2)`,
		},
		export: `SELECT kind, username FROM relations LEFT JOIN accounts ON accounts.player = other_player WHERE relations.player = $1`,
		erase:  []string{`DELETE FROM relations WHERE player = $1 OR other_player = $1`},
	},
	own("puzzle_results", "puzzle, rating, solved, unrated, mended, played_at").mergedBy("puzzle"),
	own("daily_puzzles", "day, solved, first_try, played_at").mergedBy("day",
		`UPDATE daily_puzzles SET solved = TRUE WHERE player = $2 AND day IN (SELECT day FROM daily_puzzles WHERE player = $1 AND solved)`),
	own("puzzle_rushes", "results, best, played_at").mergedBy("0", `UPDATE puzzle_rushes SET best = (SELECT max(score) FROM (
		SELECT best AS score FROM puzzle_rushes WHERE player IN ($1, $2)
		UNION SELECT length(replace(results, '-', '')) FROM puzzle_rushes WHERE player = $1) AS scores) WHERE player = $2`),
	own("ladder_wins", "rung, played_at").mergedBy("rung"),
	own("solved_lessons", "lesson, played_at").mergedBy("lesson"),
	own("ratings", "variant, speed, value, deviation, volatility, wins, draws, losses, played_at"),
	own("rating_steps", "variant, speed, game, score, change, value, counts, made_at"),
	{table: "rating_steps", disown: []string{`UPDATE rating_steps SET opponent_player = $2 WHERE opponent_player = $1`}},
	{
		table:  "listings",
		merge:  []string{moveUnlessClash("listings", "game")},
		disown: []string{`UPDATE listings SET player = $2 WHERE player = $1`},
	},
	{
		table: "reports",
		merge: []string{`UPDATE reports SET reporter_player = $2 WHERE reporter_player = $1 AND accused_player <> $2
			AND (accused_player, reason) NOT IN (SELECT accused_player, reason FROM reports WHERE reporter_player = $2)`},
		export: `SELECT username AS accused, reason, details, made_at FROM reports JOIN accounts ON player = accused_player WHERE reporter_player = $1`,
		erase:  []string{`DELETE FROM reports WHERE accused_player = $1 OR reporter_player = $1`},
	},
	{
		table:  "rooms",
		merge:  []string{`UPDATE rooms SET host_player = $2 WHERE host_player = $1`},
		export: `SELECT name, code, used_at FROM rooms WHERE host_player = $1`,
		erase:  []string{`UPDATE rooms SET host_player = '' WHERE host_player = $1`},
	},
	{
		table:  "room_members",
		merge:  []string{moveUnlessClash("room_members", "room")},
		rename: []string{`UPDATE room_members SET name = $2 WHERE player = $1 AND account`},
		export: `SELECT rooms.name AS room, room_members.name, state, carried, seen_at FROM room_members JOIN rooms ON id = room WHERE player = $1`,
		// The row stays, since the results of a tournament refer to it.
		erase: []string{`UPDATE room_members SET player = '', state = 'left', name = '', account = FALSE, pass = '' WHERE player = $1`},
	},
	own("review_summaries", "game, variant, accuracy, ideas, played_at").mergedBy("game"),
	own("tokens", "name, scope, created_at, used_at"),
	own("tickets", ""),
	own("recovery_codes", ""),
	own("passkeys", "browser, platform, created_at, used_at"),
	own("devices", "browser, platform, created_at, seen_at"),
	own("accounts", "username, moderator, bot, created_at"),
}
