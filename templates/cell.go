package templates

import (
	"context"
	"io"
	"strconv"
	"strings"
	"sync"

	"github.com/a-h/templ"
)

// A cellLook is all that the markup of a live cell depends on.
type cellLook struct {
	// place counts the cells in reading order.
	place                         int
	classes, mark, letter, number string
	// The second button is Wild's alone, and is zero if there is none.
	buttons    [2]buttonLook
	pickAction string
}

// A buttonLook has no Why if the board gives it.
type buttonLook struct {
	Square
	playable bool
}

func (b *Board) look(row, column int) cellLook {
	c := &b.Rows[row][column]
	look := cellLook{place: row*len(b.Rows[row]) + column, classes: c.classes(), mark: c.Mark, letter: c.Letter, number: c.Number}
	for i, s := range c.Buttons[:min(len(c.Buttons), len(look.buttons))] {
		look.buttons[i] = buttonLook{s, s.Why == ""}
		if s.Why == b.Why || s.Why == b.Locked {
			look.buttons[i].Why = ""
		}
		if s.Name == "from" {
			look.pickAction = b.PickAction
		}
	}
	return look
}

// drawnCells keeps the markup of cells, since the same few thousand make up every
// board and drawing them was half the cost of a page. It starts afresh when full.
var drawnCells = struct {
	sync.RWMutex
	markup map[cellLook]string
}{markup: map[cellLook]string{}}

const mostDrawnCells = 8192

func (c cellLook) partID() string { return "c" + strconv.Itoa(c.place) }

// cells draws a row of a live board.
func cells(b *Board, row int) templ.ComponentFunc {
	return func(ctx context.Context, w io.Writer) error {
		p := patcherOf(ctx)
		draw := func(look cellLook) templ.Component { return templ.Raw(drawCell(ctx, look)) }
		for column := range b.Rows[row] {
			if err := drawLeaf(ctx, w, p, b.look(row, column), draw); err != nil {
				return err
			}
		}
		return nil
	}
}

func drawCell(ctx context.Context, look cellLook) (string, error) {
	drawnCells.RLock()
	markup, known := drawnCells.markup[look]
	drawnCells.RUnlock()
	if known {
		return markup, nil
	}
	var drawn strings.Builder
	if err := cell(look).Render(ctx, &drawn); err != nil {
		return "", err
	}
	drawnCells.Lock()
	defer drawnCells.Unlock()
	if len(drawnCells.markup) >= mostDrawnCells {
		clear(drawnCells.markup)
	}
	drawnCells.markup[look] = drawn.String()
	return drawn.String(), nil
}
