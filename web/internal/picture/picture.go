// Package picture draws a board as a PNG, for link previews.
package picture

import (
	"bytes"
	"image"
	"image/color"
	"image/png"
	"sync"

	"example.com/uttt/templates"
)

// The picture has the proportions that preview cards use, with the board in the
// middle so that a square crop keeps it whole.
const (
	width, height = 800, 420
	side          = 384
	ultimateGap   = 12
)

var (
	paper    = color.RGBA{0xf7, 0xf5, 0xf0, 0xff}
	white    = color.RGBA{0xff, 0xff, 0xff, 0xff}
	rule     = color.RGBA{0xb9, 0xb4, 0xa6, 0xff}
	ink      = color.RGBA{0x1d, 0x23, 0x30, 0xff}
	playable = color.RGBA{0xff, 0xe9, 0x8f, 0xff}
	drawn    = color.RGBA{0xd9, 0xd7, 0xd1, 0xff}
	marks    = map[string]color.RGBA{"x": {0x1c, 0x5f, 0xc4, 0xff}, "o": {0xc8, 0x40, 0x1a, 0xff}}
)

// PNG draws a board in the light theme.
func PNG(b templates.Board) ([]byte, error) {
	c := newCanvas(image.Rect(0, 0, width, height), paper)

	across, gap := 1, 0
	if len(b.Smalls) > 1 {
		across, gap = 3, ultimateGap
	}
	span := len(b.Rows) / across
	cellSide := (side - (across-1)*gap) / len(b.Rows)
	whole := cellSide*len(b.Rows) + (across-1)*gap
	origin := image.Pt((width-whole)/2, (height-whole)/2)

	for i, small := range b.Smalls {
		corner := origin.Add(image.Pt(i%across, i/across).Mul(span*cellSide + gap))
		frame := square(corner, span*cellSide)
		if winner := map[string]string{"won-x": "x", "won-o": "o"}[small.State]; winner != "" {
			c.fill(frame, marks[winner])
			c.mark(frame, winner, white)
			continue
		}
		c.fill(frame.Inset(-1), rule)
		for j := range span * span {
			cell := b.Rows[i/across*span+j/span][i%across*span+j%span]
			c.cell(square(corner.Add(image.Pt(j%span, j/span).Mul(cellSide)), cellSide), cell)
		}
	}
	if l := b.Line; l != nil {
		at := func(x, y int) image.Point { return origin.Add(image.Pt(x, y).Mul(whole).Div(100)) }
		c.line(at(l.X1, l.Y1), at(l.X2, l.Y2), 5, ink)
	}

	var out bytes.Buffer
	err := (&png.Encoder{CompressionLevel: png.BestSpeed, BufferPool: &compressors}).Encode(&out, c.Paletted)
	return out.Bytes(), err
}

// compressors are too large to make for each picture.
var compressors bufferPool

type bufferPool struct{ pool sync.Pool }

func (p *bufferPool) Put(buffer *png.EncoderBuffer) { p.pool.Put(buffer) }

func (p *bufferPool) Get() *png.EncoderBuffer {
	buffer, _ := p.pool.Get().(*png.EncoderBuffer)
	return buffer
}

func square(corner image.Point, side int) image.Rectangle {
	return image.Rectangle{corner, corner.Add(image.Pt(side, side))}
}

func (c canvas) cell(r image.Rectangle, cell templates.Cell) {
	background := white
	switch {
	case cell.Covered:
		background = drawn
	case cell.Buttons[0].Why == "":
		background = playable
	}
	c.fill(r.Inset(1), background)
	c.mark(r, cell.Mark, marks[cell.Mark])
}
