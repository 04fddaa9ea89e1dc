package picture

import (
	"bytes"
	"image/color"
	"image/png"
	"testing"

	"example.com/uttt/engine"
	"example.com/uttt/engine/game"
	"example.com/uttt/engine/variant"
	"example.com/uttt/templates"
	"example.com/uttt/web/internal/view"
)

// finished plays a game to its end, which has the most to draw.
func finished(t testing.TB, v variant.Variant) templates.Board {
	h, err := game.Replay(v, "", "")
	for err == nil && h.Len() < 100 && h.Last().Outcome() == engine.Ongoing {
		moves := h.Last().Moves()
		h, err = h.Play(moves[h.Len()*7%len(moves)])
	}
	if err != nil {
		t.Fatal(err)
	}
	return view.Board(h, view.BoardOptions{})
}

func TestEveryVariantIsDrawnInItsTrueColours(t *testing.T) {
	for _, v := range variant.All() {
		data, err := PNG(finished(t, v))
		if err != nil {
			t.Fatal(err)
		}
		picture, err := png.Decode(bytes.NewReader(data))
		if err != nil {
			t.Fatal(err)
		}
		pixels := map[color.Color]int{}
		for i := range width * height {
			pixels[picture.At(i%width, i/width)]++
		}
		if pixels[paper] < width*height/2 || pixels[marks["x"]] < 20 || pixels[marks["o"]] < 20 {
			t.Errorf("%s has %d pixels of paper, %d of X and %d of O", v.ID, pixels[paper], pixels[marks["x"]], pixels[marks["o"]])
		}
	}
}

func BenchmarkPNG(b *testing.B) {
	board := finished(b, variant.Default())
	for b.Loop() {
		if _, err := PNG(board); err != nil {
			b.Fatal(err)
		}
	}
}
