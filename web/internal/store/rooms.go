package store

import (
	"context"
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

const roomColumns = `id, code, name, host_player, locked, made_names, bots, listed, work, pass, pass_until, used_at`

func (r *Room) fields() []any {
	return []any{&r.ID, &r.Code, &r.Name, &r.Host, &r.Locked, &r.MadeNames, &r.Bots, &r.Listed, &r.Work, &r.Pass.Code, millis{&r.Pass.Until}, millis{&r.Used}}
}

const memberColumns = `number, player, name, account, state, carried, pass, pass_until, seen_at`

func (m *Member) fields() []any {
	return []any{&m.Number, &m.Player, &m.Name, &m.Account, &m.State, &m.Carried, &m.Pass.Code, millis{&m.Pass.Until}, millis{&m.Seen}}
}

// AddRoom returns [ErrConflict] if the room's ID or code is taken.
func (q queries) AddRoom(ctx context.Context, r Room) error {
	r.Used = q.now()
	return q.alterOne(ctx, ErrConflict, `INSERT INTO rooms (`+roomColumns+`) VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12) ON CONFLICT DO NOTHING`, r.fields()...)
}

// LockRoom keeps other changes to a room waiting until the transaction ends, and marks it as used.
func (tx *Tx) LockRoom(ctx context.Context, id string) error {
	return tx.alter(ctx, `UPDATE rooms SET used_at = $2 WHERE id = $1`, id, tx.now().UnixMilli())
}

// SaveRoom writes what a host can change.
func (tx *Tx) SaveRoom(ctx context.Context, r Room) error {
	return tx.alter(ctx, `UPDATE rooms SET (name, host_player, locked, made_names, bots, work, pass, pass_until) = ($2, $3, $4, $5, $6, $7, $8, $9) WHERE id = $1`,
		r.ID, r.Name, r.Host, r.Locked, r.MadeNames, r.Bots, r.Work, r.Pass.Code, millis{&r.Pass.Until})
}

// Room returns the room with an ID, or [ErrNoRoom].
func (q queries) Room(ctx context.Context, id string) (Room, error) { return q.roomBy(ctx, "id", id) }

// RoomWithCode returns the room with a code, or [ErrNoRoom].
func (q queries) RoomWithCode(ctx context.Context, code string) (Room, error) {
	return q.roomBy(ctx, "code", code)
}

func (q queries) roomBy(ctx context.Context, column, value string) (r Room, err error) {
	err = q.findOne(ctx, ErrNoRoom, `SELECT `+roomColumns+` FROM rooms WHERE `+column+` = $1`, []any{value}, r.fields()...)
	return r, err
}

// RoomsOf returns the rooms that a player hosts or has a place in, the last used first.
func (q queries) RoomsOf(ctx context.Context, player string) ([]Room, error) {
	return findAll(ctx, q, (*Room).fields, `SELECT `+roomColumns+` FROM rooms WHERE id IN (SELECT id FROM rooms WHERE host_player = $1
		UNION SELECT room FROM room_members WHERE player = $1 AND state IN ('in', 'resting')) ORDER BY used_at DESC, id LIMIT 200`, player)
}

// AbandonedRooms returns the IDs of rooms that have no host, or were last used before a time.
func (q queries) AbandonedRooms(ctx context.Context, before time.Time) ([]string, error) {
	return q.findTexts(ctx, `SELECT id FROM rooms WHERE host_player = '' OR used_at < $1`, before.UnixMilli())
}

// DeleteRoom removes a room with its members and tournaments, and not their games.
func (tx *Tx) DeleteRoom(ctx context.Context, id string) error {
	return tx.alter(ctx, `DELETE FROM rooms WHERE id = $1`, id)
}

// Members returns everyone who has had a place in a room, by number.
func (q queries) Members(ctx context.Context, room string) ([]Member, error) {
	return findAll(ctx, q, (*Member).fields, `SELECT `+memberColumns+` FROM room_members WHERE room = $1 ORDER BY number`, room)
}

// PutMember adds a member, or replaces the one with that number.
func (tx *Tx) PutMember(ctx context.Context, room string, m Member) error {
	return tx.alter(ctx, `INSERT INTO room_members (`+memberColumns+`, room) VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10)
		ON CONFLICT (room, number) DO UPDATE SET (player, name, account, state, carried, pass, pass_until, seen_at) = ($2, $3, $4, $5, $6, $7, $8, $9)`,
		append(m.fields(), room)...)
}

// RestMember stops pairing a player who is [Ready].
func (tx *Tx) RestMember(ctx context.Context, room, player string) error {
	return tx.alter(ctx, `UPDATE room_members SET state = 'resting' WHERE room = $1 AND player = $2 AND state = 'in'`, room, player)
}
