package store

import (
	"context"
	"time"

	"example.com/uttt/web/internal/refusal"
)

// ErrNoTicket reports a ticket that is unknown, spent or out of date.
var ErrNoTicket = refusal.New("no-ticket")

// A Ticket is good once, for a short time.
type Ticket struct {
	ID, Player, Contents string
	Expires              time.Time
}

// AddTicket keeps a ticket.
func (q queries) AddTicket(ctx context.Context, t Ticket) error {
	return q.alter(ctx, []any{t.ID, t.Player, t.Contents, t.Expires.UnixMilli()},
		`INSERT INTO tickets (id, player, contents, expires_at) VALUES ($1, $2, $3, $4)`)
}

// Ticket returns a ticket without spending it, or [ErrNoTicket].
func (q queries) Ticket(ctx context.Context, id string) (t Ticket, err error) {
	err = q.findOne(ctx, ErrNoTicket, `SELECT id, player, contents, expires_at FROM tickets WHERE id = $1 AND expires_at > $2`,
		[]any{id, q.now().UnixMilli()}, &t.ID, &t.Player, &t.Contents, instant{&t.Expires})
	return t, err
}

// SpendTicket succeeds once for a ticket, on whichever node is first, and then returns [ErrNoTicket].
func (q queries) SpendTicket(ctx context.Context, id string) error {
	return q.alterOne(ctx, ErrNoTicket, `DELETE FROM tickets WHERE id = $1 AND expires_at > $2`, id, q.now().UnixMilli())
}

// RemoveTickets cancels a player's tickets.
func (q queries) RemoveTickets(ctx context.Context, player string) error {
	return q.alter(ctx, []any{player}, `DELETE FROM tickets WHERE player = $1`)
}

// CountGuess counts a guess as wrong, unless the most have been in a period that
// starts with the first. It counts before the guess is checked, so that guesses
// sent together cannot all slip through.
func (q queries) CountGuess(ctx context.Context, id string, most int, period time.Duration) (allowed bool, err error) {
	now := q.now()
	changed, err := q.writer.exec(ctx, `INSERT INTO guesses (id, wrong, expires_at) VALUES ($1, 1, $2)
		ON CONFLICT (id) DO UPDATE SET
			wrong = CASE WHEN guesses.expires_at > $3 THEN guesses.wrong + 1 ELSE 1 END,
			expires_at = CASE WHEN guesses.expires_at > $3 THEN guesses.expires_at ELSE excluded.expires_at END
		WHERE guesses.expires_at <= $3 OR guesses.wrong < $4`, id, now.Add(period).UnixMilli(), now.UnixMilli(), most)
	return changed > 0, err
}

// WrongGuesses returns how many have been counted in the present period.
func (q queries) WrongGuesses(ctx context.Context, id string) (wrong int, err error) {
	err = q.findOne(ctx, nil, `SELECT wrong FROM guesses WHERE id = $1 AND expires_at > $2`, []any{id, q.now().UnixMilli()}, &wrong)
	return wrong, err
}

// UncountGuess takes back a guess that was not wrong after all.
func (q queries) UncountGuess(ctx context.Context, id string) error {
	return q.alter(ctx, []any{id}, `UPDATE guesses SET wrong = wrong - 1 WHERE id = $1 AND wrong > 0`)
}

// RemoveLapsed removes the tickets and counts of guesses that are out of date, and
// the devices last seen before a time.
func (q queries) RemoveLapsed(ctx context.Context, unseenSince time.Time) error {
	err := q.alter(ctx, []any{q.now().UnixMilli()}, `DELETE FROM tickets WHERE expires_at <= $1`, `DELETE FROM guesses WHERE expires_at <= $1`)
	if err != nil {
		return err
	}
	return q.alter(ctx, []any{unseenSince.UnixMilli()}, `DELETE FROM devices WHERE seen_at < $1`)
}
