package store

import (
	"context"
	"fmt"
	"strings"

	"example.com/uttt/engine"
	"example.com/uttt/engine/game"
)

// SaveReview keeps the engine's line for each position of a game's history, in
// place of any earlier review. It does nothing if the game has been deleted.
func (q queries) SaveReview(ctx context.Context, id string, h game.History, lines []engine.Line) error {
	var text strings.Builder
	for ply, line := range lines {
		fmt.Fprintf(&text, "%.4f %t %d", line.Value.Chance, line.Value.Proven, line.Value.Plies)
		p := h.Position(ply)
		for _, m := range line.Moves {
			text.WriteString(" " + p.FormatMove(m))
		}
		text.WriteString("\n")
	}
	return q.alter(ctx, `INSERT INTO reviews (game, moves, lines) SELECT id, $2, $3 FROM games WHERE id = $1
		ON CONFLICT (game) DO UPDATE SET moves = excluded.moves, lines = excluded.lines`, id, reviewed(h), text.String())
}

// reviewed includes the variant, which can change while a game is untouched.
func reviewed(h game.History) string { return h.Variant().ID + " " + h.String() }

// Review returns the lines saved for just this history of a game, or nil.
func (q queries) Review(ctx context.Context, id string, h game.History) ([]engine.Line, error) {
	text, err := findValue[string](ctx, q, `SELECT lines FROM reviews WHERE game = $1 AND moves = $2`, id, reviewed(h))
	if err != nil {
		return nil, err
	}
	var lines []engine.Line
	for row := range strings.Lines(text) {
		line, err := parseLine(h.Position(min(len(lines), h.Len())), row)
		if err != nil {
			return nil, fmt.Errorf("load a review: position %d: %s", len(lines), err.Error()) // wrapped, it would pass for a refusal
		}
		lines = append(lines, line)
	}
	return lines, nil
}

func parseLine(p engine.Position, row string) (line engine.Line, err error) {
	var first string
	if _, err := fmt.Sscan(row, &line.Value.Chance, &line.Value.Proven, &line.Value.Plies, &first); err != nil {
		return line, err
	}
	for _, text := range strings.Fields(row)[3:] {
		m, err := p.ParseMove(text)
		if err == nil {
			p, err = p.Play(m)
		}
		if err != nil {
			return line, err
		}
		line.Moves = append(line.Moves, m)
	}
	return line, nil
}
