package store

import (
	"context"
	"database/sql"
	"fmt"
	"time"

	"example.com/uttt/engine/game"
	"example.com/uttt/engine/variant"
	"example.com/uttt/web/internal/refusal"
)

// ErrNoSeek reports an ID that no seek has.
var ErrNoSeek = refusal.New("no-seek")

// A SeekEnding is how a seek stopped being open.
type SeekEnding string

// The endings.
const (
	SeekOpen      SeekEnding = ""
	SeekPaired    SeekEnding = "paired"
	SeekWithdrawn SeekEnding = "withdrawn"
	SeekDeclined  SeekEnding = "declined"
	// SeekLeft is for an owner who went away, and SeekBusy for one who began another game.
	SeekLeft SeekEnding = "left"
	SeekBusy SeekEnding = "busy"
)

// A Seek asks for a game. One that invites a player is a challenge.
type Seek struct {
	ID string
	// Invited is zero if anyone may take the seek. An account's name is as it is now.
	Owner, Invited game.Seat
	Variant        variant.Variant
	Clock          game.Clock
	Rated          bool
	// Rating is the owner's, when the seek was made.
	Rating      int
	Provisional bool
	Created     time.Time
	Ending      SeekEnding
	// Game is the ID of the game that it led to.
	Game string
}

// Challenge reports whether only one player may take the seek.
func (s *Seek) Challenge() bool { return s.Invited.Player != "" }

// seeksWhere leaves out the seeks of closed accounts, and the challenges to them.
func (q queries) seeksWhere(ctx context.Context, condition string, args ...any) (seeks []Seek, err error) {
	const query = `SELECT id, seeks.player, coalesce(owner.username, name), invited_player, coalesce(invited.username, ''),
			variant, clock, rated, rating, provisional, seeks.created_at, ending, game
		FROM seeks LEFT JOIN accounts AS owner ON owner.player = seeks.player
			LEFT JOIN accounts AS invited ON invited.player = invited_player
		WHERE owner.closed IS NOT TRUE AND invited.closed IS NOT TRUE AND `
	err = q.reader.rows(ctx, query+condition, args, func(rows *sql.Rows) error {
		var s Seek
		var variantID, clock string
		err := rows.Scan(&s.ID, &s.Owner.Player, &s.Owner.Name, &s.Invited.Player, &s.Invited.Name,
			&variantID, &clock, &s.Rated, &s.Rating, &s.Provisional, millis{&s.Created}, &s.Ending, &s.Game)
		if err != nil {
			return err
		}
		s.Owner.Account, s.Invited.Account = IsAccount(s.Owner.Player), s.Challenge()
		if s.Variant, err = variant.Lookup(variantID); err == nil {
			s.Clock, err = game.ParseClock(clock)
		}
		if err == nil { // or else it is a later release's, and not for this node to pair
			seeks = append(seeks, s)
		}
		return nil
	})
	if err != nil {
		return nil, fmt.Errorf("load seeks: %w", err)
	}
	return seeks, nil
}

func (q queries) seekWhere(ctx context.Context, condition string, args ...any) (Seek, error) {
	seeks, err := q.seeksWhere(ctx, condition, args...)
	if err != nil {
		return Seek{}, err
	} else if len(seeks) == 0 {
		return Seek{}, ErrNoSeek
	}
	return seeks[0], nil
}

// Seek returns the seek with an ID, or [ErrNoSeek].
func (q queries) Seek(ctx context.Context, id string) (Seek, error) {
	return q.seekWhere(ctx, `id = $1`, id)
}

// LastSeek returns a player's latest seek that is not a challenge, or [ErrNoSeek].
func (q queries) LastSeek(ctx context.Context, player string) (Seek, error) {
	return q.seekWhere(ctx, `seeks.player = $1 AND invited_player = '' ORDER BY seeks.created_at DESC, ending LIMIT 1`, player)
}

// FleetingSeeks returns the open seeks that end when their owners leave: all but the
// challenges to a game that needs no sitting.
func (q queries) FleetingSeeks(ctx context.Context) ([]Seek, error) {
	return q.seeksWhere(ctx, `ending = '' AND (invited_player = '' OR clock LIKE '%+%') ORDER BY seeks.created_at, id`)
}

// SeeksOf returns the open seeks that a player has made or is invited by, the oldest first.
func (q queries) SeeksOf(ctx context.Context, player string) ([]Seek, error) {
	return q.seeksWhere(ctx, `id IN (SELECT id FROM seeks WHERE ending = '' AND player = $1
		UNION ALL SELECT id FROM seeks WHERE ending = '' AND invited_player = $1) ORDER BY seeks.created_at, id`, player)
}

// SeeksFor returns the oldest of the open seeks that are for anyone, apart from a
// player's own and those that a block keeps from them.
func (q queries) SeeksFor(ctx context.Context, player string, limit int) ([]Seek, error) {
	return q.seeksWhere(ctx, `ending = '' AND invited_player = '' AND seeks.player <> $1
		AND seeks.player NOT IN (SELECT other_player FROM relations WHERE player = $1 AND kind = 'block'
			UNION ALL SELECT player FROM relations WHERE other_player = $1 AND kind = 'block')
		ORDER BY seeks.created_at, id LIMIT $2`, player, limit)
}

// HoldLobby keeps every other transaction that calls it, on any node, waiting until this one ends.
func (tx *Tx) HoldLobby(ctx context.Context) error {
	return tx.alter(ctx, `INSERT INTO lobby_lock (id) VALUES (1) ON CONFLICT (id) DO UPDATE SET id = 1`)
}

// AddSeek stores an open seek.
func (tx *Tx) AddSeek(ctx context.Context, s Seek) error {
	if s.Owner.Account {
		s.Owner.Name = ""
	}
	return tx.alter(ctx,
		`INSERT INTO seeks (id, player, name, invited_player, variant, clock, rated, rating, provisional, created_at, ending, game)
			VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, '', '')`, s.ID, s.Owner.Player, s.Owner.Name, s.Invited.Player, s.Variant.ID, s.Clock.String(), s.Rated, s.Rating, s.Provisional, s.Created.UnixMilli())
}

// EndSeek stores the ending and the game of a seek that was open.
func (tx *Tx) EndSeek(ctx context.Context, s Seek) error {
	return tx.alter(ctx, `UPDATE seeks SET ending = $2, game = $3 WHERE id = $1 AND ending = ''`, s.ID, string(s.Ending), s.Game)
}

// ForgetSeeks removes the seeks that were made before a time, open or not.
func (q queries) ForgetSeeks(ctx context.Context, before time.Time) error {
	return q.alter(ctx, `DELETE FROM seeks WHERE created_at < $1`, before.UnixMilli())
}

// SeeksOfSince is SeeksOf with the player's own that were made since a time, however they have ended.
func (q queries) SeeksOfSince(ctx context.Context, player string, since time.Time) ([]Seek, error) {
	return q.seeksWhere(ctx, `id IN (SELECT id FROM seeks WHERE player = $1 AND created_at >= $2
		UNION ALL SELECT id FROM seeks WHERE ending = '' AND player = $1
		UNION ALL SELECT id FROM seeks WHERE ending = '' AND invited_player = $1) ORDER BY seeks.created_at, id`, player, since.UnixMilli())
}
