package store

import (
	"context"
	"strconv"
	"strings"
)

// A Relation is what one player has chosen to do about another, or "" for nothing.
type Relation string

// The relations.
const (
	Follows Relation = "follow"
	Blocks  Relation = "block"
)

// A Contact is someone whom a player follows or blocks.
type Contact struct {
	// Username is empty for a guest.
	Player, Username string
	Relation         Relation
	// BlocksBack is set if they block the player.
	BlocksBack bool
}

// Contacts returns those whom a player follows or blocks, by name.
func (q queries) Contacts(ctx context.Context, player string) ([]Contact, error) {
	return findAll(ctx, q, func(c *Contact) []any { return []any{&c.Player, &c.Username, &c.Relation, &c.BlocksBack} },
		`SELECT other_player, coalesce(username, ''), kind,
				EXISTS (SELECT 1 FROM relations AS back WHERE back.player = relations.other_player AND back.other_player = $1 AND back.kind = 'block')
			FROM relations LEFT JOIN accounts ON accounts.player = other_player WHERE relations.player = $1 ORDER BY folded`, player)
}

// Usernames returns the names of some accounts that are not closed, in order. There must be
// few, since a statement is kept for each number of them.
func (q queries) Usernames(ctx context.Context, players []string) ([]string, error) {
	parameters, args := make([]string, len(players)), make([]any, len(players))
	for i, player := range players {
		parameters[i], args[i] = "$"+strconv.Itoa(i+1), player
	}
	return q.findTexts(ctx, `SELECT username FROM accounts WHERE NOT closed AND player IN (`+strings.Join(parameters, ", ")+`) ORDER BY folded`, args...)
}

// RelationTo returns what a player has chosen to do about another.
func (q queries) RelationTo(ctx context.Context, player, other string) (Relation, error) {
	return findValue[Relation](ctx, q, `SELECT kind FROM relations WHERE player = $1 AND other_player = $2`, player, other)
}

// Blocked reports whether either of two players blocks the other.
func (q queries) Blocked(ctx context.Context, a, b string) (bool, error) {
	return findValue[bool](ctx, q, `SELECT EXISTS (SELECT 1 FROM relations
		WHERE kind = 'block' AND (player = $1 AND other_player = $2 OR player = $2 AND other_player = $1))`, a, b)
}

// BlocksAmongSeekers returns who blocks whom, of those with a seek that is open to anyone.
func (q queries) BlocksAmongSeekers(ctx context.Context) ([][2]string, error) {
	const seekers = `(SELECT player FROM seeks WHERE ending = '' AND invited_player = '')`
	return findAll(ctx, q, func(pair *[2]string) []any { return []any{&pair[0], &pair[1]} },
		`SELECT player, other_player FROM relations WHERE kind = 'block' AND player IN `+seekers+` AND other_player IN `+seekers)
}

// Relate replaces a player's relation to another.
func (q queries) Relate(ctx context.Context, player, other string, r Relation) error {
	return q.alter(ctx, `INSERT INTO relations (player, other_player, kind) VALUES ($1, $2, $3)
		ON CONFLICT (player, other_player) DO UPDATE SET kind = excluded.kind`, player, other, string(r))
}

// Unrelate ends a player's relation to another, if it is of that kind.
func (q queries) Unrelate(ctx context.Context, player, other string, r Relation) error {
	return q.alter(ctx, `DELETE FROM relations WHERE player = $1 AND other_player = $2 AND kind = $3`, player, other, string(r))
}

// UnblockGuests ends a player's blocks of those who have no name to unblock them by.
func (q queries) UnblockGuests(ctx context.Context, player string) error {
	return q.alter(ctx, `DELETE FROM relations WHERE player = $1 AND other_player NOT LIKE '`+AccountPrefix+`%'`, player)
}
