package store

import (
	"context"
	"strings"
	"time"

	"example.com/uttt/web/internal/refusal"
)

// ErrSignedOut reports a device that is not, or no longer, signed in.
var ErrSignedOut = refusal.New("signed-out")

// An Agent is a kind of browser on a kind of machine, either of which may be unknown.
type Agent struct{ Browser, Platform string }

// A Device is one browser's revocable session on an account.
type Device struct {
	ID string
	Agent
	// Proved is when it last gave a password, a passkey or a recovery code.
	Created, Seen, Proved time.Time
	// CodesSalt is set while it may show new recovery codes.
	CodesSalt string
}

const deviceColumns = `id, browser, platform, devices.created_at, seen_at, proved_at, codes_salt`

func (d *Device) fields() []any {
	return []any{&d.ID, &d.Browser, &d.Platform, millis{&d.Created}, millis{&d.Seen}, millis{&d.Proved}, &d.CodesSalt}
}

// A Session is a device with all that a request needs to know of its account.
type Session struct {
	Account
	Device  Device
	Lessons []string
}

// SessionOf returns a device's session in one query, or [ErrSignedOut].
func (q queries) SessionOf(ctx context.Context, device string) (s Session, err error) {
	const query = `SELECT ` + accountColumns + `, ` + deviceColumns + `,
		(SELECT coalesce(string_agg(lesson, ' '), '') FROM solved_lessons WHERE solved_lessons.player = accounts.player)
		FROM devices JOIN accounts ON accounts.player = devices.player WHERE id = $1 AND NOT closed`
	var lessons string
	err = q.findOne(ctx, ErrSignedOut, query, []any{device}, append(append(s.fields(), s.Device.fields()...), &lessons)...)
	s.Lessons = strings.Fields(lessons)
	return s, err
}

// mostDevices bounds an account's devices. Past it, those longest unseen are signed out.
const mostDevices = 50

// AddDevice signs a device in.
func (tx *Tx) AddDevice(ctx context.Context, player string, d Device) error {
	err := tx.alter(ctx, `DELETE FROM devices WHERE player = $1
		AND id NOT IN (SELECT id FROM devices WHERE player = $1 ORDER BY seen_at DESC, id LIMIT $2)`, player, mostDevices-1)
	if err != nil {
		return err
	}
	return tx.alter(ctx,
		`INSERT INTO devices (id, player, browser, platform, created_at, seen_at, proved_at, codes_salt) VALUES ($1, $2, $3, $4, $5, $5, $6, '')`, d.ID, player, d.Browser, d.Platform, tx.now().UnixMilli(), toMillis(d.Proved))
}

// Devices returns an account's devices, the last seen first.
func (q queries) Devices(ctx context.Context, player string) ([]Device, error) {
	return findAll(ctx, q, (*Device).fields, `SELECT `+deviceColumns+` FROM devices WHERE player = $1 ORDER BY seen_at DESC, id`, player)
}

// SeeDevice notes that a device is in use.
func (q queries) SeeDevice(ctx context.Context, device string) error {
	return q.alter(ctx, `UPDATE devices SET seen_at = $2 WHERE id = $1`, device, q.now().UnixMilli())
}

// ProveDevice notes that a device has just given the password.
func (q queries) ProveDevice(ctx context.Context, device string) error {
	return q.alterOne(ctx, ErrSignedOut, `UPDATE devices SET proved_at = $2 WHERE id = $1`, device, q.now().UnixMilli())
}

// RemoveDevice signs out one of an account's devices, if it is signed in.
func (q queries) RemoveDevice(ctx context.Context, player, device string) error {
	return q.alter(ctx, `DELETE FROM devices WHERE player = $1 AND id = $2`, player, device)
}

// RemoveOtherDevices signs out all of an account's devices but one, which may be "".
func (q queries) RemoveOtherDevices(ctx context.Context, player, kept string) error {
	return q.alter(ctx, `DELETE FROM devices WHERE player = $1 AND id <> $2`, player, kept)
}
