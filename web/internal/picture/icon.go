package picture

import (
	"bytes"
	"encoding/binary"
	"image"
	"image/png"
)

// Icon draws the site's X and O as a square PNG. They keep within the middle
// 80%, which is what a launcher's mask is sure to leave.
func Icon(side int) []byte { return icon(side, side*14/100) }

// Favicon returns the same, without the margin, as a Windows icon.
func Favicon() []byte {
	const side, headerBytes = 32, 22
	picture := icon(side, 0)
	// One image, with one plane of 32 bits, and then its length and where it starts.
	header := []byte{0, 0, 1, 0, 1, 0, side, side, 0, 0, 1, 0, 32, 0}
	header = binary.LittleEndian.AppendUint32(header, uint32(len(picture)))
	return append(binary.LittleEndian.AppendUint32(header, headerBytes), picture...)
}

func icon(side, margin int) []byte {
	c := newCanvas(image.Rect(0, 0, side, side), playable)
	within := c.Bounds().Inset(margin)
	markSide := within.Dx() * 63 / 100
	c.mark(square(within.Min, markSide), "x", marks["x"])
	c.mark(square(within.Max.Sub(image.Pt(markSide, markSide)), markSide), "o", marks["o"])
	var out bytes.Buffer
	_ = png.Encode(&out, c.Paletted) // a buffer takes every write
	return out.Bytes()
}
