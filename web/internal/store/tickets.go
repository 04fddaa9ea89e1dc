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
	return q.alter(ctx,
		`INSERT INTO tickets (id, player, contents, expires_at) VALUES ($1, $2, $3, $4)`, t.ID, t.Player, t.Contents, t.Expires.UnixMilli())
}

// Ticket returns a ticket without spending it, or [ErrNoTicket].
func (q queries) Ticket(ctx context.Context, id string) (t Ticket, err error) {
	err = q.findOne(ctx, ErrNoTicket, `SELECT id, player, contents, expires_at FROM tickets WHERE id = $1 AND expires_at > $2`,
		[]any{id, q.now().UnixMilli()}, &t.ID, &t.Player, &t.Contents, millis{&t.Expires})
	return t, err
}

// SpendTicket succeeds once for a ticket, on whichever node is first, and then returns [ErrNoTicket].
func (q queries) SpendTicket(ctx context.Context, id string) error {
	return q.alterOne(ctx, ErrNoTicket, `DELETE FROM tickets WHERE id = $1 AND expires_at > $2`, id, q.now().UnixMilli())
}

// RemoveTickets cancels a player's tickets.
func (q queries) RemoveTickets(ctx context.Context, player string) error {
	return q.alter(ctx, `DELETE FROM tickets WHERE player = $1`, player)
}
