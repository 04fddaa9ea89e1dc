package store

// A guest's challenge to the account that they sign in to is dropped, as is any relation between the two.
var (
	seekHolding = holding{
		table: "seeks",
		merge: []string{`UPDATE seeks SET player = $2, name = '' WHERE player = $1 AND invited_player <> $2`},
		export: `SELECT username AS challenged, variant, clock, rated, ending, game, seeks.created_at
			FROM seeks LEFT JOIN accounts ON accounts.player = invited_player WHERE seeks.player = $1`,
		erase: []string{`DELETE FROM seeks WHERE player = $1`, `DELETE FROM seeks WHERE invited_player = $1`},
	}
	relationHolding = holding{
		table: "relations",
		merge: []string{
			`UPDATE relations SET player = $2 WHERE player = $1 AND other_player <> $2
				AND other_player NOT IN (SELECT other_player FROM relations WHERE player = $2)`,
			`UPDATE relations SET other_player = $2 WHERE other_player = $1 AND player <> $2
				AND player NOT IN (SELECT player FROM relations WHERE other_player = $2)`,
		},
		export: `SELECT kind, username FROM relations LEFT JOIN accounts ON accounts.player = other_player WHERE relations.player = $1`,
		erase:  []string{`DELETE FROM relations WHERE player = $1 OR other_player = $1`},
	}
)
