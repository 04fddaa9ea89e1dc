package store

import (
	"context"
	"database/sql"
	"database/sql/driver"
	"fmt"
	"time"

	"example.com/uttt/web/internal/refusal"
)

// A transaction takes its locks in this order, so that none waits in a circle: a room,
// its games, its members and bouts, and last its tournament.

// ErrNoRoom reports a code or an ID that no room has.
var ErrNoRoom = refusal.New("no-room")

// A Room is a group of people with a host.
type Room struct {
	// ID is public. Code lets people in.
	ID, Code   string
	Name, Host string
	// Locked keeps newcomers out, MadeNames gives them a nickname, and Listed makes the arenas public.
	Locked, MadeNames, Listed bool
	// Bots lets them join.
	Bots bool
	// Work is the tasks that are set, between spaces.
	Work string
	Pass Pass
	Used time.Time
}

// A Pass moves a place to another device, once.
type Pass struct {
	Code  string
	Until time.Time
}

// A MemberState says whether a member takes part.
type MemberState string

// The states. Only a member who is Ready is paired.
const (
	Ready    MemberState = "in"
	Resting  MemberState = "resting"
	Departed MemberState = "left"
	Removed  MemberState = "removed"
)

// A Member is a place in a room, and the player who holds it.
type Member struct {
	// Number counts from 1, in the order of arrival.
	Number       int
	Player, Name string
	// Account is set if the name is a username.
	Account bool
	State   MemberState
	// Carried is the tasks that were done on earlier devices.
	Carried string
	Pass    Pass
	Seen    time.Time
}

// Gone reports whether the member has left or been removed.
func (m Member) Gone() bool { return m.State == Departed || m.State == Removed }

// millis is a column of Unix milliseconds, in which 0 is the zero time.
type millis struct{ *time.Time }

func (m millis) Value() (driver.Value, error) {
	if m.IsZero() {
		return int64(0), nil
	}
	return m.UnixMilli(), nil
}

func (m millis) Scan(column any) error {
	var n sql.NullInt64
	err := n.Scan(column)
	if *m.Time = (time.Time{}); n.Int64 != 0 {
		*m.Time = time.UnixMilli(n.Int64)
	}
	return err
}

// The fields methods serve both to scan a row and to write one.

const roomColumns = `id, code, name, host_player, locked, made_names, bots, listed, work, pass, pass_until, used_at`

func (r *Room) fields() []any {
	return []any{&r.ID, &r.Code, &r.Name, &r.Host, &r.Locked, &r.MadeNames, &r.Bots, &r.Listed, &r.Work, &r.Pass.Code, millis{&r.Pass.Until}, millis{&r.Used}}
}

const memberColumns = `number, player, name, account, state, carried, pass, pass_until, seen_at`

func (m *Member) fields() []any {
	return []any{&m.Number, &m.Player, &m.Name, &m.Account, &m.State, &m.Carried, &m.Pass.Code, millis{&m.Pass.Until}, millis{&m.Seen}}
}

// scanAll scans every row of a query into the fields of a T.
func scanAll[T any](ctx context.Context, q queries, fields func(*T) []any, query string, args ...any) (all []T, err error) {
	err = q.reader.rows(ctx, query, args, func(rows *sql.Rows) error {
		all = append(all, *new(T))
		return rows.Scan(fields(&all[len(all)-1])...)
	})
	if err != nil {
		return nil, fmt.Errorf("load rows of %T: %w", *new(T), err)
	}
	return all, nil
}

func only[T any](value *T) []any { return []any{value} }

// do runs a statement that may change any number of rows.
func (q queries) do(ctx context.Context, what, statement string, args ...any) error {
	if _, err := q.writer.exec(ctx, statement, args...); err != nil {
		return fmt.Errorf("%s: %w", what, err)
	}
	return nil
}

// AddRoom returns [ErrConflict] if the room's ID or code is taken.
func (q queries) AddRoom(ctx context.Context, r Room) error {
	r.Used = q.now()
	return q.changeOne(ctx, "add a room", `INSERT INTO rooms (`+roomColumns+`) VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12) ON CONFLICT DO NOTHING`, r.fields()...)
}

// LockRoom keeps other changes to a room waiting until the transaction ends, and marks it as used.
func (tx *Tx) LockRoom(ctx context.Context, id string) error {
	return tx.do(ctx, "lock a room", `UPDATE rooms SET used_at = $2 WHERE id = $1`, id, tx.now().UnixMilli())
}

// SaveRoom writes what a host can change.
func (tx *Tx) SaveRoom(ctx context.Context, r Room) error {
	return tx.do(ctx, "save a room", `UPDATE rooms SET (name, host_player, locked, made_names, bots, work, pass, pass_until) = ($2, $3, $4, $5, $6, $7, $8, $9) WHERE id = $1`,
		r.ID, r.Name, r.Host, r.Locked, r.MadeNames, r.Bots, r.Work, r.Pass.Code, millis{&r.Pass.Until})
}

// Room returns the room with an ID, or [ErrNoRoom].
func (q queries) Room(ctx context.Context, id string) (Room, error) { return q.roomBy(ctx, "id", id) }

// RoomWithCode returns the room with a code, or [ErrNoRoom].
func (q queries) RoomWithCode(ctx context.Context, code string) (Room, error) {
	return q.roomBy(ctx, "code", code)
}

func (q queries) roomBy(ctx context.Context, column, value string) (Room, error) {
	rooms, err := scanAll(ctx, q, (*Room).fields, `SELECT `+roomColumns+` FROM rooms WHERE `+column+` = $1`, value)
	if err != nil {
		return Room{}, err
	} else if len(rooms) == 0 {
		return Room{}, ErrNoRoom
	}
	return rooms[0], nil
}

// RoomsOf returns the rooms that a player hosts or has a place in, the last used first.
func (q queries) RoomsOf(ctx context.Context, player string) ([]Room, error) {
	return scanAll(ctx, q, (*Room).fields, `SELECT `+roomColumns+` FROM rooms WHERE id IN (SELECT id FROM rooms WHERE host_player = $1
		UNION SELECT room FROM room_members WHERE player = $1 AND state IN ('in', 'resting')) ORDER BY used_at DESC, id LIMIT 200`, player)
}

// AbandonedRooms returns the IDs of rooms that have no host, or were last used before a time.
func (q queries) AbandonedRooms(ctx context.Context, before time.Time) ([]string, error) {
	return scanAll(ctx, q, only[string], `SELECT id FROM rooms WHERE host_player = '' OR used_at < $1`, before.UnixMilli())
}

// DeleteRoom removes a room with its members and tournaments, and not their games.
func (tx *Tx) DeleteRoom(ctx context.Context, id string) error {
	return tx.do(ctx, "delete a room", `DELETE FROM rooms WHERE id = $1`, id)
}

// Members returns everyone who has had a place in a room, by number.
func (q queries) Members(ctx context.Context, room string) ([]Member, error) {
	return scanAll(ctx, q, (*Member).fields, `SELECT `+memberColumns+` FROM room_members WHERE room = $1 ORDER BY number`, room)
}

// PutMember adds a member, or replaces the one with that number.
func (tx *Tx) PutMember(ctx context.Context, room string, m Member) error {
	return tx.do(ctx, "save a member", `INSERT INTO room_members (`+memberColumns+`, room) VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10)
		ON CONFLICT (room, number) DO UPDATE SET (player, name, account, state, carried, pass, pass_until, seen_at) = ($2, $3, $4, $5, $6, $7, $8, $9)`,
		append(m.fields(), room)...)
}

// RestMember stops pairing a player who is [Ready].
func (tx *Tx) RestMember(ctx context.Context, room, player string) error {
	return tx.do(ctx, "rest a member", `UPDATE room_members SET state = 'resting' WHERE room = $1 AND player = $2 AND state = 'in'`, room, player)
}

// A Mark is a member's result at a task, such as "lesson:send", "puzzle:1f2e3d4c" or "rung:3".
type Mark struct {
	Member int
	Task   string
	// Done is unset for a puzzle that was missed at the first try.
	Done bool
}

// Marks returns the results at the tasks that a room has set, and at no others: for one
// member, or with 0 for all.
func (q queries) Marks(ctx context.Context, room string, member int) ([]Mark, error) {
	from := func(table string) string {
		return ` FROM room_members m JOIN ` + table + ` t ON t.player = m.player WHERE m.room = $1 AND $2 IN (0, m.number)`
	}
	return scanAll(ctx, q, func(m *Mark) []any { return []any{&m.Member, &m.Task, &m.Done} }, `SELECT number, task, done FROM (
		SELECT m.number, 'lesson:' || t.lesson AS task, TRUE AS done`+from("solved_lessons")+` UNION ALL
		SELECT m.number, 'puzzle:' || t.puzzle, t.solved`+from("puzzle_results")+` UNION ALL
		SELECT m.number, 'rung:' || t.rung, TRUE`+from("ladder_wins")+`
		) AS marks WHERE (SELECT ' ' || work || ' ' FROM rooms WHERE id = $1) LIKE '% ' || task || ' %'`, room, member)
}
