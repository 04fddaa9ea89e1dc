package store

import "context"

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
	return findAll(ctx, q, func(m *Mark) []any { return []any{&m.Member, &m.Task, &m.Done} }, `SELECT number, task, done FROM (
		SELECT m.number, 'lesson:' || t.lesson AS task, TRUE AS done`+from("solved_lessons")+` UNION ALL
		SELECT m.number, 'puzzle:' || t.puzzle, t.solved`+from("puzzle_results")+` UNION ALL
		SELECT m.number, 'rung:' || t.rung, TRUE`+from("ladder_wins")+`
		) AS marks WHERE (SELECT ' ' || work || ' ' FROM rooms WHERE id = $1) LIKE '% ' || task || ' %'`, room, member)
}
