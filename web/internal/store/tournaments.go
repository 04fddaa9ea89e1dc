package store

import (
	"context"
	"slices"
	"time"

	"example.com/uttt/engine"
	"example.com/uttt/web/internal/pairing"
)

// A Stage is how far a tournament has come.
type Stage string

// The stages. A tournament is Ending from the host's word until its last games are ruled on.
const (
	Running Stage = "open"
	Ending  Stage = "ending"
	Over    Stage = "over"
)

// A Tournament is played in a room, which has at most one that is not [Over].
type Tournament struct {
	Room string
	// Number counts from 1 in its room.
	Number int
	Format pairing.Format
	// Variant, Setup and Clock are those of its games, in their notations.
	Variant, Setup, Clock string
	Rated                 bool
	// Rounds is the length of a Swiss, and Minutes that of an arena.
	Rounds, Minutes int
	// Automatic rounds follow each other without the host.
	Automatic bool

	Stage Stage
	// Round is the last that was paired.
	Round int
	// Next is when the next round starts, and Ends when an arena stops pairing or any
	// tournament ended. Each is zero until it is known, as Paused is unless it is paused.
	Starts, Next, Ends, Paused time.Time
	// Due, unless zero, is when a node must next look at it.
	Due time.Time
}

const tournamentColumns = `room, number, format, variant, setup, clock, rated, rounds, minutes, automatic, stage, round, starts_at, next_at, ends_at, paused_at, due_at`

func (t *Tournament) fields() []any {
	return []any{
		&t.Room, &t.Number, &t.Format, &t.Variant, &t.Setup, &t.Clock, &t.Rated, &t.Rounds, &t.Minutes, &t.Automatic, &t.Stage, &t.Round,
		millis{&t.Starts}, millis{&t.Next}, millis{&t.Ends}, millis{&t.Paused}, millis{&t.Due},
	}
}

// PutTournament adds a tournament, or replaces what can change in the one with that number.
func (tx *Tx) PutTournament(ctx context.Context, t Tournament) error {
	return tx.alter(ctx, `INSERT INTO tournaments (`+tournamentColumns+`)
		VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13, $14, $15, $16, $17) ON CONFLICT (room, number) DO UPDATE
		SET (automatic, stage, round, starts_at, next_at, ends_at, paused_at, due_at) = ($10, $11, $12, $13, $14, $15, $16, $17)`, t.fields()...)
}

// Tournaments returns a room's latest, so many at most, the newest first.
func (q queries) Tournaments(ctx context.Context, room string, most int) ([]Tournament, error) {
	return findAll(ctx, q, (*Tournament).fields, `SELECT `+tournamentColumns+` FROM tournaments WHERE room = $1 ORDER BY number DESC LIMIT $2`, room, most)
}

// MarkDue has a room's tournament looked at now, if it is not over. It locks the tournament.
func (tx *Tx) MarkDue(ctx context.Context, room string) error {
	return tx.alter(ctx, `UPDATE tournaments SET due_at = $2 WHERE room = $1 AND stage <> 'over'`, room, tx.now().UnixMilli())
}

// DueRooms returns the IDs of the rooms whose tournaments are due, the longest first.
func (q queries) DueRooms(ctx context.Context) ([]string, error) {
	return q.findTexts(ctx, `SELECT room FROM tournaments WHERE due_at > 0 AND due_at <= $1 ORDER BY due_at`, q.now().UnixMilli())
}

// A PublicArena is a tournament that anyone may join.
type PublicArena struct {
	Tournament
	Code, Name string
	Players    int
}

// PublicArenas returns those that can still be joined, the earliest first.
func (q queries) PublicArenas(ctx context.Context, most int) ([]PublicArena, error) {
	return findAll(ctx, q, func(l *PublicArena) []any { return append(l.fields(), &l.Code, &l.Name, &l.Players) },
		`SELECT `+tournamentColumns+`, code, name, (SELECT count(*) FROM room_members m WHERE m.room = rooms.id AND state IN ('in', 'resting'))
		FROM tournaments JOIN rooms ON id = room WHERE stage <> 'over' AND stage <> 'ending' AND listed AND NOT locked AND ends_at > $1 ORDER BY starts_at, room LIMIT $2`,
		q.now().UnixMilli(), most)
}

// A Bout is a game of a tournament, or a bye. Its entrants are members' numbers.
type Bout struct {
	pairing.Bout
	// Number counts from 1 in its tournament.
	Number int
	Game   string
	// Ended is zero while its game is being played.
	Ended time.Time

	// Played, Turn and Moved describe a game that is being played. Moved is its last
	// change, and zero if the game no longer exists.
	Played int
	Turn   engine.Side
	Moved  time.Time
}

// Playing reports whether the bout's game has yet to end.
func (b Bout) Playing() bool { return b.Ended.IsZero() }

// Bouts returns a tournament's, by number.
func (q queries) Bouts(ctx context.Context, room string, tournament int) ([]Bout, error) {
	return findAll(ctx, q, func(b *Bout) []any {
		return []any{&b.Number, &b.Round, &b.Board[0], &b.Board[1], &b.Game, &b.Result, millis{&b.Ended}, &b.Played, &b.Turn, millis{&b.Moved}}
	}, `SELECT b.number, b.round, b.first_member, b.second_member, b.game, b.result, b.ended_at, coalesce(g.played, 0), coalesce(g.turn, 0), g.updated_at
		FROM bouts b LEFT JOIN games g ON g.id = CASE b.ended_at WHEN 0 THEN b.game END WHERE b.room = $1 AND b.tournament = $2 ORDER BY b.number`, room, tournament)
}

// AddBout fails if the tournament has a bout with that number, so a round cannot be paired twice.
func (tx *Tx) AddBout(ctx context.Context, t Tournament, b Bout) error {
	return tx.alter(ctx, `INSERT INTO bouts (room, tournament, number, round, first_member, second_member, game, result, ended_at)
		VALUES ($1, $2, $3, $4, $5, $6, $7, 0, $8)`, t.Room, t.Number, b.Number, b.Round, int(b.Board[0]), int(b.Board[1]), b.Game, millis{&b.Ended})
}

// EndBout gives the bout of a game its result, unless it has ended.
func (q queries) EndBout(ctx context.Context, game string, result engine.Outcome) error {
	return q.alter(ctx, `UPDATE bouts SET result = $2, ended_at = $3 WHERE game = $1 AND ended_at = 0`, game, int(result), q.now().UnixMilli())
}

// Reseat writes a member's name in all their games of a room, and their player in one that
// is being played. It returns the games' IDs. Each gets a new revision, so a move that
// races with it is tried again.
func (tx *Tx) Reseat(ctx context.Context, room string, m Member) ([]string, error) {
	return tx.editSeats(ctx, `own_name = $3, own_player = CASE WHEN result = 0 AND ended_by = '' AND $4 <> '' THEN $4 ELSE own_player END`,
		`own_member = $2`, room, m.Number, m.Name, m.Player)
}

// ForgetNames takes every nickname out of a room's games, and returns the games' IDs.
func (tx *Tx) ForgetNames(ctx context.Context, room string) ([]string, error) {
	return tx.editSeats(ctx, `own_name = ''`, `own_member IN (SELECT number FROM room_members WHERE room = $1 AND NOT account)`, room)
}

// editSeats makes assignments to the own_ columns of a room's games, for each seat whose bout meets a condition.
func (tx *Tx) editSeats(ctx context.Context, assignments, condition string, args ...any) (games []string, err error) {
	statement := `UPDATE games SET revision = revision + 1, ` + assignments + ` WHERE id IN (SELECT game FROM bouts WHERE room = $1 AND ` + condition + `) RETURNING id`
	for _, statement := range forEachSeat(statement) {
		edited, err := tx.findTexts(ctx, statement, args...)
		if err != nil {
			return nil, err
		}
		games = append(games, edited...)
	}
	slices.Sort(games)
	return slices.Compact(games), nil
}
