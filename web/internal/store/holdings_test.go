package store

import (
	"slices"
	"strings"
	"testing"

	"example.com/uttt/engine/game"
)

func TestEveryPlayerColumnIsInTheHoldings(t *testing.T) {
	s := must(inDir(t, t.TempDir())())(t)
	columns := must(s.findTexts(t.Context(), `SELECT t.name || ' ' || c.name FROM sqlite_schema AS t, pragma_table_info(t.name) AS c
		WHERE t.type = 'table' AND t.name <> 'games' AND c.name LIKE '%player'`))(t)
	if !slices.Contains(columns, "ladder_wins player") {
		t.Fatalf("the columns are %v", columns)
	}
	for _, both := range columns {
		table, column, _ := strings.Cut(both, " ")
		clears := func(statement string) bool { return strings.Contains(statement, " "+column+" = $1") }
		if !slices.ContainsFunc(holdings, func(h holding) bool {
			return h.table == table && slices.ContainsFunc(slices.Concat(h.erase, h.disown), clears)
		}) {
			t.Errorf("holdings.go does not say what becomes of %s.%s when a player is merged, exported or erased", table, column)
		}
	}
}

func TestEveryHoldingSuitsBothDatabases(t *testing.T) {
	withEachStore(t, func(t *testing.T, s *Store) {
		ctx := t.Context()
		check(t, s.AddAccount(ctx, Account{Player: "u-ann", Username: "Ann"}))
		check(t, s.AddLadderWin(ctx, "u-ann", 1))
		check(t, s.AddLadderWin(ctx, "GUEST", 1))
		check(t, s.AddLadderWin(ctx, "GUEST", 2))
		check(t, s.Transact(ctx, func(tx *Tx) error { return tx.Merge(ctx, "GUEST", game.Seat{Player: "u-ann", Name: "Ann"}) }))
		check(t, s.Transact(ctx, func(tx *Tx) error { return tx.Rename(ctx, "u-ann", "Anna") }))
		exported := must(s.Export(ctx, "u-ann"))(t)
		if wins, left := exported["ladder_wins"], must(s.LadderWins(ctx, "GUEST"))(t); len(wins) != 2 || len(left) != 0 {
			t.Errorf("the account has the wins %v, and the guest %v", wins, left)
		}
		check(t, s.Transact(ctx, func(tx *Tx) error { return tx.Erase(ctx, "u-ann") }))
		for table, rows := range must(s.Export(ctx, "u-ann"))(t) {
			if len(rows) > 0 {
				t.Errorf("%s still has %v", table, rows)
			}
		}
	})
}
