package store

import (
	"context"
	"fmt"
	"time"
)

// A Study is a state of the analysis page. One without a Query is a draft: a tree
// that is stored only because it is too long for an address.
type Study struct{ ID, Query, Tree string }

// SaveStudy stores a study, or renews the one that has its ID.
func (q queries) SaveStudy(ctx context.Context, s Study) error {
	return q.alter(ctx, `INSERT INTO studies (id, query, tree, saved_at) VALUES ($1, $2, $3, $4)
		ON CONFLICT (id) DO UPDATE SET saved_at = excluded.saved_at`, s.ID, s.Query, s.Tree, q.now().UnixMilli())
}

// Study returns the study with an ID, or the zero Study.
func (q queries) Study(ctx context.Context, id string) (s Study, err error) {
	err = q.findOne(ctx, nil, `SELECT id, query, tree FROM studies WHERE id = $1`, []any{id}, &s.ID, &s.Query, &s.Tree)
	return s, err
}

// ExpireStudies removes the drafts last saved before a time and, with shared, the other studies too.
func (s *Store) ExpireStudies(ctx context.Context, before time.Time, shared bool) error {
	remove := `DELETE FROM studies WHERE id > $1 AND id <= $2 AND saved_at < $3`
	if !shared {
		remove += ` AND query = ''`
	}
	_, err := s.sweep(ctx, before,
		`SELECT max(id), min(saved_at) FROM (SELECT id, saved_at FROM studies WHERE id > $1 ORDER BY id LIMIT $2) AS batch`, remove)
	if err != nil {
		return fmt.Errorf("remove old studies: %w", err)
	}
	return nil
}
