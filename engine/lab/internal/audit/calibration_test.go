package audit

import (
	"testing"

	"example.com/uttt/engine"
	"example.com/uttt/engine/ultimate"
)

func TestCalibrationScoresForTheSideToMove(t *testing.T) {
	x := ultimate.Start()
	o, _ := x.Play(x.Moves()[0])
	turns := []turn{
		{x, engine.Value{Chance: 0.72}},
		{o.(ultimate.Position), engine.Value{Chance: 0.28}},
		{x, engine.Value{Chance: 1, Proven: true}},
	}
	var c Calibration
	c.add(turns, engine.FirstWins)
	c.add(turns, engine.Draw)
	const want = "tenth   positions  shown  scored  difference\n" +
		"20-30           2   28.0    25.0  -3.0 ± 34.6\n" +
		"70-80           2   72.0    75.0  +3.0 ± 34.6\n"
	if got := c.String(); got != want {
		t.Errorf("got\n%swant\n%s", got, want)
	}
}
