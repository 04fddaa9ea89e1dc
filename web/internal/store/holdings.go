package store

import (
	"fmt"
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

// mergedBy moves each of a guest's rows unless the other player has one with the same key.
func (h holding) mergedBy(key string) holding {
	h.merge = []string{fmt.Sprintf(`UPDATE %s SET player = $2 WHERE player = $1 AND (%s) NOT IN (SELECT %[2]s FROM %[1]s WHERE player = $2)`, h.table, key)}
	return h
}

// holdings are in the order of erasure. Games are apart, in seats.go.
var holdings = []holding{
	own("puzzle_results", "puzzle, rating, solved, played_at").mergedBy("puzzle"),
	own("ladder_wins", "rung, played_at").mergedBy("rung"),
	own("solved_lessons", "lesson, played_at").mergedBy("lesson"),
	own("tickets", ""),
	own("recovery_codes", ""),
	own("passkeys", "browser, platform, created_at, used_at"),
	own("devices", "browser, platform, created_at, seen_at"),
	own("accounts", "username, moderator, created_at"),
}
