package store

import "context"

// AddLessons notes that a player has solved lessons, unless that is known.
func (q queries) AddLessons(ctx context.Context, player string, slugs ...string) error {
	for _, slug := range slugs {
		err := q.alter(ctx,
			`INSERT INTO solved_lessons (player, lesson, played_at) VALUES ($1, $2, $3) ON CONFLICT DO NOTHING`, player, slug, q.now().UnixMilli())
		if err != nil {
			return err
		}
	}
	return nil
}
