package bridge

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"example.com/uttt/engine"
	"example.com/uttt/engine/lab/internal/process"
	"example.com/uttt/engine/ultimate"
)

// CodinGameVariant is the rule that CodinGame plays by.
const CodinGameVariant = "ultimate-count"

// A codinGameBot is told the opponent's last move and its own legal ones, each as a row and
// a column from 0 at the top left, and answers with one of them. It keeps the board itself.
type codinGameBot struct {
	*process.Process
	// known are the moves that it has been told or has played.
	known []string
}

// think first takes a bot that has been started in mid-game through its earlier turns, offering
// it just the move that was played. One that ignores the offer cannot be resumed.
func (b *codinGameBot) think(ctx context.Context, g *game) (string, error) {
	if g.Variant != CodinGameVariant || g.Position != "" {
		return "", errors.New("a CodinGame bot plays only " + CodinGameVariant + ", from the start")
	}
	if len(b.known) > len(g.Moves) || !slices.Equal(b.known, g.Moves[:len(b.known)]) {
		return "", errors.New("the game has left the bot's line")
	}
	for ply := len(b.known) + (len(g.Moves)-len(b.known))%2; ply < len(g.Moves); ply += 2 {
		if move, err := b.turn(ctx, g.Moves[:ply], g.Moves[ply:ply+1]); err != nil {
			return "", err
		} else if move != g.Moves[ply] {
			return "", fmt.Errorf("the bot cannot be resumed: offered only %s, it played %s", g.Moves[ply], move)
		}
	}
	return b.turn(ctx, g.Moves, g.Legal)
}

func (b *codinGameBot) turn(ctx context.Context, played, legal []string) (string, error) {
	lines := []string{"-1 -1", fmt.Sprint(len(legal))}
	if len(played) > 0 {
		lines[0] = rowAndColumn(played[len(played)-1])
	}
	for _, move := range legal {
		lines = append(lines, rowAndColumn(move))
	}
	if err := b.Say(strings.Join(lines, "\n")); err != nil {
		return "", err
	}
	answer, err := b.Hear(ctx)
	if err != nil {
		return "", err
	}
	move, err := readRowAndColumn(answer)
	b.known = append(slices.Clone(played), move)
	return move, err
}

func rowAndColumn(move string) string {
	m, _ := ultimate.Start().ParseMove(move) // The site wrote it.
	board, square := ultimate.Split(m.To)
	return fmt.Sprint(board/3*3+square/3, board%3*3+square%3)
}

// readRowAndColumn ignores whatever follows, which CodinGame shows as a remark.
func readRowAndColumn(line string) (move string, err error) {
	var row, column int
	if _, err := fmt.Sscan(line, &row, &column); err != nil || min(row, column) < 0 || max(row, column) > 8 {
		return "", fmt.Errorf("the bot said %.40q, which is not a row and a column from 0 to 8", line)
	}
	square := ultimate.Square(row/3*3+column/3, row%3*3+column%3)
	return ultimate.Start().FormatMove(engine.Place(square, engine.X)), nil
}
