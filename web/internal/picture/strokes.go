package picture

import (
	"bytes"
	"image"
	"image/color"
	"math"
)

// shades is how many steps a smooth edge has.
const shades = 8

// A canvas makes its palette as it goes. One byte to a pixel is several times
// quicker to encode than three.
type canvas struct {
	*image.Paletted
	indexes map[color.RGBA]uint8
}

func newCanvas(bounds image.Rectangle, background color.RGBA) canvas {
	return canvas{image.NewPaletted(bounds, color.Palette{background}), map[color.RGBA]uint8{background: 0}}
}

// index adds a colour to the palette, or once that is full, finds the nearest.
func (c canvas) index(colour color.RGBA) uint8 {
	index, known := c.indexes[colour]
	if !known {
		if len(c.Palette) < 256 {
			c.Palette = append(c.Palette, colour)
		}
		index = uint8(c.Palette.Index(colour))
		c.indexes[colour] = index
	}
	return index
}

func (c canvas) fill(r image.Rectangle, with color.RGBA) {
	row := bytes.Repeat([]byte{c.index(with)}, r.Dx())
	for y := r.Min.Y; y < r.Max.Y; y++ {
		copy(c.Pix[c.PixOffset(r.Min.X, y):], row)
	}
}

// mark draws "x" or "o" in a square, and nothing for any other name.
func (c canvas) mark(r image.Rectangle, name string, with color.RGBA) {
	side := float64(r.Dx())
	switch in := r.Inset(r.Dx() * 3 / 10); name {
	case "x":
		c.line(in.Min, in.Max, side/18, with)
		c.line(image.Pt(in.Min.X, in.Max.Y), image.Pt(in.Max.X, in.Min.Y), side/18, with)
	case "o":
		cx, cy := float64(r.Min.X)+side/2, float64(r.Min.Y)+side/2
		c.stroke(r, side/18, with, func(x, y float64) float64 { return math.Abs(math.Hypot(x-cx, y-cy) - side*0.23) })
	}
}

func (c canvas) line(from, to image.Point, radius float64, with color.RGBA) {
	dx, dy := float64(to.X-from.X), float64(to.Y-from.Y)
	c.stroke(image.Rectangle{from, to}.Canon().Inset(-int(radius)-2), radius, with, func(x, y float64) float64 {
		x, y = x-float64(from.X), y-float64(from.Y)
		along := max(0, min(1, (x*dx+y*dy)/(dx*dx+dy*dy)))
		return math.Hypot(x-along*dx, y-along*dy)
	})
}

// stroke paints, with smooth edges, the pixels within radius of a shape.
func (c canvas) stroke(within image.Rectangle, radius float64, with color.RGBA, distance func(x, y float64) float64) {
	within = within.Intersect(c.Rect)
	for y := within.Min.Y; y < within.Max.Y; y++ {
		for x := within.Min.X; x < within.Max.X; x++ {
			cover := math.Round(shades*min(1, radius+0.5-distance(float64(x)+0.5, float64(y)+0.5))) / shades
			if cover <= 0 {
				continue
			}
			blend := func(under, over uint8) uint8 { return uint8(float64(under)*(1-cover) + float64(over)*cover) }
			under := c.At(x, y).(color.RGBA)
			c.SetColorIndex(x, y, c.index(color.RGBA{blend(under.R, with.R), blend(under.G, with.G), blend(under.B, with.B), 0xff}))
		}
	}
}
