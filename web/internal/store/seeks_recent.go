package store

import (
	"context"
	"time"
)

// SeeksOfSince is SeeksOf with the player's own that were made since a time, however they have ended.
func (q queries) SeeksOfSince(ctx context.Context, player string, since time.Time) ([]Seek, error) {
	return q.seeksWhere(ctx, `id IN (SELECT id FROM seeks WHERE player = $1 AND created_at >= $2
		UNION ALL SELECT id FROM seeks WHERE ending = '' AND player = $1
		UNION ALL SELECT id FROM seeks WHERE ending = '' AND invited_player = $1) ORDER BY seeks.created_at, id`, player, since.UnixMilli())
}
