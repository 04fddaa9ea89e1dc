package store

import (
	"context"
	"time"
)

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
func (q queries) WrongGuesses(ctx context.Context, id string) (int, error) {
	return findValue[int](ctx, q, `SELECT wrong FROM guesses WHERE id = $1 AND expires_at > $2`, id, q.now().UnixMilli())
}

// UncountGuess takes back a guess that was not wrong after all.
func (q queries) UncountGuess(ctx context.Context, id string) error {
	return q.alter(ctx, `UPDATE guesses SET wrong = wrong - 1 WHERE id = $1 AND wrong > 0`, id)
}
